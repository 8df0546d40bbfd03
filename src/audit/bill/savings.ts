// What another of Claude's caches would have saved, with no compactor.
import { isExpired } from "../../cache.js";
import { promptOf } from "../logs/run.js";
import { sumOf } from "../totals.js";
import { dollarsOf } from "./prices.js";
import type { PricedRequest } from "./requests.js";

/** Dollars, negative where the change would cost more. */
export interface Savings {
  /** Asking for the prompt cache, in the requests that did not. */
  readonly cache: number;
  /** The one-hour cache in place of the five-minute one, and the reverse. */
  readonly hourCache: number;
  readonly shortCache: number;
}

/** A pause that only one of the two caches outlasts changes what is read. Other requests read what they did. */
function savedBy({ usage, rates, caches, uses, repeated, pause }: PricedRequest, other: "usual" | "hour"): number {
  const [wasLost, isLost] = [uses === "none" || isExpired(caches[uses], pause), isExpired(caches[other], pause)];
  const cacheRead = wasLost === isLost ? usage.cacheRead : isLost ? 0 : Math.max(repeated, usage.cacheRead);
  const fresh = promptOf(usage) - cacheRead;
  const input = uses === "none" ? 0 : Math.min(usage.input, fresh);
  const written = { [other === "hour" ? "cacheWriteHour" : "cacheWrite"]: fresh - input };
  return dollarsOf(usage, rates) - dollarsOf({ input, cacheRead, ...written, output: usage.output }, rates);
}

export function savingsOf(requests: readonly PricedRequest[]): Savings {
  const withChoice = requests.filter(({ caches }) => caches.hour.lifetime !== caches.usual.lifetime);
  const change = (from: PricedRequest["uses"], to: "usual" | "hour"): number =>
    sumOf(withChoice, (request) => (request.uses === from ? savedBy(request, to) : 0));
  return { cache: change("none", "usual"), hourCache: change("usual", "hour"), shortCache: change("hour", "usual") };
}
