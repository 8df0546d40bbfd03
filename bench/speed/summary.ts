// The few figures that speed is judged by, in this Node.
import { Session } from "node:inspector/promises";
import { cap, compact, estimateTokens } from "../../src/index.js";
import { logOf, runOf } from "./inputs.js";
import { coldCompact, naiveCap } from "./jobs.js";
import { race, ratioOf, spell } from "./race.js";
import { columns } from "./table.js";

/** About the spread of real CI logs. Every other one has a character that makes it a two-byte string. */
const LOG_LENGTHS = [16, 32, 42, 56, 66, 90, 130, 180, 250, 430, 1000].map((kilobytes) => kilobytes * 1000);
const PROFILED_MS = 2000;

function over(rival: () => unknown, own: () => unknown): string {
  const times = race({ rival, own });
  return spell(ratioOf(times.rival!, times.own!));
}

async function shareInWasm(work: () => unknown): Promise<string> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  for (const start = performance.now(); performance.now() - start < PROFILED_MS; ) work();
  const { nodes } = (await session.post("Profiler.stop")).profile;
  session.disconnect();
  const hits = (of: typeof nodes): number => of.reduce((sum, { hitCount = 0 }) => sum + hitCount, 0);
  return `${Math.round((100 * hits(nodes.filter(({ callFrame }) => callFrame.url.startsWith("wasm:")))) / hits(nodes))}%`;
}

function loop(): string {
  const { messages } = runOf(100);
  const requests = Array.from({ length: 100 }, (_, step) => ({ messages: messages.slice(0, 2 * step + 3) }));
  let loops = 0;
  return over(
    () => requests.map((request) => JSON.stringify(request)),
    () => {
      const options = { window: 200_000, tools: { [`unused${loops++}`]: {} } };
      return requests.map((request) => compact(request, options));
    },
  );
}

export async function summary(): Promise<string> {
  const logs = LOG_LENGTHS.map((length, seed) => logOf(length, seed, seed % 2 ? "✓" : "ok"));
  const onLogs = (work: (log: string) => unknown) => () => logs.map(work);
  const capAll = onLogs((log) => cap(log));
  const body = runOf(100);
  return columns([
    ["cap over a split and a regex", over(onLogs(naiveCap), capAll)],
    [
      "cap over its twin",
      over(
        onLogs((log) => cap(log, { backend: "js" })),
        capAll,
      ),
    ],
    ["The share of cap's profile in WASM", await shareInWasm(capAll)],
    [
      "estimateTokens over its twin",
      over(
        onLogs((log) => estimateTokens(log, { backend: "js" })),
        onLogs((log) => estimateTokens(log)),
      ),
    ],
    [
      "A cold compact over a JSON round trip",
      over(
        () => JSON.parse(JSON.stringify(body)),
        () => coldCompact(body, 200_000),
      ),
    ],
    ["compact over JSON.stringify, in a loop of 100 requests", loop()],
  ]);
}
