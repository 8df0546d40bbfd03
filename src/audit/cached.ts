// What the prompt cache still holds of each view, by the rules of src/cache.ts.
import { type Cache, keepsPrefix } from "../cache.js";
import type { Entry } from "./shown.js";

function turnsAfter(entries: readonly Entry[], from: number): number {
  const isModels = (at: number): boolean => entries[at]!.message.role === "assistant";
  let turns = 0;
  for (let at = from + 1; at < entries.length; at++) if (isModels(at) && !isModels(at - 1)) turns++;
  return turns;
}

/**
 * Gives a function to call with each view in turn, and the number of messages that it shares with the one before. It
 * answers how many of them are read from the cache, unless that has expired.
 */
export function cachedMessages(
  cache: Cache | false,
  opening: number,
): (view: readonly Entry[], shared: number) => number {
  /** Where earlier requests ended, which is where their markers left entries. */
  const ends: number[] = [];
  return (view, shared) => {
    const isRewritten = shared < (ends.at(-1) ?? 0);
    while (shared < (ends.at(-1) ?? 0)) ends.pop();
    const entry = ends.at(-1) ?? 0;
    ends.push(view.length);
    if (!isRewritten || !cache || cache.hits === "prefix") return shared;
    return Math.max(Math.min(shared, opening), keepsPrefix(cache, turnsAfter(view, entry)) ? entry : 0);
  };
}
