// A cut view counts rightly or not at all, and shows no line under another's heading.
import { describe, expect, test } from "vitest";
import { times } from "../support/random.js";
import { answering } from "./answer.js";
import { arriving, headingAbove } from "./arrive.js";

const run = (command: string) => ["bash", { command }] as const;
const markersIn = (view: string) => view.match(/\[pinfold: [^\]]*\]/g)!.join("\n");

describe("a search whose lines begin with a time", () => {
  const hitsIn = (file: string, after: (at: number) => string[]) =>
    times(150, (at) => [`${file}:10:${10 + (at % 50)}:07 hit page ${at}`, ...after(at)]).flat();
  const FILES = times(8, (at) => `./app-${at}.log`);

  test("takes no line of context for a hit in another file", () => {
    const lines = FILES.flatMap((file) =>
      hitsIn(file, (at) => [`${file}-10:11:08 served ${at}`, `${file}-10:11:09 idle`, "--"]),
    );
    const { view } = answering("Help.", run("grep -r -A2 hit ."), lines.join("\n"), { capTokens: 600 });
    expect(markersIn(view)).toContain("omitted");
    expect(markersIn(view)).not.toMatch(/log-10|hits/);
    expect(view.split("\n").filter((line) => line.endsWith(".log-10"))).toEqual([]);
  });

  test("counts the hits of rotated logs, where there is no context", () => {
    const lines = ["./app.log", "./app.log-10"].flatMap((file) => hitsIn(file, () => []));
    expect(answering("Help.", run("grep -r hit ."), lines.join("\n"), { capTokens: 600 }).view).toContain(
      "of 300 hits",
    );
  });
});

describe("a diff", () => {
  test("that turns `-- a` into `++ a` has one file, and all its changed lines", () => {
    const hunks = times(400, (at) => `@@ -${2 * at + 1} +${2 * at + 1} @@\n--- note ${at}\n+++ note ${at}`);
    const { text } = arriving("git diff -U0", ["--- a/a.sql", "+++ b/a.sql", ...hunks].join("\n")).cutTo(400);
    expect(markersIn(text)).toContain("of 800 changed lines");
    expect(markersIn(text)).not.toContain("note");
  });

  const commit = (at: number, word: string) => [
    `commit ${String(at).padStart(40, "c4e1")}`,
    "",
    `diff --git a/src/billing/rates${at}.js b/src/billing/rates${at}.js`,
    "index 6124b18..dc87667 100644",
    `--- a/src/billing/rates${at}.js`,
    `+++ b/src/billing/rates${at}.js`,
    "@@ -24,5 +24,5 @@ export function rateOf(customer, region) {",
    ...times(4, (line) => `   const part${line} = customer.parts[${line}] * ${at};`),
    `-  return ${at};`,
    `+  return ${word}(${at});`,
  ];
  const history = (wordAt: (at: number) => string) => times(120, (at) => commit(at, wordAt(at)).join("\n")).join("\n");
  const options = { failures: ["quokka"], maxFileTokens: 500, capTokens: 500 };

  test("keeps a caller's failure whose headers cost more than the failures' share", () => {
    const text = history((at) => (at === 70 ? "quokka" : "round"));
    const { view } = answering("Help.", run("git log -p"), text, options);
    expect(headingAbove(view, "+  return quokka(70);", /^\+\+\+/)).toBe("+++ b/src/billing/rates70.js");
    expect(view).toContain("quokka(70)");
  });

  test("says how many of the caller's failures it hides", () => {
    const text = history((at) => (at % 2 ? "quokka" : "round"));
    const { view } = answering("Help.", run("git log -p"), text, options);
    expect(view).toContain(`${view.match(/quokka/g)!.length} of 60 failure lines`);
  });

  test.each([30, 50, 70, 90])("in %i tokens shows no line without its file", (tokens) => {
    const { text } = arriving(
      "git log -p",
      history(() => "round"),
    ).cutTo(tokens);
    for (const line of text.split("\n").filter((one) => /^[ +-] {2}/.test(one)))
      expect(headingAbove(text, line, /^\+\+\+/)).toContain(`rates${/(\d+)\)?;$/.exec(line)![1]}.js`);
    expect(text).toContain("omitted");
  });
});

describe("hidden failures are counted", () => {
  const fails = (at: number) => at % 10 === 7;
  const jobs = (word: string) =>
    JSON.stringify(times(3000, (job) => ({ job, msg: fails(job) ? `${word} disk ${job}` : `done ${job}` })));
  const cases = times(3000, (at) =>
    fails(at) ? `<testcase name="t${at}">\n<failure message="disk ${at}"/>\n</testcase>` : `<testcase name="t${at}"/>`,
  );

  test.each([
    ["records with an error's text", jobs("Error:"), "items with failures"],
    ["records with the caller's word", jobs("quokka"), "items with failures"],
    ["a JUnit report", `<testsuite>\n${cases.join("\n")}\n</testsuite>`, "failure lines"],
  ])("in %s", (_, text, noun) => {
    const { view } = answering("Summarise.", ["get", {}], text, { failures: ["quokka"] });
    const shown = view.match(/disk/g)!.length;
    expect(shown).toBeGreaterThan(10);
    expect(view).toContain(`this view shows ${shown} of 300 ${noun}`);
  });
});

test.each([
  ["Package: pkg#", "Depends: libc6, lib@", "Conffiles:"],
  ["Name   : pkg#", "Needs  : lib@", "State  : up"],
  ["Id=pkg#", "Wants=lib@", "Type=simple"],
])("a field stands under the first of its record, as in %s", (first, field, other) => {
  const record = (at: number) => [
    first.replace("#", `${at}`),
    ...times(6, () => other),
    field.replace("@", at % 50 === 20 ? `zstd1 (${at})` : "acl1"),
    ...times(6, () => other),
  ];
  const text = times(400, (at) => record(at).join("\n")).join("\n\n");
  const { view } = answering("Which need libzstd1?", run("./list"), text, { maxFileTokens: 3000 });
  const hits = [...view.matchAll(/^.*zstd1 \((\d+)\)$/gm)];
  expect(hits.length).toBeGreaterThan(3);
  for (const [line, at] of hits) expect(headingAbove(view, line, /pkg/)).toBe(first.replace("#", at));
});

describe("a log", () => {
  test("of unittest shows each assertion under its own test", () => {
    const report = (at: number) => [
      "=".repeat(70),
      `FAIL: test_${at} (test_cart.Totals.test_${at})`,
      "-".repeat(70),
      "Traceback (most recent call last):",
      `  File "/app/test_cart.py", line ${2 * at}, in test_${at}`,
      `    self.assertEqual(${at}, ${at + 1})`,
      `AssertionError: ${at} != ${at + 1}`,
      "",
    ];
    const log = [...times(60, report).flat(), "Ran 60 tests in 0.1s", "", "FAILED (failures=60)"].join("\n");
    for (let tokens = 200; tokens < 1500; tokens += 20) {
      const { text } = arriving("python -m unittest", log).cutTo(tokens);
      for (const [line, at] of text.matchAll(/^AssertionError: (\d+).*/gm))
        expect(headingAbove(text, line, /^FAIL:/)).toContain(`test_${at} `);
    }
  });

  test("of many like errors shows some of the file that was asked about", () => {
    const error = (at: number) =>
      `cart${Math.floor(at / 20)}.ts(${at % 20},14): error TS2322: Type 'string' is not assignable to type 'number'.`;
    const { view } = answering("What is wrong in cart6.ts?", run("tsc"), times(240, error).join("\n"));
    expect(view).toContain("of 240 failure lines");
    expect(view).toContain(error(120));
  });
});
