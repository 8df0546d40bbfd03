import { describe, expect, it } from "vitest";
import { billOf, reviewInSteps } from "../../../src/audit/bill/index.js";
import { sumBills } from "../../../src/audit/bill/sum.js";
import { audit, bill, estimateTokens, recallTool } from "../../../src/index.js";
import { chat, lines, longRun } from "../runs.js";

/** A dollar for a token of input, so that the sums can be done by hand. */
const PRICES = { input: 1e6, output: 5e6 };
const MINUTE = 60_000;
const sum = (amounts) => Object.values(amounts).reduce((total, amount) => total + amount, 0);

function review(run, options) {
  const steps = reviewInSteps(run, options);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Three requests to Claude, each given as [minute, input, cache read, cache write]. */
function claudeRun(rows, written = "cacheWrite") {
  const body = {
    ...chat([
      ["bash", { command: "ls" }, "a"],
      ["read_file", { path: "a" }, "b"],
    ]),
    model: "claude-opus-4-5",
  };
  const usage = rows.map(([minute, input, cacheRead, write], at) => ({
    messages: 1 + 2 * at,
    time: minute * MINUTE,
    id: `m${at}`,
    input,
    cacheRead,
    cacheWrite: 0,
    cacheWriteHour: 0,
    [written]: write,
    output: 10,
  }));
  return { body, usage };
}
const paused = (minutes) => [
  [0, 0, 0, 1000],
  [1, 0, 1000, 100],
  [1 + minutes, 0, 0, 1200],
];

describe("a bill from usage", () => {
  it("prices each kind of token, by the model's multiples unless prices are given", () => {
    const run = claudeRun(paused(9));
    expect(bill(run, PRICES)).toMatchObject({ requests: 3, estimated: 0, dollars: 2300 * 1.25 + 100 + 150 });
    expect(bill(claudeRun(paused(9), "cacheWriteHour"), PRICES).dollars).toBe(2300 * 2 + 100 + 150);
    expect(bill(run, { ...PRICES, cacheRead: 0, cacheWrite: 1e6 }).dollars).toBe(2300 + 150);
  });

  it("is dearer by the recall tool under every preset where there is nothing to save", () => {
    const { dollars, presets } = bill(claudeRun(paused(9)), PRICES);
    const { addedTool } = review(claudeRun(paused(9)));
    expect(addedTool / (1.25 * estimateTokens(JSON.stringify(recallTool("anthropic"))))).toBeCloseTo(1, 0);
    for (const preset of Object.values(presets))
      expect(preset.dollars - dollars).toBeCloseTo(addedTool * (1.25 + 0.1 + 1.25));
  });

  it.each([
    [9, "pauses"],
    [2, "cacheMisses"],
  ])("puts a cache that is lost after %i minutes under %s", (minutes, part) => {
    const { parts, results, dollars } = bill(claudeRun(paused(minutes)), PRICES);
    expect(parts[part]).toBeCloseTo(1100 * 1.15);
    expect(parts.opening).toBeCloseTo(1000 * (1.25 + 0.1 + 0.1));
    expect([parts.output, Object.keys(results)]).toEqual([150, ["bash", "read_file"]]);
    expect(sum(parts) + sum(results)).toBeCloseTo(dollars);
  });

  it("says what another cache would save, or cost", () => {
    const savings = (...run) => bill(claudeRun(...run), PRICES).savings;
    expect(savings(paused(9)).hourCache).toBeCloseTo(2300 * 1.25 + 100 - (1200 * 2 + 210));
    expect(savings(paused(90)).hourCache).toBeCloseTo(-2300 * 0.75);
    expect(savings(paused(90), "cacheWriteHour").shortCache).toBeCloseTo(2300 * 0.75);
    expect(
      savings([
        [0, 1000, 0, 0],
        [1, 1100, 0, 0],
      ]).cache,
    ).toBeCloseTo(2100 - (1100 * 1.25 + 100));
  });

  it("names a model that has no price, and leaves its requests out", () => {
    const run = claudeRun(paused(9));
    run.usage[1].model = "claude-next";
    const { requests, dollars, unpriced } = bill(run, ({ model }) => (model === "claude-next" ? undefined : PRICES));
    expect([requests, dollars, unpriced]).toEqual([2, 2200 * 1.25 + 100, { "claude-next": 1 }]);
  });

  it("counts once a request that two runs record", () => {
    const counted = new Set();
    const runs = [claudeRun(paused(9).slice(0, 2)), claudeRun(paused(9))];
    const both = sumBills(runs.map((run) => billOf(review(run), PRICES, counted)));
    const whole = bill(runs[1], PRICES);
    expect([both.requests, both.dollars]).toEqual([3, whole.dollars]);
    expect(both.parts.pauses).toBeCloseTo(whole.parts.pauses);
  });

  it("gives the planner the recorded times, and the opening that the log lacks", () => {
    const { series } = review(claudeRun(paused(9))).audits.balanced;
    expect(series[0].tokensBefore).toBeCloseTo(1000, -1);
    expect(series[2].costBefore).toBe(Math.round(1.25 * series[2].tokensBefore));
  });
});

describe("a bill without usage", () => {
  it("is the audit's cost and the output, and says that it is an estimate", () => {
    const body = longRun(12);
    const { requests, estimated, dollars, presets, parts, results } = bill({ body }, PRICES);
    const { costBefore, costAfter } = audit(body);
    expect([requests, estimated]).toEqual([13, 13]);
    expect((dollars - parts.output) / costBefore).toBeCloseTo(1, 3);
    const tool = review({ body }).addedTool * (1 + 12 * 0.1);
    expect((presets.balanced.dollars - parts.output - tool) / costAfter).toBeCloseTo(1, 3);
    expect(presets.balanced.dollars).toBeLessThan(presets.safe.dollars);
    expect(sum(parts) + sum(results)).toBeCloseTo(dollars);
  });

  it("charges the recalls of a limit that hides what edits quote", () => {
    const { presets, parts } = bill({ body: longRun(9) }, PRICES, { maxFileTokens: 200 });
    expect(presets.balanced).toMatchObject({ recalls: 3, edits: { total: 3, hidden: 3 } });
    expect(presets.balanced.dollars - parts.output).toBeGreaterThan(
      1.2 * audit(longRun(9), { maxFileTokens: 200 }).costAfter,
    );
  });

  it("takes a tool's name as any other text", () => {
    const one = bill(
      {
        body: chat([
          ["__proto__", {}, lines(50, String)],
          ["constructor", {}, "b"],
        ]),
      },
      PRICES,
    );
    expect(Object.entries(sumBills([one, one]).results)).toEqual(
      Object.entries(one.results).map(([tool, dollars]) => [tool, 2 * dollars]),
    );
    expect(Object.keys(one.results)).toEqual(["__proto__", "constructor"]);
  });
});

it.each([
  [longRun(1), PRICES, "run: expected a run of readRuns, or { body }"],
  [{ body: longRun(1) }, { input: 5 }, "prices.output"],
  [{ body: longRun(1) }, () => ({ input: -1, output: 1 }), "prices.input"],
  [{ body: longRun(1), usage: [{ messages: 1 }] }, PRICES, "run.usage[0].input"],
])("names the place of bad input: %#", (run, prices, place) => {
  expect(() => bill(run, prices)).toThrow(place);
});
