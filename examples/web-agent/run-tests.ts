// The shop's test run. Its checkout tests are really run; the 1,800 passing lines around them are made up, for size.
import { passLines } from "../checkout/test-log.js";
import type { Modules, Outcome } from "./runner.js";

/** The tests take milliseconds. This ends an endless loop. */
const TIME_LIMIT_SECONDS = 10;

async function compile(files: ReadonlyMap<string, string>): Promise<{ modules: Modules; faults: Outcome[] }> {
  // It is large, so it is loaded when it is first needed.
  const { default: ts } = await import("typescript");
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const modules: Record<string, string> = {};
  const faults: Outcome[] = [];
  for (const [fileName, text] of files) {
    if (!fileName.endsWith(".ts")) continue;
    const { outputText, diagnostics } = ts.transpileModule(text, {
      fileName,
      compilerOptions,
      reportDiagnostics: true,
    });
    modules[fileName] = outputText;
    const [first] = diagnostics ?? [];
    if (!first) continue;
    const line = text.slice(0, first.start).split("\n").length;
    const cause = ts.flattenDiagnosticMessageText(first.messageText, " ");
    faults.push({ name: `${fileName}:${line}`, failure: `SyntaxError: ${cause}` });
  }
  return { modules, faults };
}

/** A model wrote this code, so it runs in a frame that has no network, and no way to this page's storage or API key. */
async function runInSandbox(modules: Modules): Promise<Outcome[]> {
  const runner = await (await fetch("runner.js")).text();
  const frame = Object.assign(document.createElement("iframe"), { src: "sandbox.html", hidden: true });
  frame.sandbox.add("allow-scripts");
  return new Promise<Outcome[]>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    frame.onload = () => frame.contentWindow!.postMessage({ runner, modules }, "*", [port2]);
    const timedOut = [{ name: "the test run", failure: `timed out after ${TIME_LIMIT_SECONDS} s` }];
    setTimeout(resolve, TIME_LIMIT_SECONDS * 1000, timedOut);
    document.documentElement.append(frame);
  }).finally(() => frame.remove());
}

/** `run` varies the made-up timings. */
export async function runTests(files: ReadonlyMap<string, string>, run: number): Promise<string> {
  const { modules, faults } = await compile(files);
  const outcomes = faults.length > 0 ? faults : await runInSandbox(modules);
  const real = outcomes.map(({ name, failure }) =>
    failure === undefined ? `PASS ${name} (1 ms)` : `FAIL ${name}: ${failure}`,
  );
  const madeUp = passLines(run);
  const lines = madeUp.toSpliced(madeUp.length / 2, 0, ...real);
  const failed = outcomes.filter(({ failure }) => failure !== undefined).length;
  const counts = `${failed > 0 ? `${failed} failed, ` : ""}${lines.length - failed} passed, ${lines.length} total`;
  return ["> vitest run", "", ...lines, "", `Tests: ${counts}`, `Exit code: ${failed > 0 ? 1 : 0}`].join("\n");
}
