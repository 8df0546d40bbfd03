// The time of each request is kept in the metadata of the reply to it. Kept in memory, it would be lost at a restart,
// and with it the folds that it caused: the cache would be forfeit, and thinking that was signed since would be refused.
import { isFields } from "../check.js";

/** It is kept under the key `pinfold`. */
export type Stamp = { readonly requestedAt: number };

export function stampUnder(metadata: unknown): unknown {
  return isFields(metadata) ? metadata.pinfold : undefined;
}

/** A reply that has no stamp, such as one that the program wrote, counts as made at once after the one before it. */
export function timesOf(stamps: readonly unknown[], now: Stamp): number[] {
  const times: number[] = [];
  for (const stamp of stamps) {
    const time = isFields(stamp) && Number.isFinite(stamp.requestedAt) ? (stamp.requestedAt as number) : times.at(-1);
    if (time !== undefined) times.push(time);
  }
  return [...times, now.requestedAt];
}
