import { expect, onTestFinished, test } from "vitest";
import { compareGroups } from "../../src/ledger/stats/holdout.js";
import { startLocal } from "../server/support/local.js";
import { type Random, seeded, times } from "../support/random.js";
import { run, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { folder, pinfold, requestOf } from "./support/agent.js";
import { billingProvider, pathOf } from "./support/biller.js";

const normal = (random: Random) => times(12, () => random.int(0, 1e6) / 1e6).reduce((a, b) => a + b) - 6;
/** As real conversations' costs are: a few are a hundred times the usual. */
const skewed = (random: Random) => Math.exp(1.5 * normal(random));
const whole = (random: Random) => random.size(60);

test.each([
  ["dollars", skewed, 48, 12],
  ["dollars", skewed, 120, 30],
  ["requests", whole, 80, 20],
])("with no difference in %s, it claims one in about 5 trials of 100 (%#)", (_, draw, compacted, held) => {
  const random = seeded(compacted);
  const verdicts = times(
    1000,
    () =>
      compareGroups(
        times(compacted, () => draw(random)),
        times(held, () => draw(random)),
      ).verdict,
  );
  const claims = verdicts.filter((verdict) => verdict === "lower" || verdict === "higher").length;
  expect(claims).toBeGreaterThan(30);
  expect(claims).toBeLessThan(70);
});

test("the interval holds the true factor about 95% of the time, and a real difference is found", () => {
  const random = seeded(1);
  const draw = () => Math.exp(0.6 * normal(random));
  const trials = times(300, () =>
    compareGroups(
      times(120, () => 0.6 * draw()),
      times(30, draw),
    ),
  );
  expect(trials.filter(({ interval: [low, high] }) => low <= 0.6 && 0.6 <= high).length / 300).toBeCloseTo(0.95, 1);
  expect(trials.filter(({ verdict }) => verdict === "lower").length).toBeGreaterThan(270);
});

test("equal conversations show no difference, and nine are too few whatever they show", () => {
  expect(compareGroups(Array(40).fill(0.1), Array(10).fill(0.1)).verdict).toBe("no difference shown");
  expect(compareGroups(Array(400).fill(1), Array(9).fill(100))).toMatchObject({ verdict: "too few", interval: null });
});

const LOGS = times(8, (at) => step(run(`npm test ${at}`, passingLog(400, `part${at}`))));

async function holding(flags: string[], home = folder()) {
  const provider = await billingProvider(() => "Done.");
  const proxy = await startLocal({ vars: provider.vars, home, flags });
  onTestFinished(() => proxy.stop());
  /** Whether the provider got the request as it was. */
  async function isWhole(task: string, steps: number, headers = {}, more = {}) {
    const request = requestOf("openai-chat", LOGS.slice(0, steps), { task, ...more });
    await (await proxy.post(`/proxy${pathOf("openai-chat")}`, request, headers)).text();
    return JSON.stringify(provider.seen.at(-1).body) === JSON.stringify(request);
  }
  return { home, proxy, provider, isWhole };
}

test("holds out about that share, each conversation for good, and stats compares the groups", async () => {
  const { home, isWhole } = await holding(["--holdout", "0.2"]);
  expect((await pinfold(home, ["stats"])).stdout).toContain("The ledger is empty");
  let held = 0;
  for (let task = 0; task < 150; task++) {
    const first = await isWhole(`Task ${task}`, 1);
    expect(await isWhole(`Task ${task}`, 2, {}, { system: "Another text.", model: "gpt-5-mini" })).toBe(first);
    held += Number(first);
    if (task === 8) expect((await pinfold(home, ["stats"])).stdout).toMatch(/dollars +too few conversations to tell/);
  }
  expect(Math.abs(held - 30)).toBeLessThan(12);
  const { holdout } = JSON.parse((await pinfold(home, ["stats", "--json"])).stdout);
  expect(holdout.dollars).toMatchObject({ conversations: { holdout: held, compacted: 150 - held }, verdict: "lower" });
  expect(holdout.requests).toMatchObject({ mean: { holdout: 2, compacted: 2 }, verdict: "no difference shown" });
  const { stdout } = await pinfold(home, ["stats"]);
  expect(stdout).toMatch(/dollars +\$.* against \$.*: -\d+% \(95% interval -\d+% to -\d+%\), lower with pinfold/);
});

test("a conversation that is under way keeps its group when the share changes, and across its client's summary", async () => {
  const session = { "x-claude-code-session-id": "a-session" };
  const before = await holding([]);
  expect([await before.isWhole("Old", 1), await before.isWhole("Named", 1, { "session-id": "old" })]).toEqual([
    false,
    false,
  ]);
  await before.proxy.stop();

  const all = await holding(["--holdout", "1"], before.home);
  expect([await all.isWhole("Old", 2), await all.isWhole("A summary", 1, { "session-id": "old" })]).toEqual([
    false,
    false,
  ]);
  expect([await all.isWhole("New", 1), await all.isWhole("Newer", 1, session)]).toEqual([true, true]);
  await all.proxy.stop();

  const none = await holding([], before.home);
  expect([await none.isWhole("New", 3), await none.isWhole("Its summary", 1, session)]).toEqual([true, true]);
  expect(await none.isWhole("Newest", 1)).toBe(false);
  const { holdout } = JSON.parse((await pinfold(before.home, ["stats", "--json"])).stdout);
  expect(holdout.requests.conversations).toEqual({ compacted: 0, holdout: 2 });
});

test("one that would overflow its window is folded to fit", async () => {
  const { isWhole, provider } = await holding(["--holdout", "1", "--window", "36000"]);
  const whole = [];
  for (let steps = 0; steps <= LOGS.length; steps++) {
    const before = provider.total.uncached + provider.total.read;
    whole.push(await isWhole("Long", steps));
    expect(provider.total.uncached + provider.total.read - before).toBeLessThan(36_000);
  }
  expect(whole.map(Number).join("")).toMatch(/^1{3,}0{3,}$/);
});

test.each(["20", "-0.1", "a fifth"])("refuses the share %s", async (share) => {
  expect(await pinfold(folder(), ["proxy", "--port", "0", `--holdout=${share}`])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--holdout: expected a"),
  });
});
