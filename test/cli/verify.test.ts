// `pinfold verify` against scripted models whose answer is known.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findingsOf } from "../../src/cli/verify/findings.js";
import { RECALL_PENDING } from "../../src/index.js";
import { claudeSession } from "../audit/sessions.js";
import { folder, pinfold, requestOf } from "../ledger/support/agent.js";
import {
  APIS,
  type Api,
  billingProvider,
  dollarsOf,
  type Move,
  PRICE_FLAG,
  type Serving,
} from "../ledger/support/biller.js";
import { type Part, refsIn } from "../support/parts.js";
import { seeded, times } from "../support/random.js";
import { run, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const turnsOf = (count: number) =>
  times(count, (at) => ({ ...step(run(`npm test ${at}`, passingLog(120, `part${at}`))), thinking: "Next." }));
/** A line in the middle of each log, which a cut hides. */
const NEEDED = "handles input 60 ";
const bash = (command: string): Move => ({ name: "bash", input: { command } });
const newest = (parts: Part[]) => parts.findLast(({ kind }) => kind === "result").text;

const unaffected = (parts: Part[]): Move => ({
  name: "bash",
  input: { description: `${Math.random()}`, command: `test ${parts.filter(({ kind }) => kind === "call").length}` },
});
const thrownOff = (parts: Part[]) => bash(newest(parts).includes(NEEDED) ? "right" : "wrong");
const recalling = (parts: Part[]): Move =>
  newest(parts).includes(NEEDED)
    ? bash("right")
    : { name: "pinfold_recall", input: { ref: refsIn(newest(parts))[0], search: NEEDED } };

async function verifying(
  api: Api,
  model: (parts: Part[]) => Move,
  { body = requestOf(api, turnsOf(8)), ...serving }: Serving & { body?: any } = {},
) {
  const [home, provider] = [folder(), await billingProvider(model, { binds: true, ...serving })];
  writeFileSync(join(home, "run.json"), typeof body === "string" ? body : JSON.stringify(body));
  const keys = { ANTHROPIC_API_KEY: "secret-a", OPENAI_API_KEY: "secret-o", GEMINI_API_KEY: "secret-g" };
  const verify = (...flags: string[]) =>
    pinfold(
      home,
      ["verify", "run.json", "--base-url", provider.url, "--cap-tokens", "300", ...PRICE_FLAG, ...flags],
      keys,
    );
  const findings = async (...flags: string[]) => JSON.parse((await verify("--yes", "--json", ...flags)).stdout);
  return { home, provider, verify, findings };
}

const WIRES = {
  anthropic: ["/v1/messages", "x-api-key", "secret-a"],
  "openai-chat": ["/v1/chat/completions", "authorization", "Bearer secret-o"],
  "openai-responses": ["/v1/responses", "authorization", "Bearer secret-o"],
  gemini: ["/v1beta/models/gemini-3-pro:generateContent", "x-goog-api-key", "secret-g"],
  "gemini-interactions": ["/v1beta/interactions", "x-goog-api-key", "secret-g"],
};

test.each(APIS)(
  "%s: a model that recalls what it lacks agrees, and every request is valid, thinking too",
  async (api) => {
    const { provider, findings } = await verifying(api, recalling);
    const found = await findings("--samples", "6");
    expect(provider.faults).toEqual([]);
    expect(found).toMatchObject({
      samples: 6,
      agreement: { truth: 1, view: 1 },
      recalls: 6,
      requests: 24,
      disagreements: [],
    });
    expect(found.cost.spent).toBeCloseTo(dollarsOf(provider.total), 9);
    const [path, header, key] = WIRES[api];
    expect(provider.seen[0]).toMatchObject({ url: path, headers: { [header]: key } });
    const [truth, again, view, answered] = provider.seen.map(({ body }) => JSON.stringify(body));
    expect([
      truth === again,
      truth.includes("pinfold"),
      view.includes("pinfold_recall"),
      answered.includes(RECALL_PENDING),
    ]).toEqual([true, false, true, false]);
  },
);

test("a model that is unaffected agrees, whatever it says of its calls", async () => {
  const { findings } = await verifying("openai-chat", unaffected, { body: requestOf("openai-chat", turnsOf(30)) });
  expect(await findings()).toMatchObject({ samples: 30, agreement: { truth: 1, view: 1 }, verdict: "no worse" });
  expect(await findings("--samples", "4")).toMatchObject({ agreement: { truth: 1, view: 1 }, verdict: "too few" });
});

test("a model that is thrown off is found out, with what was hidden", async () => {
  const { verify, findings } = await verifying("anthropic", thrownOff);
  const found = await findings();
  expect(found).toMatchObject({ samples: 8, agreement: { truth: 1, view: 0 }, verdict: "worse" });
  expect(found.disagreements.map(({ step, hidden }) => [step, hidden[0].step])).toEqual(
    times(8, (at) => [at + 1, at + 1]),
  );
  const { stdout, stderr } = await verify("--yes");
  expect(stdout).toMatch(
    /after step 1\n {2}truth {3}bash {"command":"right"}\n {2}view {4}bash {"command":"wrong"}\n {2}hidden {2}r1-\w+, bash of step 1: capped/,
  );
  expect(stderr).toMatch(/sample 8 of 8: \$/);
});

test("a model that is merely random agrees with the view as often as with itself", async () => {
  const random = seeded(3);
  const { findings } = await verifying("openai-chat", () => bash(random.pick(["a", "b"])), {
    body: requestOf("openai-chat", turnsOf(40)),
  });
  const { intervals, verdict } = await findings("--samples", "40");
  expect(verdict).not.toBe("worse");
  for (const [low, high] of [intervals.truth, intervals.view])
    expect([low < 0.5, high > 0.5, high - low < 0.35]).toEqual([true, true, true]);
});

test("chance alone seldom reads as harm, and a model that never repeats itself tells nothing", () => {
  const random = seeded(5);
  const sample = { arms: { name: "run" }, step: 1, report: { changes: [] } };
  const verdictOf = (choices: number, samples = 30) => {
    const act = () => ({ text: `${random.int(1, choices)}` });
    return findingsOf(times(samples, () => ({ sample, truth: [act(), act()], view: act(), recalls: 0 })) as never)
      .verdict;
  };
  expect(times(2000, () => verdictOf(2)).filter((verdict) => verdict === "worse").length).toBeLessThan(70);
  expect(verdictOf(1e9, 60)).toBe("too random");
});

test("it says where, how many and for how much, and sends nothing without a yes", async () => {
  const { provider, verify } = await verifying("anthropic", unaffected);
  const { status, stderr } = await verify("--samples", "5");
  expect([status, provider.seen]).toEqual([2, []]);
  expect(stderr).toContain(`address   ${provider.url}/v1/messages, with the key in ANTHROPIC_API_KEY`);
  expect(stderr).toMatch(
    /requests {2}15, .*\nprice {5}about \$[\d.]+, and at most \$[\d.]+\n[\s\S]*nothing was sent; give --yes/,
  );
  expect(stderr).not.toContain("secret");
});

test("it stays under its ceiling, and reports what it has", async () => {
  const { provider, findings } = await verifying("openai-chat", unaffected);
  const found = await findings("--max-cost", "0.2");
  expect([found.stopped, found.samples > 0 && found.samples < 8, dollarsOf(provider.total) <= 0.2]).toEqual([
    "ceiling",
    true,
    true,
  ]);
});

test("it waits as long as retry-after says", async () => {
  const moments: number[] = [];
  const intercept = (_, response) =>
    moments.push(Date.now()) === 1 && response.writeHead(429, { "retry-after": "2" }).end("{}");
  const { findings } = await verifying("anthropic", unaffected, { intercept });
  expect(await findings("--samples", "1")).toMatchObject({ samples: 1, requests: 3 });
  expect(moments[1] - moments[0]).toBeGreaterThanOrEqual(1990);
});

test("it keeps what it has when it is interrupted", async () => {
  let count = 0;
  const { verify } = await verifying("gemini", thrownOff, {
    intercept: () => ++count === 8 && running.child.kill("SIGINT"),
  });
  const running = verify("--yes", "--json");
  const { status, stdout } = await running;
  expect([status, JSON.parse(stdout)]).toMatchObject([
    130,
    { samples: 2, stopped: "interrupted", agreement: { view: 0 } },
  ]);
});

test("a wrong key ends it at once, with the provider's words", async () => {
  let count = 0;
  const intercept = (_, response) =>
    ++count && response.writeHead(401).end('{"error":{"message":"invalid x-api-key"}}');
  const { status, stderr, stdout } = await (await verifying("anthropic", unaffected, { intercept })).verify("--yes");
  expect([status, count, stderr, stdout]).toEqual([
    1,
    1,
    expect.stringContaining("401: invalid x-api-key"),
    expect.stringContaining("No sample"),
  ]);
});

test("no tool runs on the provider's side, and a run's own recalls are no part of the truth", async () => {
  const recall = step({ name: "pinfold_recall", input: { ref: "r1-abcdef" }, result: RECALL_PENDING });
  const own = requestOf("anthropic", [...turnsOf(1), recall, ...turnsOf(2).slice(1)], {}, true);
  const body = {
    ...own,
    stream: true,
    tools: [...own.tools, { type: "web_search_20260209", name: "web_search" }],
    mcp_servers: [{ name: "docs" }],
  };
  const { provider, findings } = await verifying("anthropic", unaffected, { body });
  expect((await findings()).samples).toBe(2);
  expect(JSON.stringify(provider.seen.map((request) => request.body))).not.toMatch(/web_search|mcp_servers|"stream"/);
  expect(JSON.stringify([provider.seen[0].body, provider.seen[3].body])).not.toContain("pinfold");
});

test("it reads a client's log, and declares the tools that the log lacks", async () => {
  const { provider, findings } = await verifying("anthropic", () => "Done.", { body: claudeSession(passingLog(400)) });
  expect([(await findings()).agreement, provider.faults]).toEqual([{ truth: 1, view: 1 }, []]);
  expect(provider.seen[0].body.tools[0]).toHaveProperty("input_schema.properties");
});

test.each([
  [["--samples", "0"], /--samples: expected a whole number/],
  [["--base-url", "localhost:1"], /--base-url: expected a URL/],
  [["--header", "no colon"], /--header: expected "NAME: VALUE"/],
  [["--cap-tokens", "Infinity", "--preset", "safe"], /nothing to verify/],
  [["--format", "text-protocol"], /its format is text-protocol/],
])("refuses %j, and sends nothing", async (flags, message) => {
  const { provider, verify } = await verifying("openai-chat", unaffected);
  expect([await verify("--yes", ...flags), provider.seen]).toMatchObject([
    { status: 2, stderr: expect.stringMatching(message) },
    [],
  ]);
});
