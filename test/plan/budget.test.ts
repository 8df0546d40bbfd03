import { expect, test } from "vitest";
import { compact } from "../../src/index.js";

const reportOf = (model, max_tokens, options) =>
  compact({ model, max_tokens, messages: [{ role: "user", content: "Go." }] }, options).report;

test.each([
  ["claude-opus-5-5", 8000, 200_000, 192_000, false],
  ["claude-opus-5-5", 128_000, 1_000_000, 872_000, false],
  ["claude-opus-5-5", 128_000, 200_000, 150_000, true],
  ["claude-opus-5-5", 128_000, 128_000, 96_000, true],
  ["claude-3-7-sonnet", 128_000, 200_000, 72_000, true],
  ["gpt-5.4", 100_000, 128_000, 28_000, true],
  ["gpt-5.4", 32_000, 32_000, 16_000, true],
])("%s with an output limit of %i in a window of %i has a budget of %i", (model, limit, window, budget, warns) => {
  const report = reportOf(model, limit, { window });
  expect(report.budget).toBe(budget);
  expect(report.warnings.some((text) => text.includes("reserve"))).toBe(warns);
});

test("the caller's reserve is taken as it is", () => {
  expect(reportOf("gpt-5.4", 128_000, { window: 128_000, reserve: 100_000 })).toMatchObject({
    budget: 28_000,
    warnings: [],
  });
});
