// Each row's example goes through the code that reads its table.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMS } from "../../src/rules/blocks.js";
import { KEYS } from "../../src/rules/keys.js";
import { numberPrefixOf, READERS, saysUnchanged, UNCHANGED } from "../../src/rules/readers.js";
import { QUIET, READS, SEARCHES, verbOf } from "../../src/rules/shell/programs.js";
import { WRAPPERS } from "../../src/rules/shell/wrappers.js";
import { TOOLS, toolNamed, wordsOf } from "../../src/rules/tools.js";
import { INSTRUCTING_TOOLS, REFUSALS, REFUSED_BY, seemsToInstruct } from "../../src/rules/voices.js";
import { FOOTERS, HEADERS, NOTES, unwrap } from "../../src/rules/wrapping.js";
import { action, shell } from "./calls.js";

const outputOf = (text: string) => text.slice(unwrap(text).start, unwrap(text).end);
const matches = ({ pattern }, text: string) => new RegExp(pattern.source, "i").test(text);
const doing = (verb: string) => (row) => matches(row, row.example) && verbOf([row.example]) === verb;

const TABLES: [rows: readonly any[], holds: (row) => boolean][] = [
  [HEADERS, (row) => matches(row, row.example) && outputOf(`${row.example}\nbody`) === "body"],
  [[...FOOTERS, ...NOTES], (row) => matches(row, row.example) && outputOf(`body\n${row.example}`) === "body"],
  [[...REFUSALS, REFUSED_BY], (row) => matches(row, row.example) && seemsToInstruct(shell("make"), row.example)],
  [INSTRUCTING_TOOLS, (row) => matches(row, wordsOf(row.example)) && seemsToInstruct(action(row.example, {}), "")],
  [TOOLS, (row) => matches(row, wordsOf(row.example)) && toolNamed(row.example).verb === row.verb],
  [QUIET, doing("quiet")],
  [READS, doing("read")],
  [SEARCHES, doing("search")],
  [WRAPPERS, (row) => matches(row, row.example.split(" ")[0]) && shell(row.example).verb === "read"],
  [READERS, ({ example: [tool, input, output], prefix }) => numberPrefixOf(action(tool, input), output) === prefix],
  [[UNCHANGED], ({ example }) => saysUnchanged(action("Read", { file_path: "a.ts" }), example)],
  [Object.values({ ...KEYS, ...FORMS }), ({ pattern, example }) => example.search(pattern) >= 0],
];
const ROWS = TABLES.flatMap(([rows, holds]) => rows.map((row) => ({ ...row, holds })));

test.each(ROWS)("$example of $source is known", (row) => {
  expect(row.holds(row)).toBe(true);
});

test("no row is left out of this test", () => {
  const files = readdirSync("src/rules", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const written = files.flatMap((name) => readFileSync(`src/rules/${name}`, "utf8").match(/\bsource: "/g) ?? []);
  expect(ROWS).toHaveLength(written.length);
});
