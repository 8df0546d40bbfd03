import { expect, test } from "vitest";
import { describeBill } from "../../../src/cli/audit-bill.js";
import { audit, bill, compact, RECALL_PENDING } from "../../../src/index.js";
import { times } from "../../support/random.js";
import { type FormatName, render } from "../../support/render.js";
import { step, story, type Turn } from "../../support/story.js";
import { CRM, RECALL, toolNamed } from "../../support/tools.js";

/** A dollar for a token of input. */
const PRICES = { input: 1e6, output: 5e6 };
const LAZY = { tools: { "*": { lazy: true } }, preset: "safe" } as const;
const TOOLS = [...CRM, ...times(30, (at) => toolNamed(`crm_other_${at}`, "Does another thing."))];
const calls = times(20, (at) => step({ name: CRM[at < 12 ? 0 : 1]!.name, input: { at }, result: `Found ${at}.` }));
const load = (at: number) =>
  step({ name: "pinfold_recall", input: { tools: [CRM[at]!.name] }, result: RECALL_PENDING });
const withLoads = [load(0), ...calls.slice(0, 12), load(1), ...calls.slice(12)];

const bodyOf = (format: FormatName, turns: Turn[], cacheMarkers = true) =>
  render(format, story(turns, { tools: turns === calls ? TOOLS : [...TOOLS, RECALL], cacheMarkers }));

test("the tools that were never called cost their tokens, written once and read in every later request", () => {
  const body = bodyOf("anthropic", calls);
  const { unused } = bill({ body }, PRICES).tools;
  expect(Object.keys(unused)).toEqual(TOOLS.slice(2).map(({ name }) => name));
  const tokens =
    compact(body).report.tokensBefore - compact({ ...body, tools: body.tools.slice(0, -1) }).report.tokensBefore;
  expect(unused.crm_other_29!.tokens / (21 * tokens)).toBeCloseTo(1, 1);
  expect(unused.crm_other_29!.dollars / (tokens * (1.25 + 20 * 0.1))).toBeCloseTo(1, 1);
});

test.each(["anthropic", "openai-chat"] as const)(
  "in %s the saving agrees with a replay of the run that does load its tools",
  (format) => {
    const plain = bodyOf(format, calls);
    const saved = audit(plain, { preset: "safe" }).costAfter - audit(bodyOf(format, withLoads), LAZY).costAfter;
    expect(saved).toBeGreaterThan(5000);
    expect(bill({ body: plain }, { ...PRICES, output: 0 }).tools.lazy / saved).toBeCloseTo(1, 1);
  },
);

test("a replay with lazy tools counts as compact does, and sees the folds that loads are", () => {
  const body = bodyOf("openai-chat", withLoads);
  const { series } = audit(body, LAZY);
  expect(Math.abs(series.at(-1)!.tokensAfter - compact(body, LAZY).report.tokensAfter)).toBeLessThan(3);
  expect(series.filter(({ fold }) => fold)).toMatchObject([
    { step: 1, tokensCached: 0 },
    { step: 14, tokensCached: 0 },
  ]);
  expect(bill({ body }, PRICES).tools, "it has had its saving").toEqual({ unused: {}, lazy: 0, lazyAfterMarkers: 0 });
});

test("only the tools that the options name are taken to be lazy", () => {
  const run = { body: bodyOf("anthropic", calls) };
  const some = bill(run, PRICES, { tools: { "crm_other_*": { lazy: true } } }).tools.lazy;
  expect(some).toBeGreaterThan(0);
  expect(some).toBeLessThan(bill(run, PRICES).tools.lazy);
});

test("with markers and lazy tools, a run without a cache costs what the cached run does with lazy tools", () => {
  const body = bodyOf("anthropic", calls, false);
  const [bare, cached] = [body, { ...body, cache_control: { type: "ephemeral" } }].map((body) =>
    bill({ body }, PRICES),
  );
  expect(bare.dollars - bare.savings.cache - bare.tools.lazyAfterMarkers).toBeCloseTo(
    cached.dollars - cached.tools.lazy,
  );
  const text = describeBill(bare, { ...bare, requests: 0, unpriced: {} }, "balanced");
  expect(text).toMatch(/never called.*\n {2}crm_\w+ +[\d,]+ +\$[\d,.]+ +\d.\d%\n/);
  expect(text).toMatch(/30 more.*\n +all 40 tools/);
  expect(text).toMatch(/lazy tools \(--lazy\) +\$.* -\d+.\d%\n +cache markers \(--mark-cache\).*\n +both/);
});
