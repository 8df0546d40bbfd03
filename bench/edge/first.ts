// What a new isolate's first request costs, beside its later ones.
import { history } from "./requests.js";
import { ISOLATE_MB, type Start } from "./runtime.js";
import { cpuMs } from "./usage.js";

const ISOLATES = 5;
const REQUESTS = 4;
const REQUEST_BYTES = 400 * 1024;

/** The mean CPU milliseconds of the first request, the second and so on. Each has a history of its own. */
export async function measureFirst(start: Start): Promise<number[]> {
  const means = new Array<number>(REQUESTS).fill(0);
  for (let isolate = 0; isolate < ISOLATES; isolate++) {
    const runtime = await start(ISOLATE_MB);
    try {
      await runtime.call("/round-trip", Buffer.from("{}"));
      for (let at = 0; at < REQUESTS; at++) {
        const body = { options: { window: 128_000 }, body: { model: "gpt-5", messages: history(at, REQUEST_BYTES) } };
        const before = cpuMs(runtime.pid);
        const status = await runtime.call("/v1/compact", Buffer.from(JSON.stringify(body)));
        if (status !== 200) throw new Error(`a request to /v1/compact gave ${status}`);
        means[at]! += (cpuMs(runtime.pid) - before) / ISOLATES;
      }
    } finally {
      await runtime.stop();
    }
  }
  return means;
}
