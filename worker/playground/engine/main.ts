// The Web Worker's entry. Only the latest call of each method is answered, so a slider that is dragged builds no queue.
import { type Methods, methods } from "./methods.js";
import type { Pause } from "./replay.js";

export interface Call {
  readonly id: number;
  readonly method: keyof Methods;
  readonly question: unknown;
}

export type Reply = Pick<Call, "id" | "method"> & ({ answer: unknown } | { error: string } | { progress: number });

const latest = new Map<keyof Methods, number>();

addEventListener("message", async ({ data: { id, method, question } }: MessageEvent<Call>) => {
  latest.set(method, id);
  const reply = (what: { answer: unknown } | { error: string } | { progress: number }): void => {
    if (latest.get(method) === id) postMessage({ id, method, ...what } satisfies Reply);
  };
  const pause: Pause = async (progress) => {
    if (progress !== undefined) reply({ progress });
    await new Promise((resolve) => setTimeout(resolve));
    if (latest.get(method) !== id) throw new Error("superseded");
  };
  try {
    await pause();
    reply({ answer: await methods[method](question as never, pause) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
