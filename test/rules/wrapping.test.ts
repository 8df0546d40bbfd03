import { expect, test } from "vitest";
import { unwrap } from "../../src/rules/wrapping.js";
import { lines } from "../support/texts.js";

const OUTPUT = lines(400, (index) => `item ${index}`);
const RULES = lines(300, (index) => `- Rule ${index}: never change the billing folder without asking.`);

function outputOf(text: string) {
  const { start, end } = unwrap(text);
  return text.slice(start, end);
}

const BLOCKS = [
  `<system-reminder>\n${RULES}\n</system-reminder>`,
  `<folder_guide path="src">\n${RULES}\n</folder_guide>`,
  "<steer>Stop, and leave billing alone.</steer>",
  `[MID-TURN MESSAGE — sent while the tool ran]\n${RULES}\n[/MID-TURN MESSAGE]`,
  `--- Newly Found Project Context ---\n${RULES}\n--- End Project Context ---`,
  "<a1>\nOne.\n</a1>\n\n[SECOND ONE]\nTwo.\n[/SECOND ONE]",
];

test.each(BLOCKS)("a block like %.30j is wrapping, after the output or before it", (block) => {
  expect(outputOf(`${OUTPUT}\n\n${block}\n`)).toBe(OUTPUT);
  expect(outputOf(`${block}\n\n${OUTPUT}`)).toBe(OUTPUT);
});

test.each([
  ["Exit code: 0\nWall time: 1 seconds\nOutput:\n", "\n"],
  ["Script completed\nWall time 0.5 seconds\nOutput:\n\n", ""],
  ["<returncode>0</returncode>\n<output>\n", "\n</output>"],
  ["<path>a.ts</path>\n<content>\n", `\n\n(End of file - total 400 lines)\n</content>\n\n${BLOCKS[0]}`],
  ["", "\n\n... (517 more lines not shown. Use offset=360 to continue reading)"],
  ["", `\n\n[Folder rules found: src/AGENTS.md]\n${RULES}`],
])("%j and %.40j are wrapping", (header, footer) => {
  expect(outputOf(header + OUTPUT + footer)).toBe(OUTPUT);
});

test.each([
  ["a page", `<!doctype html>\n<html>\n<body>\n${RULES}\n</body>\n</html>`],
  ["an XML file", `<?xml version="1.0"?>\n<project name="a">\n${RULES}\n</project>`],
  ["a list of records", `Hits:\n${lines(20, (index) => `<doc id="${index}">\n${OUTPUT}\n</doc>`)}`],
  ["a dump after one line", `Here it is.\n<dump>\n${OUTPUT}\n</dump>`],
  ["a long text after one line", `Here it is.\n<book>\n${RULES.repeat(5)}\n</book>`],
  ["settings under a title", `${OUTPUT}\n\n[remote origin]\n${lines(20, (index) => `key${index} = ${index}`)}`],
])("%s is output", (_, text) => {
  expect(outputOf(text).length).toBeGreaterThan(text.length - 20);
});
