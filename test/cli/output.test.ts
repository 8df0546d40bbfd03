import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { render } from "../support/render.js";
import { step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const ESCAPES = "\x1b[2J\x9b1A\r\x07";
const CONTROL = /[^\P{Cc}\n\t]/u;
const AS_TERMINAL = ["--import", "data:text/javascript,process.stdout.isTTY=true"];

const pinfold = (args: string[], input = "", node: string[] = []) =>
  spawnSync(process.execPath, [...node, "dist/cli.js", ...args], { input, encoding: "utf8" });

const call = { name: `run${ESCAPES}`, input: { command: "npm test" }, result: `${ESCAPES}\n${passingLog(900)}` };
const request = JSON.stringify(render("anthropic", story([step(call)])));

test.each([
  ["a tool's name in a report", ["compact"], request],
  ["a tool's name in a JSON report", ["compact", "--json"], request],
  ["what is not JSON", ["compact"], `${ESCAPES}{`],
  ["a field's name", ["compact"], JSON.stringify({ [ESCAPES]: 1 })],
  ["a file's name", ["cap", `no${ESCAPES}file`], ""],
  ["a command's name", [ESCAPES], ""],
])("the escapes of %s are spelled out", (_, args, input) => {
  const { stderr } = pinfold(args, input);
  expect(stderr).toContain("\\u001b[2J");
  expect(stderr).not.toMatch(CONTROL);
});

test("so are those of a file that select names", () => {
  const folder = mkdtempSync(join(tmpdir(), "pinfold-output-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "cart\x1b[2J.ts"), "export const cart = [];\n");
  expect(pinfold(["select", folder, "--task", "-"], "Fix the cart.").stderr).toContain("cart\\u001b[2J.ts");
});

test("a result is exact in a pipe, and has no escape on a terminal", () => {
  const log = `\x1b[31mFAIL\x1b[0m cart ${ESCAPES}\n`;
  expect(pinfold(["cap"], log).stdout).toBe(log);
  const { stdout } = pinfold(["cap"], log, AS_TERMINAL);
  expect(stdout).toContain("FAIL cart");
  expect(stdout).not.toMatch(CONTROL);
});

test("a view on a terminal is the same JSON", () => {
  const { stdout } = pinfold(["compact"], request, AS_TERMINAL);
  expect(stdout).not.toMatch(CONTROL);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(pinfold(["compact"], request).stdout));
});
