// What many streams to /v1/cap take together. Their buffers are outside the heap, so this is resident memory.
import { testLog } from "./requests.js";
import { ISOLATE_MB, type Start } from "./runtime.js";
import { peakMB } from "./usage.js";

export const STREAMS = 40;
/** Some 6 MB, so that each fills its batch. */
const LINES = 120_000;

/** By how many megabytes they raise the peak that one stream leaves. */
export async function measureStreams(start: Start): Promise<number> {
  const log = Buffer.from(testLog(0, LINES));
  const runtime = await start(ISOLATE_MB);
  try {
    await runtime.call("/v1/cap", log);
    const before = peakMB(runtime.pid);
    const statuses = await Promise.all(Array.from({ length: STREAMS }, () => runtime.call("/v1/cap", log)));
    if (statuses.some((status) => status !== 200)) throw new Error(`/v1/cap answered ${statuses}`);
    return peakMB(runtime.pid) - before;
  } finally {
    await runtime.stop();
  }
}
