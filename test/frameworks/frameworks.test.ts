// Each framework's real package, against the strict mock.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { environmentFor, exampleScript, expectAnswered } from "../adapters/example-script.js";
import { LAZY, lazyAgent } from "../adapters/lazy-script.js";
import { exec } from "../package/install.js";
import { mockApi, type Script } from "../support/mock-api.js";
import { refsIn } from "../support/parts.js";
import { CRM } from "../support/tools.js";
import { APP } from "./setup.js";

async function run(script: Script | string, ...args: string[]) {
  const HOME = mkdtempSync(join(tmpdir(), "pinfold-home-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  const env = { ...environmentFor(typeof script === "string" ? script : await mockApi(script)), HOME };
  return (
    await promisify(execFile)(process.execPath, ["--import", "tsx", ...args], { cwd: APP, env, maxBuffer: 2 ** 26 })
  ).stdout;
}

test.each(["openai-agents", "mastra", "strands"])(
  "examples/frameworks/%s.ts sends a view, and answers a recall",
  async (name) => {
    expectAnswered(await run(exampleScript, `examples/frameworks/${name}.ts`));
  },
);

test.each(["openai-agents", "mastra", "mastra-by-functions", "strands"])(
  "%s: a long run folds, recalls a dropped step, and keeps the truth",
  async (name) => {
    let step = 0;
    const output = await run(
      (parts) => {
        const texts = parts.map(({ text }) => text);
        expect(texts.join("").length).toBeLessThan(6000 * 4);
        if (++step <= 45) return { name: "work", input: { n: step } };
        const ref = refsIn(texts.find((text) => / dropped/.test(text))!)[0];
        return step === 46 ? { name: "pinfold_recall", input: { ref, search: "run1 case 777 " } } : texts.at(-1);
      },
      "long-run.js",
      name,
    );
    const { answer, folds, history } = JSON.parse(output.slice(output.lastIndexOf("\n{") + 1));
    expect(answer).toContain("run1 case 777 passed");
    expect(folds.length).toBeGreaterThan(1);
    expect(history).toContain("run1 case 600 passed");
    expect(history).not.toContain("omitted");
    if (name === "strands") expect(history.match(/"requestedAt":\d+/g)).toHaveLength(47);
  },
);

test.each([
  ["openai-agents", { keepsTools: false, marks: false }],
  ["mastra", { keepsTools: true, marks: true }],
  ["strands", { keepsTools: false, marks: true }],
])("%s: a lazy tool is loaded and called", async (name, expected) => {
  const { url, verify } = await lazyAgent();
  verify(await run(url, "lazy-run.js", name, JSON.stringify(CRM), JSON.stringify(LAZY)), expected);
});

test("the adapters and the examples agree with the frameworks' types", async () => {
  // Beside its own declaration, an adapter finds those of the core, and the frameworks.
  for (const name of ["mastra", "openai-agents", "strands"]) {
    cpSync(`src/adapters/${name}.ts`, join(APP, `node_modules/pinfold/dist/types/src/adapters/${name}.source.ts`));
  }
  expect(await exec(APP, process.execPath, resolve("node_modules/typescript/bin/tsc"))).toBe("");
});
