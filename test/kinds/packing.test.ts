import { describe, expect, test } from "vitest";
import { scannerFor } from "../../src/scan/index.js";
import { lines, passingLog, sourceFile } from "../support/texts.js";
import { arriving } from "./arrive.js";

const READ = ["Read", { file_path: "a.ts" }] as const;
const SOURCE = sourceFile(45);
const numbering = (text: string, number: (line: number) => string) =>
  text
    .split("\n")
    .map((line, at) => number(at + 1) + line)
    .join("\n");
const padded = (text: string, after = "→") => numbering(text, (line) => `${line}`.padStart(6) + after);

describe("line numbers", () => {
  test.each([
    [READ, padded(SOURCE), "→"],
    ["cat -n a.ts", padded(SOURCE, "\t"), "\t"],
  ] as const)("from %j lose their padding, and nothing is hidden", (call, output, after) => {
    expect(arriving(call, output).preview).toMatchObject({
      text: numbering(SOURCE, (line) => line + after),
      whole: true,
    });
  });

  test("from opencode lose their zeros", () => {
    const wrapped = (width) => `<file>\n${numbering(SOURCE, (line) => `${`${line}`.padStart(width, "0")}| `)}\n</file>`;
    expect(arriving(["read", { filePath: "a.ts" }], wrapped(5)).preview.text).toBe(wrapped(0));
  });

  test.each([
    ["a text file, from an unknown reader", ["read_file", { path: "ranks.txt" }], padded(SOURCE, "\t")],
    ["a program's output", "./ranks", padded(SOURCE, "\t")],
    ["a file that has its own", "cat ranks.txt", padded(SOURCE, "\t")],
    ["a file that quotes some", ["read_file", { path: "a.md" }], `${padded(sourceFile(9), "\t")}\n${SOURCE}`],
    ["a table's first column", ["Read", { file_path: "a.tsv" }], numbering(SOURCE, (line) => `${line}\t`)],
    ["numbers that skip", READ, numbering(SOURCE, (line) => `${line < 20 ? line : line + 3}: `)],
  ] as const)("of %s are left alone", (_, call, output) => {
    expect(arriving(call, output, "thin").preview.text).toBe(output);
  });

  test("are left alone when packing is off", () => {
    expect(arriving(READ, padded(SOURCE), "off").preview.text).toBe(padded(SOURCE));
  });

  test("lose their padding in the lines that a cut keeps", () => {
    const { text, whole } = arriving(READ, padded(sourceFile(3000))).preview;
    expect(text).toMatch(/^1→.*\(a\.ts lines \d+-\d+\).*\n3000→/s);
    expect(whole).toBeFalsy();
  });

  const CONTENT = SOURCE.split("\n").with(23, "404: missing,");
  const thin = arriving(READ, padded(CONTENT.join("\n")), "thin").preview;
  const [note, ...shown] = thin.text.split("\n");

  test("when thinned stand on every tenth line, and on one that would be misread, and the result says so", () => {
    expect(note).toBe("[pinfold: only every tenth line is numbered here]");
    expect(shown).toEqual(
      CONTENT.map((line, at) => ([1, 10, 20, 24, 30, 40].includes(at + 1) ? `${at + 1}→${line}` : line)),
    );
    expect(thin.lines).toEqual([0, ...CONTENT.map((_, at) => at + 1)]);
  });

  test("when thinned leave each line the same line to a pointer", () => {
    const fingerprints = (text: string) => [...scannerFor().open(text).fingerprints()];
    expect(fingerprints(shown.join("\n"))).toEqual(fingerprints(padded(CONTENT.join("\n"))));
  });
});

const A = "packages/shop/src/part-2-cart.ts";
const B = "packages/shop/src/price.ts";

test("hits stand under their file, and a lone one keeps its path", () => {
  const hits = [
    `${A}-6-// sums`,
    `${A}:7:\ttotal();`,
    "--",
    `${A}:20:  total;`,
    "lib/one.ts:3:total",
    `${B}:1:a`,
    `${B}:2:b`,
    `${B}:3:c`,
    `${B}:4:d`,
    `${B}:5:e`,
    "grep: x: Is a directory",
  ];
  const { text, lines: numbers } = arriving("grep -rnB1 total .", hits.join("\n")).preview;
  expect(text).toBe(
    `${A}\n6-// sums\n7:\ttotal();\n--\n20:  total;\n\nlib/one.ts:3:total\n\n${B}\n1:a\n2:b\n3:c\n4:d\n5:e\n\ngrep: x: Is a directory`,
  );
  expect(numbers).toEqual([0, 1, 2, 3, 4, 0, 5, 0, 0, 6, 7, 8, 9, 10, 0, 11]);
});

test("hits are not grouped where another search's would seem to be theirs", () => {
  const hits = `${lines(12, (at) => `${A}:${at + 1}:total`)}\n5:from another file`;
  expect(arriving("grep -rn total packages; grep -n total b.ts", hits).preview.text).toBe(hits);
});

test("after each gap in packed hits, the file is named again", () => {
  const hits = lines(2000, (at) => `packages/shop/src/f${at >> 7}.ts:${at + 1}:  total(f${at >> 7});`);
  let file = "";
  for (const line of arriving("grep -rn total .", hits).preview.text.split("\n")) {
    file = line.startsWith("[pinfold") ? "" : (/^packages.*(f\d+)\.ts/.exec(line)?.[1] ?? file);
    if (line.includes("total(")) expect(line).toContain(`total(${file})`);
  }
});

test.each([
  ["find .", lines(14, (at) => `packages/shop/src/f${at}.ts`)],
  ["npm test", `${"=".repeat(80)}\na.py ..${" ".repeat(60)}[ 50%]\n${passingLog(9)}`],
])("what %j prints is not on the list of packings", (command, output) => {
  expect(arriving(command, output).preview.text).toBe(output);
});

test("a printed table loses its padding, but not the spaces that begin a value", () => {
  const row = (id, name) => ` ${`${id}`.padStart(4)} | ${name.padEnd(30)} | x`;
  const table = `  id  |              name              | y\n------+${"-".repeat(32)}+---\n${lines(9, (at) => row(at * 9, at === 1 ? "  Ada" : "Bo"))}`;
  expect(arriving(["query", {}], table).preview.text).toMatch(
    /^ id \| name \| y\n---\+---\+---\n 0 \| Bo \| x\n 9 \| {3}Ada \| x\n/,
  );
});

test("a rule in a file is the file's", () => {
  const text = lines(20, (at) => `A title of the manual, number ${at}\n${"=".repeat(40)}`);
  for (const command of ["cat README", "./show guide.rst"]) expect(arriving(command, text).preview.text).toBe(text);
});

test("a blank line of context is of its file", () => {
  const hits = lines(12, (at) => (at % 3 ? `${A}-${at + 1}-` : `${A}:${at + 1}:total`));
  expect(arriving("grep -rnA2 total .", hits).preview.text).toBe(`${A}\n${hits.replaceAll(/^.*\.ts[-:]/gm, "")}`);
});
