// `pinfold/worker`: `compact` and `recall`, off a page's main thread. Nothing here imports the compactor.
import type { AsWritten, Compacted } from "../compact.js";
import type { Recalled, RecallQuery } from "../recall.js";
import { Client, unavailable } from "./client.js";
import { refuseFunctions, type WorkerOptions } from "./options.js";
import type { Job } from "./serve.js";

export type { WorkerOptions };

let client: Client | undefined;

function start(): Worker {
  if (typeof Worker === "undefined") throw unavailable('there are no Web Workers here; import from "pinfold" instead');
  try {
    // Bundlers find the script by this very spelling.
    return new Worker(new URL("./pinfold-worker.js", import.meta.url), { type: "module" });
  } catch (error) {
    throw unavailable(`it did not start: ${error}`);
  }
}

/** A worker starts on first use, and again after one has failed. The last of `call` is the options. */
async function run<Result>(name: Job["name"], ...call: unknown[]): Promise<Result> {
  refuseFunctions(call.at(-1));
  if (!client || client.hasEnded) client = new Client(start());
  return client.run(name, call) as Promise<Result>;
}

/**
 * `compact`, in a Web Worker. Only what is new is sent there, and messages that stay as they are come back by reference.
 *
 * @example
 * const { body, report } = await compact(request, { window: 200_000 });
 */
export function compact<Body extends AsWritten>(body: Body, options?: WorkerOptions): Promise<Compacted<Body>> {
  return run("compact", body, options);
}

/**
 * `recall`, in the same worker.
 *
 * @example
 * const { text } = await recall(request, { ref: "r12-k3f9xa", search: "coupon" });
 */
export function recall(body: unknown, query: RecallQuery | string, options?: WorkerOptions): Promise<Recalled> {
  return run("recall", body, query, options);
}

/** For the AI SDK adapter: what its recall tool returns. */
export function answerCall(history: unknown, input: unknown, options: WorkerOptions): Promise<string> {
  return run("answerCall", history, input, options);
}
