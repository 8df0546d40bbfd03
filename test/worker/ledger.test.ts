// The ledger's line and the holdout, on the edge.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folder, LOSS, modelFor, pinfold, requestOf, runAgent } from "../ledger/support/agent.js";
import { billingProvider, pathOf } from "../ledger/support/biller.js";
import { run, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { KEY, startWorker } from "./support/start.js";

const CHAT = `/proxy${pathOf("openai-chat")}`;

async function onTheEdge(vars = {}, serving = {}) {
  const provider = await billingProvider(modelFor(LOSS), serving);
  const worker = await startWorker({ vars: { ...provider.vars, ...vars } });
  onTestFinished(() => worker.stop());
  const records = () => worker.logs.filter((line) => line.includes("pinfold.version"));
  return { provider, worker, records };
}

test("stats of the log has the provider's own sums, from streams and from compressed answers", async () => {
  const { provider, worker, records } = await onTheEdge();
  for (const api of ["anthropic", "openai-responses", "gemini"] as const) {
    await runAgent(api, LOSS, provider, worker.direct, { "x-pinfold-key": KEY });
  }
  await expect.poll(records).toHaveLength(provider.seen.length);
  const home = folder();
  writeFileSync(join(home, "edge.log"), worker.logs.join("\n"));
  const { total, skipped } = JSON.parse((await pinfold(home, ["stats", "edge.log", "--json"])).stdout);
  expect([total.usage, total.estimated.saved < 0, skipped]).toEqual([provider.total, true, { damaged: 0, newer: 0 }]);
});

test("an answer that is measured keeps its bytes and its length", async () => {
  const answer = '{"usage": {"prompt_tokens":9,  "completion_tokens":1}}';
  const intercept = (_, response) => response.writeHead(200, { "content-length": answer.length }).end(answer);
  const { worker, records } = await onTheEdge({}, { intercept });
  const response = await worker.post(CHAT, requestOf("openai-chat", []), { "accept-encoding": "identity" });
  expect([response.headers.get("content-length"), await response.text()]).toEqual([`${answer.length}`, answer]);
  await expect.poll(records).toEqual([expect.stringContaining('"gen_ai.usage.input_tokens":9')]);
});

test("holds out a share by the conversation alone, and logs no record when that is off", async () => {
  const { worker, records } = await onTheEdge({ PINFOLD_OPTIONS: '{"":{"holdout":0.5}}', PINFOLD_LEDGER: "off" });
  const log = step(run("npm test", passingLog(400)));
  async function isHeld(task: string, turns) {
    const response = await worker.post(CHAT, requestOf("openai-chat", turns, { task }));
    await response.text();
    return response.headers.get("x-pinfold-skipped") === "holdout";
  }
  let held = 0;
  for (let task = 0; task < 30; task++) {
    const first = await isHeld(`Task ${task}`, []);
    expect(await isHeld(`Task ${task}`, [log])).toBe(first);
    held += Number(first);
  }
  expect([held > 7 && held < 23, records()]).toEqual([true, []]);
});
