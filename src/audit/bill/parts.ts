// Where the money goes. A token costs its part of the prompt a write when it is new, and a read in each later request.
import { isExpired } from "../../cache.js";
import { promptOf } from "../logs/run.js";
import { dollarsOf } from "./prices.js";
import type { PricedRequest } from "./requests.js";
import type { Review } from "./review.js";

export interface Parts {
  /** The system text, the tools and the first messages, in every request. */
  readonly opening: number;
  /** What the model wrote, reasoning included. */
  readonly output: number;
  /** What it cost extra to write the cache again after it had expired. */
  readonly pauses: number;
  /** The same where there was no such pause: the client changed the prompt, or the provider missed. */
  readonly cacheMisses: number;
  /** All later input but tools' results: the user's words, and the model's own turns as they are sent back. */
  readonly conversation: number;
}

export function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

/** The parts and the dollars of each tool's results add up to the bill. */
export function splitBill(
  requests: readonly PricedRequest[],
  results: Review["results"],
  openingTokens: number,
): { parts: Parts; results: Record<string, number> } {
  const parts = { opening: 0, output: 0, pauses: 0, cacheMisses: 0, conversation: 0 };
  const dollars = new Map<string, number>();
  const held = new Map<string, number>();
  let heldTokens = 0;
  let arrived = 1;
  for (const { usage, index, step, rates, caches, uses, repeated, pause } of requests) {
    const added = results.slice(arrived, step + 1).flat();
    arrived = step + 1;
    let addedTokens = 0;
    for (const { tool, tokens } of added) {
      addTo(held, tool, tokens);
      addedTokens += tokens;
    }
    heldTokens += addedTokens;

    const size = promptOf(usage);
    const fresh = size - usage.cacheRead;
    const usualRate = uses === "none" ? rates.input : rates.cacheRead;
    /** What each token that was not read from the cache cost beyond that. */
    const premium = fresh && (dollarsOf({ ...usage, output: 0 }, rates) - usualRate * size) / fresh;
    const lost = Math.max(0, repeated - usage.cacheRead);
    parts[uses !== "none" && isExpired(caches[uses], pause) ? "pauses" : "cacheMisses"] += lost * premium;
    parts.output += usage.output * rates.output;

    // Results are estimated, so they are scaled down where they would come to more than was charged.
    const opening = Math.min(size, openingTokens);
    const newOpening = index === 0 ? Math.min(opening, fresh) : 0;
    const [later, newLater] = [size - opening, fresh - lost - newOpening];
    const [inResults, newResults] = [Math.min(later, heldTokens), Math.min(newLater, addedTokens)];
    parts.opening += opening * usualRate + newOpening * premium;
    parts.conversation += (later - inResults) * usualRate + (newLater - newResults) * premium;
    for (const [tool, tokens] of held) addTo(dollars, tool, tokens && (tokens / heldTokens) * inResults * usualRate);
    for (const { tool, tokens } of added) addTo(dollars, tool, tokens && (tokens / addedTokens) * newResults * premium);
  }
  return { parts, results: Object.fromEntries(dollars) };
}
