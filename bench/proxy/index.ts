// `npm run bench:proxy [-- --request FILE] [--ascii] [--against CLI]`: what `pinfold proxy` adds to a request that it has seen, with 20
// clients at once, against parsing and serialising that request twice, which is quickest where all of it is ASCII.
// Linux only. It exits with 1 if the proxy costs more. `--against` takes another build's dist/cli.js, and compares the two.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { cpus } from "node:os";
import { finished } from "node:stream/promises";
import { parseArgs } from "node:util";
import { MB } from "../../src/server/limits.js";
import { startLocal } from "../../test/server/support/local.js";
import { history } from "../edge/requests.js";
import { cpuMs, residentMB } from "../edge/usage.js";

const CLIENTS = 20;
/** The contenders take turns, so that a change in the machine's load falls on all. The first round warms up. */
const ROUNDS = 6;
const REQUESTS_A_ROUND = 10;
const PATH = "/proxy/openai/chat/completions";
/** With usage, so that the ledger does all of its work. */
const ANSWER = JSON.stringify({ choices: [], usage: { prompt_tokens: 60_000, completion_tokens: 100 } });

const { values } = parseArgs({
  options: { request: { type: "string" }, ascii: { type: "boolean" }, against: { type: "string" } },
});
/** Each client has a conversation of its own. A given request, in OpenAI's chat format, gets an opening for each. */
const texts = Array.from({ length: CLIENTS }, (_, client) => {
  const given = values.request && JSON.parse(readFileSync(values.request, "utf8"));
  const messages = given ? [{ role: "user", content: `Client ${client}.` }, ...given.messages] : history(client, MB);
  const text = JSON.stringify({ model: "gpt-5", ...given, messages });
  return values.ascii ? text.replace(/[^\0-~]/g, "ok ") : text;
});
const bodies = texts.map((text) => Buffer.from(text));
const agent = new Agent({ keepAlive: true });

async function post(url: string, body: Buffer): Promise<void> {
  const [response] = await once(request(url, { method: "POST", agent }).end(body), "response");
  const skipped = response.headers["x-pinfold-skipped"];
  if (response.statusCode !== 200 || skipped)
    throw new Error(`${url} answered ${response.statusCode} ${skipped ?? ""}`);
  await finished(response.resume());
}

const load = (origin: string) => () =>
  Promise.all(
    bodies.map(async (body) => {
      for (let count = 0; count < REQUESTS_A_ROUND; count++) await post(origin + PATH, body);
    }),
  );

function twice(): void {
  for (let count = 0; count < REQUESTS_A_ROUND; count++) {
    for (const text of texts) JSON.stringify(JSON.parse(JSON.stringify(JSON.parse(text))));
  }
}

/** Milliseconds a request: on the clock, and of the CPU time of the process `pid`. */
async function measure(pid: number, round: () => unknown): Promise<{ clock: number; cpu: number }> {
  const [clock, cpu] = [performance.now(), cpuMs(pid)];
  await round();
  const requests = CLIENTS * REQUESTS_A_ROUND;
  return { clock: (performance.now() - clock) / requests, cpu: (cpuMs(pid) - cpu) / requests };
}

const median = (figures: number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1]!;

const provider = createServer({ keepAliveTimeout: 0 }, (incoming, response) =>
  incoming.resume().on("end", () => response.end(ANSWER)),
);
await once(provider.listen(0, "127.0.0.1"), "listening");
const upstream = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;
const proxy = await startLocal({ vars: { OPENAI_UPSTREAM: upstream } });
const other = values.against
  ? await startLocal({ vars: { OPENAI_UPSTREAM: upstream }, cli: values.against })
  : undefined;
try {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const plain = await measure(process.pid, twice);
    const direct = await measure(process.pid, load(upstream));
    const proxied = await measure(proxy.process.pid!, load(proxy.direct));
    const against = other && (await measure(other.process.pid!, load(other.direct)));
    rounds.push({ plain, against, added: { clock: proxied.clock - direct.clock, cpu: proxied.cpu } });
  }
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
  console.log(
    `${CLIENTS} clients, ${(bodies[0]!.length / MB).toFixed(2)} MB a request, ${Math.round(residentMB(proxy.process.pid!))} MB resident`,
  );
  console.log("\n| Milliseconds a request | Parse and serialise twice | The proxy adds | Ratio |\n|---|---|---|---|");
  for (const [name, figure] of [
    ["CPU time", "cpu"],
    ["On the clock", "clock"],
  ] as const) {
    const plain = median(rounds.slice(1).map((round) => round.plain[figure]));
    const added = median(rounds.slice(1).map((round) => round.added[figure]));
    console.log(`| ${name} | ${plain.toFixed(1)} | ${added.toFixed(1)} | ${(added / plain).toFixed(2)} |`);
    if (figure === "cpu" && added >= plain) process.exitCode = 1;
  }
  if (other) {
    const ratio = median(rounds.slice(1).map(({ added, against }) => added.cpu / against!.cpu));
    console.log(`\nIt takes ${ratio.toFixed(2)} times the CPU time of ${values.against}`);
  }
} finally {
  await other?.stop();
  await proxy.stop();
  agent.destroy();
  provider.close();
}
