// The ledger as the local proxy keeps it, and as `pinfold stats` reads it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ledgerFiles } from "../../src/cli/local/ledger-file.js";
import { readLedger } from "../../src/cli/stats/read.js";
import { compact, ledgerRecord } from "../../src/index.js";
import { type LocalOptions, startLocal } from "../server/support/local.js";
import { run, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { folder, pinfold, requestOf } from "./support/agent.js";
import { billingProvider, pathOf, type Serving } from "./support/biller.js";

const CHAT = `/proxy${pathOf("openai-chat")}`;
const chat = requestOf(
  "openai-chat",
  [step(run("npm test secret", passingLog(400, "secret")))],
  { task: "A secret." },
  true,
);

async function proxied({ vars, flags }: Partial<LocalOptions> = {}, serving?: Serving) {
  const [home, provider] = [folder(), await billingProvider(() => "A secret answer.", serving)];
  const proxy = await startLocal({ vars: { ...provider.vars, ...vars }, flags, home });
  onTestFinished(() => proxy.stop());
  const path = join(home, ".local/state/pinfold/ledger/current.jsonl");
  const lines = () => (existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : []);
  const stats = async () => JSON.parse((await pinfold(home, ["stats", "--json"])).stdout);
  return { home, provider, proxy, path, lines, stats };
}

test("a line is private, holds no content or key, and is what the library gives", async () => {
  const { proxy, path, lines } = await proxied();
  const answer = await proxy.post(`${CHAT}`, chat, {
    authorization: "Bearer secret",
    "x-pinfold-conversation": "secret",
  });
  expect([answer.headers.get("content-encoding"), answer.headers.has("content-length")]).toEqual(["gzip", true]);
  const response = await answer.json();
  await expect.poll(lines).toHaveLength(1);
  expect(lines()[0]).not.toMatch(/secret|PASS|Rule/i);
  expect([statSync(path).mode & 0o777, statSync(join(path, "..")).mode & 0o777]).toEqual([0o600, 0o700]);
  const line = JSON.parse(lines()[0]);
  const time = Date.parse(line.time);
  expect(line).toEqual(
    ledgerRecord({ request: chat, report: compact(chat).report, response, time, conversation: "secret" }),
  );
  expect(line).toMatchObject({
    "pinfold.version": 1,
    "gen_ai.provider.name": "openai",
    "gen_ai.usage.input_tokens": response.usage.prompt_tokens,
  });
});

test("a Chat stream without usage is unmeasured, and its request is not changed to ask for it", async () => {
  const { proxy, provider, stats } = await proxied();
  await (await proxy.post(CHAT, { ...chat, stream: true }, { "x-stream": "1" })).text();
  expect(provider.seen[0].body).not.toHaveProperty("stream_options");
  expect((await stats()).total).toMatchObject({ requests: 1, unmeasured: 1, dollars: 0, usage: { uncached: 0 } });
});

test("a refusal counts apart, a request that pinfold cannot read is measured, and other routes have no line", async () => {
  const answers = [
    [429, "{}"],
    [200, '{"model":"gpt-5","usage":{"prompt_tokens":9,"completion_tokens":1}}'],
    [200, "{}"],
  ] as [number, string][];
  const intercept = (_, response) => response.writeHead(answers[0][0]).end(answers.shift()[1]);
  const { proxy, stats, lines } = await proxied({}, { intercept });
  for (const [path, body] of [
    [CHAT, chat],
    [CHAT, { messages: 5 }],
    ["/proxy/openai/embeddings", {}],
  ] as const)
    await (await proxy.post(path, body)).text();
  expect((await stats()).total).toMatchObject({
    requests: 1,
    failed: 1,
    unpriced: 0,
    usage: { uncached: 9, output: 1 },
  });
  expect(lines()).toHaveLength(2);
});

test("an event is not held back, and an answer that the client leaves is counted as far as it came", async () => {
  const start = 'data: {"message":{"usage":{"input_tokens":50,"output_tokens":1}}}\n\n';
  const intercept = (_, response) => [response.writeHead(200, { "content-type": "text/event-stream" }).write(start)];
  const { proxy, lines } = await proxied({}, { intercept });
  const reader = (await proxy.post(`/proxy${pathOf("anthropic")}`, requestOf("anthropic", []))).body.getReader();
  expect([new TextDecoder().decode((await reader.read()).value), lines()]).toEqual([start, []]);
  await reader.cancel();
  await expect.poll(lines).toEqual([expect.stringContaining('"gen_ai.usage.input_tokens":50')]);
});

test.each([[{ flags: ["--no-ledger"] }], [{ vars: { PINFOLD_LEDGER: "off" } }]])(
  "%j turns it off, and the saving is still told",
  async (options) => {
    const { proxy, path } = await proxied(options);
    await (await proxy.post(CHAT, chat)).text();
    await proxy.stop();
    expect([existsSync(join(path, "..")), proxy.logs]).toEqual([
      false,
      [expect.stringMatching(/saved about .* without pinfold/)],
    ]);
  },
);

test("where it cannot be written, requests go on and it says so once", async () => {
  const XDG_STATE_HOME = join(folder(), "a-file");
  writeFileSync(XDG_STATE_HOME, "");
  const { proxy } = await proxied({ vars: { XDG_STATE_HOME } });
  for (let count = 0; count < 2; count++) expect(await (await proxy.post(CHAT, chat)).text()).toContain("answer");
  await proxy.stop();
  expect(proxy.logs.filter((line) => line.includes("the ledger cannot be written"))).toHaveLength(1);
});

test("a line torn at any byte costs that line alone, last or not", async () => {
  const { proxy, path, lines, stats, home } = await proxied();
  await (await proxy.post(CHAT, chat)).text();
  await expect.poll(lines).toHaveLength(1);
  const [line] = lines();
  for (let end = 1; end < line.length; end++) {
    const torn = `${line}\n${line.slice(0, end)}`;
    expect([readLedger(torn).records.length, readLedger(`${torn}${line}\n`).records.length]).toEqual([1, 2]);
  }
  appendFileSync(path, line.slice(0, 200));
  await (await proxy.post(CHAT, chat)).text();
  await expect.poll(lines).toHaveLength(2);
  appendFileSync(path, `${line.replace(":1,", ":2,")}\n${line.replace("{", '{"added":1,')}\n${line.slice(0, 90)}`);
  expect(await stats()).toMatchObject({ total: { requests: 3 }, skipped: { damaged: 2, newer: 1 } });
  expect((await pinfold(home, ["stats"])).stderr).toMatch(/2 lines, torn or damaged\n.*1 line of a later version/);
});

async function writeAtOnce(bytes: object) {
  const ledger = join(folder(), "ledger");
  const writers = ["a", "b", "c", "d"].map((name) =>
    fork("test/ledger/support/writer.mjs", [ledger, name, "1500", JSON.stringify(bytes)], {
      execArgv: ["--import", "tsx"],
    }),
  );
  await Promise.all(writers.map((writer) => once(writer, "message")));
  await Promise.all(writers.map((writer) => writer.send("go") && once(writer, "exit")));
  return ledgerFiles(ledger).map((path) => readFileSync(path, "utf8"));
}

test("several writers lose no line and mix none, while full files are renamed", async () => {
  const files = await writeAtOnce({ file: 50_000, all: 1e9 });
  const { records, skipped } = readLedger(files.join(""));
  expect([files.length > 50, skipped]).toEqual([true, { damaged: 0, newer: 0 }]);
  expect(new Set(records.map((record) => record["gen_ai.conversation.id"] + record["pinfold.steps"])).size).toBe(6000);
  expect(records).toHaveLength(6000);
});

test("it stays within its bound, and keeps the newest", async () => {
  const all = (await writeAtOnce({ file: 50_000, all: 400_000 })).join("");
  expect(all.length).toBeGreaterThan(250_000);
  expect(all.length).toBeLessThan(410_000);
  expect(all).toContain('"pinfold.steps":1499');
});

test("stats reads a log that holds the lines among others, by day and model, and names what it cannot use", async () => {
  const home = folder();
  const lineAt = (day: number, model: string) => {
    const request = { ...chat, model };
    const response = { usage: { prompt_tokens: 1e6, completion_tokens: 0 } };
    return `(log) ${JSON.stringify(ledgerRecord({ request, report: compact(request).report, response, time: Date.UTC(2026, 11, day, 12) }))}`;
  };
  writeFileSync(
    join(home, "edge.log"),
    `\uFEFF${['{"status":200}', lineAt(1, "mine"), lineAt(2, "mine"), lineAt(2, "\x1b[2Jother")].join("\r\n")}`,
  );
  const args = ["stats", "edge.log", "--price", "mine=3,1"];
  const { days, models } = JSON.parse((await pinfold(home, [...args, "--json"])).stdout);
  expect(days).toMatchObject([
    { day: "2026-12-01", dollars: 3 },
    { day: "2026-12-02", dollars: 3, unpriced: 1 },
  ]);
  expect(models).toMatchObject([{ model: "mine", requests: 2 }, { requests: 1 }]);
  const { stdout } = await pinfold(home, [...args, "--since", "2026-12-02"]);
  expect(stdout).toMatch(/\$3\.00 for 1 request.*\n.*no price is known for \\u001b\[2Jother/);

  writeFileSync(join(home, "run.json"), JSON.stringify(chat));
  for (const [wrong, message] of [
    [["run.json"], "use pinfold audit"],
    [["none"], "no such file"],
    [["--since", "monday"], "expected a day"],
  ] as const) {
    expect(await pinfold(home, ["stats", ...wrong])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
