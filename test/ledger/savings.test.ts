// One agent, with pinfold and without, against a provider that bills. What pinfold says it saved must be the difference.
import { expect, onTestFinished, test } from "vitest";
import { audit, bill } from "../../src/index.js";
import { startLocal } from "../server/support/local.js";
import { messagesOf } from "../support/parts.js";
import { times } from "../support/random.js";
import { sourceFile } from "../support/texts.js";
import { folder, GAIN, type Job, LOSS, modelFor, pinfold, runAgent } from "./support/agent.js";
import { APIS, type Api, biller, billingProvider, dollarsOf, PRICE_FLAG } from "./support/biller.js";

const POINTS = 0.03;
const PRICES = { input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 };

async function bothWays(api: Api, job: Job, flags: string[] = []) {
  const [alone, behind] = [await billingProvider(modelFor(job)), await billingProvider(modelFor(job))];
  const home = folder();
  const proxy = await startLocal({ vars: behind.vars, home, flags: ["--verbose", ...flags] });
  onTestFinished(() => proxy.stop());
  const plain = await runAgent(api, job, alone);
  const truth = await runAgent(api, job, behind, proxy.direct);
  await proxy.stop();
  const stats = JSON.parse((await pinfold(home, ["stats", "--json", ...PRICE_FLAG])).stdout);
  const real = dollarsOf(behind.total) / dollarsOf(alone.total) - 1;
  return { alone, behind, home, logs: proxy.logs, plain, truth, stats, real };
}

const JOBS = [
  ["a gain", GAIN],
  ["a loss", LOSS],
] as const;

test.each(APIS.flatMap((api) => JOBS.map(([name, job]) => [api, name, job] as const)))(
  "%s: stats has the provider's own sums, and %s is told within 3 points",
  async (api, _, job) => {
    const { alone, behind, logs, plain, truth, stats, real } = await bothWays(api, job);
    expect(job === GAIN ? real < -0.3 : real > 0.2, String(real)).toBe(true);
    expect(stats.total).toMatchObject({ requests: behind.seen.length, unmeasured: 0, usage: behind.total });
    expect(stats.total.dollars).toBeCloseTo(dollarsOf(behind.total), 9);
    expect(stats.total.recalls).toBe(behind.seen.length - alone.seen.length);

    // The log of a client behind the proxy has the truth, and the usage of the views.
    const again = biller();
    const usage = behind.seen.map(({ body, move }) => {
      const { uncached, read, written, output } = again.charge(api, body, move);
      return {
        messages: messagesOf(body).length,
        input: uncached,
        cacheRead: read,
        cacheWrite: written,
        cacheWriteHour: 0,
        output,
      };
    });
    const prices = { ...PRICES, cacheWrite: api === "anthropic" ? PRICES.cacheWrite : PRICES.input };
    const [logged, bare] = [bill({ body: truth, usage }, PRICES), bill({ body: truth }, prices, { tokenScale: 1 })];
    expect(logged.dollars).toBeCloseTo(stats.total.dollars, 9);
    const told = {
      stats: stats.total.dollars / stats.total.estimated.dollarsWithoutPinfold - 1,
      logged: logged.presets.balanced.dollars / logged.withoutPinfold - 1,
      bare: bare.presets.balanced.dollars / bare.withoutPinfold - 1,
    };
    for (const [name, change] of Object.entries(told))
      expect(Math.abs(change - real), `${name}: ${change} for ${real}`).toBeLessThan(POINTS);

    expect(logs.at(-1)).toMatch(job === GAIN ? /^pinfold: saved about/ : /^pinfold: lost about/);
    const { tokensBefore, tokensAfter } = audit(truth);
    expect(tokensBefore / audit(plain).tokensBefore).toBeCloseTo(1, 1);
    expect(tokensAfter > tokensBefore).toBe(job === LOSS);
    const lines = logs.slice(0, -1).filter((line) => line.startsWith("{"));
    expect(lines.reduce((sum, line) => sum + JSON.parse(line).tokensBefore, 0) / tokensBefore).toBeCloseTo(1, 2);
    // A preset that hides nothing would not have caused the recalls.
    if (job === LOSS)
      expect(logged.presets.safe).toMatchObject({ recalls: 0, dollars: expect.closeTo(logged.withoutPinfold, 1) });
  },
);

test("a fold's lost cache is pinfold's own, and the saving stays within 3 points", async () => {
  const commands = times(16, (at): [string, string] => [`cat part${at}.ts`, sourceFile(60, `part${at}x`)]);
  const { stats, real } = await bothWays("anthropic", { commands }, ["--window", "16000"]);
  expect(stats.total.folds).toBeGreaterThan(1);
  expect(stats.misses).toMatchObject([{ cause: "fold", requests: stats.total.folds }]);
  expect(Math.abs(stats.total.dollars / stats.total.estimated.dollarsWithoutPinfold - 1 - real)).toBeLessThan(POINTS);
});

test("stats names the tool whose cuts lose money, and the option that it gives stops the loss", async () => {
  const { home, stats } = await bothWays("anthropic", LOSS);
  expect(stats.tools).toMatchObject([
    { tool: "bash", cuts: 1, recalls: stats.total.recalls, rate: stats.total.recalls },
  ]);
  expect(stats.tools[0].saved / stats.total.estimated.saved).toBeCloseTo(1, 0);
  const { stdout } = await pinfold(home, ["stats"]);
  expect(stdout).toMatch(/^measured .*\nestimated {2}pinfold LOST \$[\d.]+ \(\+\d/);
  const [, tools] = /The cuts of bash are recalled so often that they lose .* --tools '(.*)'/.exec(stdout)!;
  const mended = await bothWays("anthropic", LOSS, ["--tools", tools]);
  expect([mended.stats.total.recalls, mended.real < POINTS]).toEqual([0, true]);
});
