// The page's end of one worker: its jobs, and each way in which it can fail.
import { PinfoldError } from "../errors.js";
import { flatten } from "./flatten.js";
import { Sent } from "./pieces.js";
import { rebuild } from "./rebuild.js";
import type { Job, Reply } from "./serve.js";

/** A worker that owes an answer for this many seconds has hung. They are counted, so that a sleeping laptop adds none. */
const PATIENCE = 120;

interface Waiting {
  readonly originals: unknown[];
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export const unavailable = (cause: string): PinfoldError => new PinfoldError("backend_unavailable", "worker", cause);

export class Client {
  readonly #sent = new Sent();
  /** The worker answers in order. */
  readonly #waiting: Waiting[] = [];
  #watch: ReturnType<typeof setInterval> | undefined;
  hasEnded = false;

  constructor(private readonly worker: Worker) {
    worker.addEventListener("message", ({ data }) => this.#receive(data));
    worker.addEventListener("messageerror", () => this.#end("its answer could not be read"));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      const advice = "see that pinfold-worker.js is served, and that the page's CSP has worker-src 'self'";
      this.#end(event.message ? `it failed: ${event.message}` : `its script did not load; ${advice}`);
    });
  }

  run(name: Job["name"], call: readonly unknown[]): Promise<unknown> {
    const flat = flatten(call);
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ originals: flat.originals, resolve, reject }) === 1) this.#watchAnew();
      try {
        this.worker.postMessage({ name, ...this.#sent.pack(flat) } satisfies Job);
      } catch (error) {
        // It is no longer known what the worker holds.
        this.#end(`the request could not be sent to it: ${error}`);
      }
    });
  }

  #receive(reply: Reply | { readonly lock: string }): void {
    if (this.hasEnded) return;
    if ("lock" in reply) return void navigator.locks.request(reply.lock, () => this.#end("it was ended"));
    const { originals, resolve, reject } = this.#waiting.shift()!;
    this.#watchAnew();
    try {
      if ("result" in reply) resolve(rebuild(reply.result, originals));
      else reject("refusal" in reply ? new PinfoldError(...reply.refusal) : reply.error);
    } catch (error) {
      reject(error);
    }
  }

  #watchAnew(): void {
    clearInterval(this.#watch);
    if (this.#waiting.length === 0) return;
    let seconds = 0;
    this.#watch = setInterval(() => ++seconds === PATIENCE && this.#end(`it gave no answer in ${PATIENCE} s`), 1000);
  }

  #end(cause: string): void {
    this.hasEnded = true;
    this.worker.terminate();
    clearInterval(this.#watch);
    for (const { reject } of this.#waiting.splice(0)) reject(unavailable(cause));
  }
}
