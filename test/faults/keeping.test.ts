import { describe, expect, test, vi } from "vitest";
import { refsIn } from "../support/parts.js";
import { FORMATS, optionsFor, TALKING } from "../support/render.js";
import { edit, read, run, step, story } from "../support/story.js";
import { passingLog, sourceFile } from "../support/texts.js";
import { viewOf, work } from "./view.js";

describe.each(FORMATS)("%s", (format) => {
  test("a 2,500-line file is shown whole, or as an exact range with word of the rest", () => {
    const file = sourceFile(2500);
    const turns = [step(read("src/big.ts", file)), step(edit("src/big.ts", "value2490", "total"))];
    expect(viewOf(format, story(turns), { maxFileTokens: 60_000 }).results[0]).toBe(file);
    const [, range, first, last, end] =
      /^(.*)\n\[pinfold: output lines (\d+)-(\d+) omitted \(src\/big.ts lines \2-\3\)[^\n]*\n(.*)$/s.exec(
        viewOf(format, story(turns)).results[0]!,
      )!;
    expect(range).toBe(sourceFile(Number(first) - 1));
    expect(end.split("\n")).toEqual(file.split("\n").slice(Number(last)));
  });

  test("when the newest result is larger than the room left, older ones shrink first, and it is never removed", () => {
    const turns = [...work(4), step(read("a.ts", sourceFile(300)))];
    const roomy = viewOf(format, story(turns), { window: 8500, tokenScale: 1, fold: "pressure" });
    expect(roomy.report.changes.length).toBeGreaterThan(0);
    expect(roomy.results.at(-1)).toBe(sourceFile(300));
    const tight = viewOf(format, story(turns), { window: 1500 });
    expect(tight.results.at(-1)).toContain(sourceFile(20));
    expect(tight.report.fits).toBe(true);
  });

  test("a result that shrinks keeps its status, success or failure", () => {
    const calls = [false, true].map((failed) => step(run(`make ${failed}`, passingLog(900, `${failed}`), { failed })));
    const statuses = (options: object) => {
      const { parts, report } = viewOf(format, story([...calls, ...work(3)]), options);
      return [report.changes[0]?.action, parts.filter(({ kind }) => kind === "result").map(({ failed }) => failed)];
    };
    const [, before] = statuses({ capTokens: Number.POSITIVE_INFINITY, fold: "never" });
    expect(statuses({ fold: "never" })).toEqual(["capped", before]);
    expect(statuses({ foldAt: [5] })).toEqual(["elided", before]);
  });

  test("a file that is read, elided and read again is shown again", () => {
    const reads = step(read("a.ts", sourceFile(200)));
    const { results } = viewOf(format, story([reads, ...work(4), reads]), { foldAt: [5] });
    expect(results[0]).toContain("elided");
    expect(results.at(-1)).toBe(sourceFile(200));
  });

  test("a pointer whose target is elided is written out again", () => {
    const reads = step(read("a.ts", sourceFile(200)));
    const turns = [reads, ...work(3), reads];
    expect(viewOf(format, story(turns), { fold: "never" }).results.at(-1)).toContain("the same as shown above");
    expect(viewOf(format, story([...turns, ...work(1, "more")]), { foldAt: [6] }).results[4]).toBe(sourceFile(200));
  });

  test("an old call that wrote 10 KB is not shortened", () => {
    const write = { name: "write_file", input: { path: "a.ts", content: sourceFile(220) }, result: "Written." };
    const callOf = (options: object) =>
      viewOf(format, story([step(write), ...work(20)]), options).parts.find(({ kind }) => kind === "call")!.text;
    expect(callOf({ cache: false, foldAt: [21] })).toBe(callOf({ fold: "never" }));
    expect(callOf({ window: 4000 })).not.toContain("value1");
  });

  test("the task stays verbatim through 50 steps, and folds work inside that one turn", () => {
    const task = "Fix the checkout test.\n  Do NOT touch ./vendor.";
    const { parts, report } = viewOf(format, story(work(50), { task }), { window: 5000 });
    expect(parts.find(({ kind }) => kind === "user")!.text).toBe(task);
    expect(report.fits).toBe(true);
    expect(report.folds.length).toBeGreaterThan(2);
  });

  test("the user's answer and the user's refusal are protected by default", () => {
    const answer = `Use Postgres. ${"It must also keep the audit trail. ".repeat(40)}`;
    const refusal = `The user rejected this edit: ${"do not rename the public function. ".repeat(40)}`;
    const turns = [
      step({ name: "AskUserQuestion", input: { question: "Which?" }, result: answer }),
      step(edit("a.ts", "a", "b", refusal)),
      ...work(30),
    ];
    expect(viewOf(format, story(turns), { window: 4000 }).results.slice(0, 2)).toEqual([answer, refusal]);
  });

  test("protected messages that alone overflow give fits: false and the shortfall", () => {
    const task = sourceFile(400);
    const { report, parts } = viewOf(format, story(work(3), { task }), { window: 2000 });
    expect(report).toMatchObject({ fits: false, shortfall: report.tokensAfter - 2000 });
    expect(report.shortfall).toBeGreaterThan(2000);
    expect(parts.some(({ text }) => text === task)).toBe(true);
  });

  test("a ref resolves after a restart, from the history as it was saved", async () => {
    const { truth, results } = viewOf(format, story([step(run("npm test", passingLog(900)))]));
    const saved = JSON.stringify(truth);
    vi.resetModules();
    const { recall } = await import("../../src/recall.js");
    const query = { ref: refsIn(results[0]!)[0]!, maxTokens: Number.POSITIVE_INFINITY };
    expect(recall(JSON.parse(saved), query, optionsFor(format))).toEqual({ found: true, text: passingLog(900) });
  });
});

test.each(TALKING)("%s: after ask X, finish X, ask Y, both Y and the reply that shows X done stay", (format) => {
  const turns = [
    ...work(10),
    { text: "The checkout test passes now.", user: "Now rename the module." },
    ...work(30, "more"),
  ];
  const { text, report } = viewOf(format, story(turns), { window: 4000 });
  expect(text).toContain("The checkout test passes now.\nNow rename the module.");
  expect(report.fits).toBe(true);
});
