// Each way to lose a cache, against a provider that really loses it.
import { expect, test } from "vitest";
import { describeStats } from "../../src/cli/stats/describe.js";
import { compact, ledgerRecord, RECALL_PENDING } from "../../src/index.js";
import { statsOf } from "../../src/ledger/stats/index.js";
import { recallSpec } from "../../src/recall/tool.js";
import { times } from "../support/random.js";
import { run, step } from "../support/story.js";
import { sourceFile } from "../support/texts.js";
import { requestOf, SYSTEM } from "./support/agent.js";
import { type Api, answerOf, biller, dollarsOf } from "./support/biller.js";

const STEPS = 8;
const PRICES = () => ({ input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 });
const turns = times(STEPS, (at) => step(run(`cat part${at}.ts`, sourceFile(60, `part${at}x`))));

/** `change` may alter the story, the body, the options and the time of request `at`. */
function converse(api: Api, change: (at: number) => any = () => ({})) {
  const { charge, total } = biller();
  const records = times(STEPS + 1, (at) => {
    const { story, fields, options, late = 0, hasFreshCache } = change(at) || {};
    const request = { ...requestOf(api, [], { turns: turns.slice(0, at), ...story }), ...fields };
    const { body, report } = compact(request, options);
    const time = Date.UTC(2026, 11, 1) + 1000 * at + late;
    const charged = (hasFreshCache ? biller().charge : charge)(api, body, "Done.", time);
    return ledgerRecord({ request, options, report, response: answerOf(api, "Done.", "id", charged).whole, time });
  });
  return { stats: statsOf(JSON.parse(JSON.stringify(records)), PRICES), dollars: dollarsOf(total) };
}

const from = (first: number, change: (at: number) => object) => (at: number) => at >= first && change(at);
const edited = (at: number) => ({ story: { turns: [step(run("cat part0.ts", "[cleared]")), ...turns.slice(1, at)] } });
const other = { name: "web", description: "Fetches a page.", schema: { type: "object" } };

test.each(["anthropic", "openai-chat", "openai-responses", "gemini"] as const)(
  "%s: a history that only grows has no miss",
  (api) => {
    expect(converse(api).stats.misses).toEqual([]);
  },
);

test.each([
  ["pause", "anthropic", from(5, () => ({ late: 400_000 })), 1, /A pause outlasted the cache in 1 of 9 requests: \$/],
  ["pause", "openai-chat", from(5, () => ({ late: 900_000 })), 1, /A pause/],
  ["model", "anthropic", from(5, () => ({ story: { model: "claude-sonnet-5-5" } })), 1, /The model changed/],
  ["tools", "anthropic", from(5, () => ({ story: { tools: [other] } })), 1, /Your tools changed/],
  ["tools", "gemini", from(5, () => ({ story: { tools: [other] } })), 1, /Your tools changed/],
  ["settings", "anthropic", from(5, () => ({ fields: { tool_choice: { type: "any" } } })), 1, /A setting changed/],
  [
    "system",
    "anthropic",
    (at) => ({ story: { system: `It is 9:0${at}. ${SYSTEM}` } }),
    8,
    /Your system text changed in 8 of 9 requests: \$0\.\d\d/,
  ],
  ["system", "openai-chat", (at) => ({ story: { system: `It is 9:0${at}. ${SYSTEM}` } }), 8, /Your system text/],
  ["edit", "anthropic", from(5, edited), 1, /An earlier message was edited/],
  ["edit", "openai-responses", from(5, edited), 1, /An earlier message/],
  ["edit", "anthropic", from(5, () => ({ story: { task: "Check it all." } })), 1, /An earlier message/],
  [
    "marker",
    "anthropic",
    () => ({ story: { cacheMarkers: false } }),
    8,
    /No cache marker covered the history in 8 of 9/,
  ],
  [
    "marker",
    "anthropic",
    () => ({
      story: { cacheMarkers: false },
      fields: { system: [{ type: "text", text: SYSTEM, cache_control: { type: "ephemeral" } }] },
    }),
    7,
    /No cache marker/,
  ],
  ["fold", "anthropic", () => ({ options: { foldAt: [7] } }), 1, /A fold of pinfold's/],
  ["options", "anthropic", from(5, () => ({ options: { maxFileTokens: 200 } })), 1, /pinfold's options changed/],
  ["unknown", "gemini", (at) => ({ hasFreshCache: at === STEPS }), 1, /for no cause that pinfold can see/],
  ["short", "openai-chat", () => ({ story: { system: "Be brief. ".repeat(100) } }), 1, /too short to be cached/],
] as const)("tells the cause %s, for %s (%#)", (cause, api, change, requests, words) => {
  const { stats } = converse(api, change);
  expect(stats.misses).toMatchObject([{ cause, requests }]);
  expect(describeStats(stats)).toMatch(words);
});

test.each([
  ["a pause", from(5, () => ({ late: 400_000 }))],
  ["a changing system text", (at) => ({ story: { system: `It is 9:0${at}. ${SYSTEM}` } })],
  ["no marker", () => ({ story: { cacheMarkers: false } })],
])("the price of %s is what the same run costs more with it", (_, change) => {
  const { stats, dollars } = converse("anthropic", change);
  expect(stats.misses[0].dollars / (dollars - converse("anthropic").dollars)).toBeCloseTo(1, 1);
  // The client's own miss is no saving and no loss of pinfold's.
  expect(stats.total.estimated.saved).toBeCloseTo(0, 6);
});

test("markers that pinfold adds are its saving, within 3 points", () => {
  const story = { cacheMarkers: false };
  const [plain, { stats, dollars }] = [{}, { cache: { mark: true } }].map((options) =>
    converse("anthropic", () => ({ story, options })),
  );
  expect([stats.misses, dollars < plain.dollars / 2]).toEqual([[], true]);
  expect(Math.abs(stats.total.estimated.saved - (plain.dollars - dollars)) / plain.dollars).toBeLessThan(0.03);
});

test("lazy tools are credited with what they leave out, against the request that loads one", () => {
  const tools = [
    ...times(30, (at) => ({ ...other, name: `web${at}`, description: `Fetches. ${SYSTEM.slice(0, 2000)}` })),
    recallSpec(),
  ];
  const load = step({ name: "pinfold_recall", input: { tools: ["web3"] }, result: RECALL_PENDING });
  const options = { tools: { "web*": { lazy: true } } };
  const { stats } = converse("openai-chat", (at) => ({
    story: { tools, turns: turns.with(3, load).slice(0, at) },
    options,
  }));
  expect(stats.misses).toMatchObject([{ cause: "fold", requests: 1 }]);
  expect(stats.tools[0]).toMatchObject({ tool: "(lazy tools)", recalls: 1 });
  expect(stats.tools[0].saved).toBeGreaterThan(0);
});

test("a sub-agent and a side question between two requests are no misses", () => {
  const { charge } = biller();
  const main = (at: number) => requestOf("anthropic", turns.slice(0, at));
  const sub = (at: number) =>
    requestOf("anthropic", turns.slice(4, 4 + at), { task: "Look around.", system: `You explore. ${SYSTEM}` });
  const aside = requestOf("anthropic", [turns[0], { ...turns[1], user: "Suggest what I type next." }]);
  const records = [main(0), main(1), sub(0), sub(1), main(2), aside, sub(2), main(3), main(3)].map((request, at) => {
    const { events } = answerOf("anthropic", "Done.", "id", charge("anthropic", request, "Done."));
    return ledgerRecord({ request, report: compact(request).report, response: events, conversation: "one", time: at });
  });
  const { misses, conversations } = statsOf(records, PRICES);
  expect([misses.filter(({ tokens }) => tokens > 1000), conversations.length]).toEqual([[], 1]);
});
