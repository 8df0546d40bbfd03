// Folds that are made for money, and the presets.
import { describe, expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { upTo, viewOf, work } from "../faults/view.js";
import { times } from "../support/random.js";
import { edit, read, run, step, story } from "../support/story.js";
import { numbered, passingLog, sourceFile } from "../support/texts.js";

const MINUTE = 60_000;
const reportOf = (turns, options?, more?) => viewOf("anthropic", story(turns, more), options).report;
const elided = ({ changes }) => changes.filter(({ action }) => action === "elided").map(({ step }) => step);

describe("a fold that pays", () => {
  /** The bill of the views over that of the truth, after each request. */
  function shares(long, cache) {
    const [bills, sent] = [
      [0, 0],
      [0, 0],
    ];
    return times(long.turns.length + 1, (steps) => {
      const { tokensBefore, tokensAfter, folds } = viewOf("anthropic", upTo(long, steps), { cache }).report;
      if (folds.includes(steps)) sent[1] = 0;
      [tokensBefore, tokensAfter].forEach((tokens, side) => {
        bills[side] += cache.read * sent[side] + cache.write * (tokens - sent[side]);
        sent[side] = tokens;
      });
      return bills[1] / bills[0];
    });
  }
  // Long words of the assistant make each fold dear, and no cut on arrival has saved anything to pay for it.
  const wordy = story(work(90).map((turn, at) => ({ ...turn, text: sourceFile(3, `note${at}x`) })));

  test.each([1.25, 2])("never takes the bill so far much past the truth's, at a write price of %s", (write) => {
    const all = shares(wordy, { read: 0.1, write });
    expect(Math.max(...all)).toBeGreaterThan(1);
    expect(Math.max(...all)).toBeLessThan(1.06);
    expect(all.at(-1)).toBeLessThan(0.95);
  });

  test("comes later where writing the cache costs more, or reading it less", () => {
    const first = (cache) => reportOf(wordy.turns, { cache }).folds[0] ?? Infinity;
    expect(first({ write: 2 })).toBeGreaterThan(first({}));
    expect(first({ read: 0.05 })).toBeGreaterThan(first({}));
  });
});

describe("with times", () => {
  const turns = work(6).map((turn, at) => ({ ...turn, text: sourceFile(200, `note${at}x`) }));
  const paused = (minutes, length = 7) => times(length, (at) => at * 1000 + (at >= length - 2 ? minutes * MINUTE : 0));

  test("a fold is made where the cache had expired, and not a moment before", () => {
    const report = reportOf(turns, { times: paused(6) });
    expect([report.folds, elided(report)]).toEqual([[5], [1, 2]]);
    expect(report.changes[0].reason).toBe("cache expired");
    expect(reportOf(turns, { times: paused(4) }).folds).toEqual([]);
    expect(reportOf(turns, { times: paused(6), cache: { lifetime: 60 * MINUTE } }).folds).toEqual([]);
  });

  test("a short list is of the latest requests, and a long one is warned of", () => {
    expect(reportOf(turns, { times: paused(6, 3) }).folds).toEqual([5]);
    expect(reportOf(turns, { times: paused(6, 9) }).warnings).toContainEqual(expect.stringContaining("times has 9"));
  });

  test("a file that the agent has spoken of outlasts the pause", () => {
    const report = reportOf(
      [turns[0], { ...step(read("a.ts", sourceFile(100))), text: "I will mend a.ts." }, ...turns.slice(2)],
      { times: paused(6) },
    );
    expect(elided(report)).toEqual([1]);
  });

  test("what is no time is refused by its place", () => {
    expect(() => compact([], { times: [0, new Date() as never] })).toThrow(/^options.times\[1\]: expected a time/);
  });
});

test("an Anthropic request that asks for no cache is told how to", () => {
  const request = {
    model: "claude-sonnet-4-5",
    max_tokens: 9,
    system: "Hi.",
    messages: [{ role: "user", content: "Go." }],
  };
  expect(compact(request).report.warnings).toEqual([expect.stringContaining('cache_control: { type: "ephemeral" }')]);
  expect(compact({ ...request, cache_control: { type: "ephemeral" } }).report.warnings).toEqual([]);
  expect(compact(request, { cache: false }).report.warnings).toEqual([]);
});

describe("the preset", () => {
  const long = [step(run("npm test", passingLog(900))), step(read("a.ts", sourceFile(2000))), ...work(60)];

  test("safe hides nothing until the window forces it", () => {
    expect(reportOf(long, { preset: "safe" }).changes).toEqual([]);
    expect(reportOf(long, { preset: "safe", window: 30_000 }).fits).toBe(true);
  });

  test("gives way to other options", () => {
    expect(reportOf(long, { preset: "safe", capTokens: 1500 }).changes.map(({ step }) => step)).toEqual([1]);
  });

  test("lean thins line numbers, until the agent edits by them", () => {
    const reading = step(read("a.ts", numbered(sourceFile(100))));
    const byLine = step({ ...edit("b.ts", "", ""), input: { path: "b.ts", start_line: 4, text: "x" } });
    const numbers = (turns, options) =>
      viewOf("anthropic", story(turns), options)
        .results.at(-1)
        .match(/^ *\d+\t/gm).length;
    expect(numbers([reading], { preset: "lean" })).toBeLessThan(15);
    expect(numbers([byLine, reading], { preset: "lean" })).toBe(100);
    expect(viewOf("anthropic", story([reading]), { preset: "lean", pack: false }).report.changes).toEqual([]);
  });
});
