// The time of each request is kept in the metadata of the reply to it. Kept in memory, it would be lost at a restart,
// and with it the folds that it caused: the cache would be forfeit, and thinking that was signed since would be refused.
import { type Fields, isFields } from "../check.js";
import type { Request } from "../formats/read.js";

/** It is kept under the key `pinfold`. */
export type Stamp = { readonly requestedAt: number };

export function stampUnder(metadata: unknown): unknown {
  return isFields(metadata) ? metadata.pinfold : undefined;
}

/** A reply that has no stamp, such as one that the program wrote, counts as made at once after the one before it. */
export function timesOf({ steps, raw }: Request, stampIn: (reply: Fields) => unknown, now: Stamp): number[] {
  const times: number[] = [];
  for (const { start } of steps.slice(1)) {
    const stamp = stampIn(raw[start]!);
    const time = isFields(stamp) && Number.isFinite(stamp.requestedAt) ? (stamp.requestedAt as number) : times.at(-1);
    if (time !== undefined) times.push(time);
  }
  return [...times, now.requestedAt];
}
