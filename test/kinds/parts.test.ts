import { expect, test } from "vitest";
import { estimateTokens } from "../../src/index.js";
import { times } from "../support/random.js";
import { lines, passingLog, sourceFile } from "../support/texts.js";
import { arriving } from "./arrive.js";

const HEADER = "Script completed\nWall time 0.5 seconds\nOutput:\n";
const script = (...commands: string[]) =>
  [
    "exec",
    commands.map((cmd) => `text((await tools.exec_command(${JSON.stringify({ cmd })})).output);`).join("\n"),
  ] as const;
const SOURCE = sourceFile(350);
const LOG = `${passingLog(150, "a")}\nFAIL cart > sums\n${passingLog(150, "b")}`;

test("each output of a script is held to its own limit", () => {
  const outputs = [HEADER, SOURCE, LOG, sourceFile(350, "other")];
  const { kind, preview } = arriving(script("cat a.ts", "npm test", "cat b.ts"), outputs);
  expect(kind).toBe("parts");
  expect(preview.parts).toEqual([HEADER, SOURCE, expect.stringContaining("FAIL cart > sums"), outputs[3]]);
  expect(estimateTokens(preview.parts![2]!)).toBeLessThanOrEqual(1210);
  expect(preview.text).toBe(preview.parts!.join("\n"));
});

test("markers count the lines of the joined text, and name the file of their own command", () => {
  const outputs = [HEADER, LOG, sourceFile(3000)];
  const truth = outputs.join("\n").split("\n");
  const { text, lines: numbers } = arriving(script("npm test", "cat big.ts"), outputs).preview;
  text.split("\n").forEach((line, at) => {
    if (numbers[at] !== 0) expect(line).toBe(truth[numbers[at]! - 1]);
    else expect(line).toContain(`output lines ${numbers[at - 1]! + 1}-${numbers[at + 1]! - 1} omitted`);
  });
  expect(text).toMatch(/omitted \(big\.ts lines \d+-\d+\)/);
});

test("where outputs and commands do not pair up, the text of each decides", () => {
  const loop = ["exec", "for (const cmd of list) text((await tools.exec_command({cmd})).output)"] as const;
  expect(arriving(loop, [HEADER, LOG, SOURCE]).preview.parts).toEqual([
    HEADER,
    expect.stringContaining("omitted"),
    SOURCE,
  ]);
});

test("the sources of one search share one limit, and a short one stays whole", () => {
  const sources = ["A short one.", ...times(9, (at) => lines(600, (index) => `source ${at} says ${index}`))];
  const { parts, tokens } = arriving(["knowledge", {}], sources).preview;
  expect(parts).toEqual([sources[0], ...times(9, (at) => expect.stringContaining(`source ${at} says 599`))]);
  expect(tokens).toBeLessThan(8100);
});

test("a harness's block that comes as a part of its own stays whole, under pressure too", () => {
  const block = `<system-reminder>\n${lines(100, (index) => `Rule ${index} is to leave billing alone.`)}\n</system-reminder>`;
  const { kind, cutTo } = arriving("npm test", [LOG, block]);
  expect(kind).toBe("log");
  expect(cutTo(1500).parts![1]).toBe(block);
  expect(cutTo(1500).tokens).toBeLessThanOrEqual(1500);
});
