// The shop's test run. Its checkout tests are really run; the 1,800 passing lines around them are made up, for size.
import { passLines } from "../../checkout/test-log.js";
import type { Modules, Outcome } from "./runner.js";
import runnerSource from "./runner.ts?raw";

/** The tests take milliseconds. This ends an endless loop. */
const TIME_LIMIT_SECONDS = 10;

/** A model wrote this code, so it runs in a frame that has no network, and no way to this page's storage or API key. */
function runInSandbox(runner: string, modules: Modules): Promise<Outcome[]> {
  const frame = Object.assign(document.createElement("iframe"), { src: "sandbox.html", hidden: true });
  frame.sandbox.add("allow-scripts");
  return new Promise<Outcome[]>((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    frame.onload = () => frame.contentWindow!.postMessage({ runner, modules }, "*", [port2]);
    setTimeout(reject, TIME_LIMIT_SECONDS * 1000, new Error(`the test run timed out after ${TIME_LIMIT_SECONDS} s`));
    document.documentElement.append(frame);
  }).finally(() => frame.remove());
}

/** It throws where the tests cannot run. `run` varies the made-up timings. */
export async function runTests(files: ReadonlyMap<string, string>, run: number): Promise<string> {
  const { transform } = await import("sucrase");
  const compile = (filePath: string, text: string): string =>
    transform(text, { filePath, transforms: ["typescript", "imports"] }).code;
  const sources = [...files].filter(([path]) => path.endsWith(".ts"));
  const modules = Object.fromEntries(sources.map(([path, text]) => [path, compile(path, text)]));
  const outcomes = await runInSandbox(`const exports = {};${compile("runner.ts", runnerSource)}`, modules);

  const real = outcomes.map(({ name, failure }) =>
    failure === undefined ? `PASS ${name} (1 ms)` : `FAIL ${name}: ${failure}`,
  );
  const madeUp = passLines(run);
  const lines = madeUp.toSpliced(madeUp.length / 2, 0, ...real);
  const failed = outcomes.filter(({ failure }) => failure !== undefined).length;
  const counts = `${failed > 0 ? `${failed} failed, ` : ""}${lines.length - failed} passed, ${lines.length} total`;
  return ["> vitest run", "", ...lines, "", `Tests: ${counts}`, `Exit code: ${failed > 0 ? 1 : 0}`].join("\n");
}
