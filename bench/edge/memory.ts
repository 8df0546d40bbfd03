// The least JavaScript heap in which the service answers a request at the body limit. Resident memory cannot tell this,
// because an engine with room to spare leaves its garbage lying.
import { MAX_BODY_BYTES } from "../../src/server/limits.js";
import { history, sizeOf, step, testLog } from "./requests.js";
import { ISOLATE_MB, type Runtime, type Start } from "./runtime.js";

/** Copies of a body outside the heap: its bytes, and the scanner's codes or the bytes to be stored. */
export const BUFFERS = 2;
/** The heaps that are tried. A need under the first reads as the first, and one over the last as Infinity. */
const HEAPS_MB = [64, 72, 80, 88, 96, 104, 112];
const BYTES = MAX_BODY_BYTES - 1024;

type Call = [path: string, ...body: Buffer[]];

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** Both hold a character beyond Latin-1, which doubles what a JavaScript string takes. */
function shapes(): Record<string, unknown[]> {
  const sample = 100_000;
  const log = testLog(0, Math.floor((0.99 * BYTES * sample) / sizeOf(testLog(sample, sample))));
  return { "many steps": history(0, BYTES), "one log": [...history(0, 0), ...step(0, ["npm test", log])] };
}

/** The calls of each route, which are made at once. `stored` is a conversation that holds the messages already. */
function routes(messages: unknown[], stored: string): Record<string, () => Call[]> {
  const batch = json({ at: 0, messages });
  const windows = [200_000, 300_000, 400_000].map((window) => json({ body: messages, options: { window } }));
  const chat = json({ messages });
  return {
    "compact, 3 at once": () => windows.map((body) => ["/v1/compact", body]),
    proxy: () => [["/proxy/openai/chat/completions", chat]],
    append: () => [[`/v1/conversations/${crypto.randomUUID()}/messages`, batch]],
    "append, retried": () => [[`${stored}/messages`, batch]],
    view: () => [[`${stored}/view`]],
  };
}

/** Makes the rounds of calls in turn, and says whether the runtime lived through them. */
async function survives(runtime: Runtime, ...rounds: Call[][]): Promise<boolean> {
  try {
    for (const calls of rounds) {
      const statuses = await Promise.all(calls.map((call) => runtime.call(...call)));
      if (statuses.some((status) => typeof status === "string")) return false;
      if (statuses.some((status) => status !== 200)) throw new Error(`${calls[0]![0]} answered ${statuses}`);
    }
    return true;
  } finally {
    await runtime.stop();
  }
}

async function leastHeap(isEnough: (heapMB: number) => Promise<boolean>): Promise<number> {
  let low = 0;
  for (let high = HEAPS_MB.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (await isEnough(HEAPS_MB[middle]!)) high = middle;
    else low = middle + 1;
  }
  return HEAPS_MB[low] ?? Number.POSITIVE_INFINITY;
}

export async function* measureMemory(start: Start): AsyncGenerator<{ route: string; shape: string; heapMB: number }> {
  // Another history comes first, because the planner keeps the last plans in memory.
  const earlier: Call[] = [["/v1/compact", json({ body: history(1, BYTES) })]];
  for (const [shape, messages] of Object.entries(shapes())) {
    const stored = `/v1/conversations/${crypto.randomUUID()}`;
    await survives(await start(ISOLATE_MB), [[`${stored}/messages`, json({ at: 0, messages })]]);
    for (const [route, calls] of Object.entries(routes(messages, stored))) {
      yield { route, shape, heapMB: await leastHeap(async (heap) => survives(await start(heap), earlier, calls())) };
    }
  }
}
