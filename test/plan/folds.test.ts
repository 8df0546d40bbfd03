import { describe, expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { upTo, viewOf, work } from "../faults/view.js";
import { seeded, times } from "../support/random.js";
import { render } from "../support/render.js";
import { edit, read, run, step, story } from "../support/story.js";
import { code, passingLog } from "../support/texts.js";

const view = (turns, options?) => viewOf("anthropic", story(turns), options);
const stepsWith = (action, { changes }) => changes.filter((change) => change.action === action).map(({ step }) => step);

test("a stub has the tool, the size, the ref, key identifiers and the first failure that says something", () => {
  const output = `=== FAILURES ===\nFAILED test_cart.py::test_coupon - assert 100 == 90\n${passingLog(40)}\nERROR later`;
  const { results, report } = view([step(run("pytest", output)), ...work(3)], { foldAt: [4] });
  expect(results[0]).toMatch(
    /^\[pinfold: bash result of 43 lines elided, ref r1-\w{6}; has .*; first failure: FAILED test_cart.py::test_coupon - assert 100 == 90\]$/,
  );
  expect(report.folds).toEqual([4]);
  expect(stepsWith("elided", report)).toEqual([1]);
});

test("a stub names nothing that only its preview's marker held", () => {
  const csv = `id,port\n${times(6000, (at) => `${at},${at ? "Oslo" : "portOfKiel"}`).join("\n")}`;
  const { results } = view([step(run("./export", csv)), ...work(3)], { foldAt: [4] });
  expect(results[0]).toMatch(/elided, ref r1-\w{6}; has portOfKiel\]$/);
});

test("without a cache, each result is elided after keepSteps", () => {
  expect(stepsWith("elided", view(work(9), { cache: false, keepSteps: 2 }).report)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("a fold that pays drops no step, and spares a file that is still being edited", () => {
  const files = [step(read("live.ts", code(seeded(1), 150))), step(read("stale.ts", code(seeded(2), 150)))];
  const turns = [
    ...files,
    ...work(70).flatMap((turn, at) => (at % 10 ? [turn] : [turn, step(edit("live.ts", "a", "b"))])),
  ];
  const { report } = view(turns);
  expect(stepsWith("dropped", report)).toEqual([]);
  expect(stepsWith("elided", report)).toContain(2);
  expect(stepsWith("elided", report)).not.toContain(1);
});

describe("under pressure", () => {
  const options = { window: 12_000, fold: "pressure" } as const;

  test("a fold comes past 85% of the budget, and leaves the next far off", () => {
    const long = story(work(60));
    const reports = times(60, (index) => viewOf("anthropic", upTo(long, index + 1), options).report);
    expect(Math.max(...reports.map(({ tokensAfter }) => tokensAfter))).toBeLessThanOrEqual(0.85 * 12_000 + 1);
    const { folds } = reports.at(-1);
    expect(reports[folds[0] - 1].tokensBefore).toBeGreaterThan(0.85 * 12_000);
    expect(Math.min(...folds.slice(1).map((at, index) => at - folds[index]))).toBeGreaterThanOrEqual(3);
  });

  test("an older file that is in play outlasts newer logs", () => {
    const turns = [
      step(read("cart.ts", code(seeded(1), 60))),
      ...work(14).map((turn) => ({ ...turn, text: "Then cart.ts." })),
    ];
    const changed = view(turns, options).report.changes.map(({ step }) => step);
    expect(changed).toContain(2);
    expect(changed).not.toContain(1);
  });

  test("the caller's score decides instead", () => {
    const kept = (step) =>
      !view(work(20), { ...options, score: (at) => Number(at.step === step) }).report.changes.some(
        (change) => change.step === step,
      );
    expect([kept(2), kept(5)]).toEqual([true, true]);
    expect(view(work(20), options).report.changes.map(({ step }) => step)).toEqual(expect.arrayContaining([2, 5]));
  });

  test("a long run of dropped steps leaves one short notice, whose ref gives them all", () => {
    const { text, recalled } = view(work(200), { window: 4000, score: ({ step }) => step });
    const notices = text.match(/\[pinfold: steps? .*/g);
    expect(notices).toHaveLength(1);
    const [, last, ref] = /^\[pinfold: steps 1-(\d+) dropped, ref (\S+)\]$/.exec(notices[0]);
    expect(recalled(ref)).toContain(passingLog(55, `suite${last - 1}`));
  });
});

describe("what is remembered between calls", () => {
  const options = { window: 6000 };

  test("notices a result, an argument or an option that is changed in place", () => {
    const body = render("anthropic", story([step(run("npm test", passingLog(300))), ...work(2)]));
    const mine = { ...options, failures: [] as string[] };
    const text = () => JSON.stringify(compact(body, mine).body);
    expect(text()).not.toContain("input 150 ");
    mine.failures.push("input 150 ");
    expect(text()).toContain("input 150 ");
    body.messages[2].content[0].content += "\nERROR late";
    expect(text()).toContain("ERROR late");
    const shown = () => compact(body, mine).report.changes[0].tokensAfter;
    const capped = shown();
    body.messages[1].content[0].name = "ci";
    Object.assign(mine, { window: 60_000, tools: { ci: { capTokens: 3000 } } });
    expect(shown()).toBeGreaterThan(capped);
  });

  test("is not spoilt by a caller who edits a report, or whose callback throws", () => {
    const body = render("anthropic", story(work(12)));
    let fails = true;
    const score = ({ step }) => (fails ? JSON.parse("") : step);
    expect(() => compact(body, { ...options, score })).toThrow(SyntaxError);
    fails = false;
    const first = compact(body, { ...options, score });
    const copy = structuredClone(first);
    first.report.folds.length = first.report.changes.length = 0;
    expect(compact(body, { ...options, score })).toEqual(copy);
    expect(compact(body, { ...options, score: ({ step }) => step })).toEqual(copy);
  });
});

test("a view fed back as history works, and warns", () => {
  const { body } = view([step(run("npm test", passingLog(300)))]);
  expect(compact(body).report.warnings).toContainEqual(expect.stringContaining("keep the original history"));
});
