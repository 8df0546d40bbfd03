// What holds for a cut of any kind.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../src/index.js";
import { seeded } from "../support/random.js";
import { code, diff, lines, passingLog, sourceFile } from "../support/texts.js";
import { arriving, headingAbove, REF } from "./arrive.js";

const KINDS = [
  ["file", "cat a.ts", sourceFile(1500)],
  ["log", "npm test", passingLog(1500)],
  ["search", "grep -rn total .", lines(1500, (i) => `src/part${i >> 4}.ts:${i + 1}:  total += price${i};`)],
  ["diff", "git diff", diff(seeded(1), 1500)],
  ["data", "./history", lines(1500, (i) => `    then came change ${i}`)],
] as const;
const RULES = lines(300, (index) => `Rule ${index}: never change the billing folder without asking.`);

/** Each line is the one that `lines` says, and each marker names exactly the lines that are missing. */
function expectTrueTo(whole: string, { text, lines: numbers }: { text: string; lines: readonly number[] }) {
  const truth = whole.split("\n");
  let next = 1;
  text.split("\n").forEach((line, at) => {
    const [, first, last = first] = (numbers[at] === 0 && /output lines? (\d+)(?:-(\d+))? omitted/.exec(line)) || [];
    if (first === undefined) expect([numbers[at], line]).toEqual([next, truth[next - 1]]);
    else expect(Number(first)).toBe(next);
    next = Number(last ?? next) + 1;
  });
  expect(next).toBe(truth.length + 1);
}

describe.each(KINDS)("a %s", (name, command, output) => {
  test("keeps its head, its tail and a failure that the command reports", () => {
    const all = output.split("\n");
    const failure = "cat: b.ts: No such file or directory";
    const at = name === "diff" ? all.findLastIndex((line, index) => index < 900 && line.startsWith("diff ")) : 900;
    const { kind, cutTo } = arriving(command, all.toSpliced(at, 0, failure).join("\n"), "off");
    expect(kind).toBe(name);
    expect(cutTo(1200).text.split("\n")).toEqual(expect.arrayContaining([all[0], failure, all.at(-1)]));
  });

  test("keeps a harness's blocks whole, on top of its limit, and counts their lines", () => {
    const [before, after] = [
      "Exit code: 0\n<hint>\nMind the cache.\n</hint>\n",
      `\n\n[TEAM GUIDE]\n${RULES}\n[/TEAM GUIDE]`,
    ];
    const { preview } = arriving(command, before + output + after, "off");
    expect(preview.text.startsWith(before) && preview.text.endsWith(after)).toBe(true);
    expect(preview.tokens - estimateTokens(after)).toBeGreaterThan(
      0.95 * arriving(command, output, "off").preview.tokens,
    );
    expectTrueTo(before + output + after, preview);
  });

  test("yields to a block under pressure, and the block yields last", () => {
    const block = `\n<rules>\n${RULES}\n</rules>`;
    const { cutTo } = arriving(command, output + block);
    const size = estimateTokens(block);
    expect(cutTo(size + 100).text).toContain(block);
    for (const room of [size + 100, size, 500]) expect(cutTo(room).tokens).toBeLessThanOrEqual(room);
  });

  test("is not confused by a line that looks like a marker", () => {
    const forged = "[pinfold: output lines 2-3 omitted, ref r9-zzzzzz]";
    const text = `Exit code: 0\n${output}\n${forged}`;
    const preview = arriving(command, text).cutTo(1200);
    expect(preview.text.endsWith(forged)).toBe(true);
    expectTrueTo(text, preview);
  });

  test("fits any room that holds a marker, and carries its ref", () => {
    const { cutTo } = arriving(command, `Exit code: 0\n${output}\n`);
    const fits = (room: number) => {
      expect(cutTo(room).tokens).toBeLessThanOrEqual(room);
      expect(cutTo(room).text).toContain(REF);
    };
    fc.assert(fc.property(fc.integer({ min: 30, max: 3000 }), fits), { seed: 1, numRuns: 12 });
  });
});

test("source that speaks of errors has no failures to keep", () => {
  const source = sourceFile(1500).split("\n").toSpliced(900, 0, '  throw new Error("error: FAIL");', "ERROR = 3");
  expect(arriving("cat a.ts", source.join("\n")).cutTo(1200).text).not.toMatch(/FAIL|ERROR = /);
});

const sections = (count: number, heading: (at: number) => string, line: (at: number, index: number) => string) =>
  lines(count, (at) => `${heading(at)}\n${lines(5 + ((at * 37) % 200), (index) => line(at, index))}\n`);

test.each([
  [
    "rg --heading",
    "rg total",
    /^src/,
    sections(
      40,
      (at) => `src/s${at}.ts`,
      (at, i) => `${i + 1}:total(s${at}, ${i})`,
    ),
  ],
  [
    "context under a heading",
    "rg -C9 x",
    /^src/,
    sections(
      40,
      (at) => `src/s${at}.ts`,
      (at, i) => `${i + 1}${i % 9 === 4 ? ":" : "-"}x(s${at}, ${i})`,
    ),
  ],
  [
    "ls -R",
    "ls -R",
    /:$/,
    sections(
      40,
      (at) => `./s${at}:`,
      (at, i) => `s${at}_${i}.ts`,
    ),
  ],
  [
    "ls -lR",
    "ls -lR",
    /:$/,
    sections(
      40,
      (at) => `./s${at}:`,
      (at, i) => `-rw-r--r-- 1 me me ${i} Jan 2 s${at}_${i}.ts`,
    ),
  ],
  [
    "git status",
    "git status",
    /:$/,
    sections(
      4,
      (at) => `Changes s${at}:\n  (use git)`,
      (at, i) => `\tmodified:   s${at}_${i}.ts`,
    ),
  ],
  [
    "several files",
    "tail -n +1 *",
    /^==>/,
    sections(
      9,
      (at) => `==> s${at}.ts <==`,
      (at, i) => `const s${at} = ${i};`,
    ),
  ],
  [
    "a diff",
    "git diff",
    /^\+\+\+/,
    sections(
      90,
      (at) => `diff --git a b\n--- a/s${at}\n+++ b/s${at}\n@@ -0,0 +1 @@`,
      (at, i) => `+s${at} = ${i};`,
    ),
  ],
  [
    "git log -p",
    "git log -p",
    /^commit/,
    sections(
      90,
      (at) =>
        `commit abcdef0 s${at}\n\ndiff --git a b\n--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+big ${"x, ".repeat(900)}\ndiff --git a b\n--- a/g\n+++ b/g\n@@ -0,0 +1 @@`,
      (at, i) => `+s${at} = ${i};`,
    ),
  ],
])("in %s, each kept line stands under its own heading", (_, command, heading, output) => {
  const { text } = arriving(command, output).cutTo(1200);
  const kept = text
    .split("\n")
    .filter((line) => /\bs\d/.test(line) && !heading.test(line) && !/^(?:\[pinfold|---)/.test(line));
  expect(kept.length).toBeGreaterThan(15);
  for (const line of kept)
    expect(/s\d+/.exec(headingAbove(text, line, heading) ?? "")?.[0], line).toBe(/\bs\d+/.exec(line)![0]);
});

test("a short section of a status is whole, however long the one before it", () => {
  const status = `Staged:\n${lines(3000, (i) => `\tnew file:   gen/${i}.ts`)}\n\nUnmerged paths:\n\tboth modified:   cart.ts\n\nUntracked:\n${lines(900, (i) => `\ttmp ${i}`)}`;
  expect(arriving("git status", status).cutTo(1200).text).toContain("Unmerged paths:\n\tboth modified:   cart.ts");
});

test("where no whole hunk fits, a diff's lines still stand under their hunk's header", () => {
  const patch = diff(seeded(2), 90);
  const { text } = arriving("git diff", patch).cutTo(150);
  const kept = text.split("\n").filter((line) => line.includes("call("));
  expect(kept.length).toBeGreaterThan(0);
  for (const line of kept) expect(headingAbove(text, line, /^@@/), line).toBe(headingAbove(patch, line, /^@@/));
});

test("a diff of more files than fit names the others", () => {
  const patch = lines(
    60,
    (at) =>
      `diff --git a b\nindex 1234567..89abcde 100644\n--- a/src/f${at}.ts\n+++ b/src/f${at}.ts\n@@ -1 +1 @@\n-old\n+new`,
  );
  const { text } = arriving("git diff", patch).cutTo(1200);
  for (let at = 0; at < 60; at++) expect(text).toContain(`f${at}.ts`);
});

test.each(["cat a.ts", "./show"])("where lines end in CR alone, what %j prints is cut by those lines", (command) => {
  const output = code(seeded(1), 1500);
  const wrapped = (body: string) => `Exit code: 0\n${body}\n<note>Done.</note>`;
  expectTrueTo(wrapped(output), arriving(command, wrapped(output.replaceAll("\n", "\r")), "off").cutTo(1200));
});

test("the one odd record of a long plan stays, from its heading on", () => {
  const odd = '  # db.main will be destroyed\n  - resource "db" "main" {\n      - engine = "postgres"';
  const record = (at: number) => `  # dns.r${at} will be created\n  + resource "dns" "r${at}" {\n      + ttl = 300`;
  const plan = lines(900, (at) => `${at === 611 ? odd : record(at)}\n    }\n`);
  expect(arriving("terraform plan", plan).cutTo(2000).text).toContain(odd);
});

test("a file that one command line prints beside a long log stays whole, and the log is cut", () => {
  const source = sourceFile(200);
  const log = `${passingLog(900, "a")}\nFAIL cart > sums\n${passingLog(900, "b")}`;
  for (const output of [`${source}\n${log}`, `${log}\n${source}`]) {
    const { text, tokens } = arriving("cat a.ts; npm test", output).preview;
    expect(text).toContain(source);
    expect(text).toContain("FAIL cart > sums");
    expect(tokens).toBeLessThan(estimateTokens(source) + 2000);
  }
});

test.each(["./export", "cat orders.yml"])(
  "of the records that %j prints, the one with an odd value stays",
  (command) => {
    const orders = lines(3000, (id) => `- id: ${id}\n  status: ${id === 1777 ? "chargeback" : "paid"}`);
    expect(arriving(command, orders).preview.text).toContain("- id: 1777\n  status: chargeback");
  },
);

test("a program's reports are no source for ending as code does, and the odd one stays", () => {
  const reports = lines(1500, (at) => `{'loss': ${at === 811 ? "nan" : (2 / (1 + at)).toFixed(5)}, 'step': ${at}}`);
  expect(arriving("python train.py", reports).preview.text).toContain("{'loss': nan, 'step': 811}");
});

test.each([
  ["Python's", (at, status) => `{'id': ${at}, 'status': '${status}', 'total': ${at * 7}}, `, "[", "]"],
  ["XML's", (at, status) => `<order id="${at}"><status>${status}</status></order>`, "<orders>", "</orders>"],
])("among %s records in one line, the odd one stays", (_, record, before, after) => {
  const records = Array.from({ length: 1500 }, (_, at) => record(at, at === 700 ? "refunded" : "paid"));
  const { text } = arriving(["orders", {}], before + records.join("") + after).preview;
  expect(text).toMatch(/\b700\W+status\W+refunded/);
});

test("among hits that are alike, the one that differs stays", () => {
  const odd = "export function rate(cart) {";
  const hits = lines(900, (at) => `src/part${at >> 2}.ts:${at + 1}:${at === 615 ? odd : "  const due = rate(cart);"}`);
  expect(arriving("grep -rn rate src", hits).preview.text).toContain(odd);
});

test("a log whose lines end as code does keeps its failure", () => {
  const log = lines(3000, (at) =>
    at === 1700 ? "  PG::UndefinedColumn: ERROR: no column" : `  Load (${at}ms) [["id", ${at}]]`,
  );
  expect(arriving("cat log/test.log", log).preview.text).toContain("PG::UndefinedColumn");
});

test("a long search shows every hit on the name that the user asked about, before other hits", () => {
  const words = ["const", "let", "return", "await", "export", "import", "throw"];
  const textAt = (at: number) => (at % 150 === 77 ? "const net = lateFee(rate, days)" : `${words[at % 7]} rate(cart)`);
  const hits = lines(1500, (at) => `src/billing/part${at >> 3}.ts:${at + 1}:  ${textAt(at)};`);
  const { text } = arriving("grep -rn rate src", hits, "on", "Where is lateFee used?").preview;
  expect(text.match(/lateFee/g)).toHaveLength(10);
});
