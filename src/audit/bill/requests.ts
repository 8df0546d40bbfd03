// A run's requests, each with its prices and what it could have read from the cache.
import type { Cache } from "../../cache.js";
import { providerOf } from "../../formats/models.js";
import { promptOf, type Usage } from "../logs/run.js";
import { cachesOf, checkPrices, type PriceList, type Rates, ratesOf } from "./prices.js";
import type { Review } from "./review.js";

export interface PricedRequest {
  readonly usage: Usage;
  /** Its index in the review's charges, and its step. */
  readonly index: number;
  readonly step: number;
  readonly rates: Rates;
  readonly caches: { readonly usual: Cache; readonly hour: Cache };
  /** Which of them the run was using. */
  readonly uses: "none" | "usual" | "hour";
  /** The tokens that the request before it sent too, and the milliseconds since then: 0 where they are unknown. */
  readonly repeated: number;
  readonly pause: number;
}

/** The model of a request whose log names none. */
export const NO_MODEL = "(no model named)";

export function priceRequests(
  review: Review,
  list: PriceList,
  counted: Set<string>,
): { priced: PricedRequest[]; unpriced: Map<string, number> } {
  const { charges, audits } = review;
  const priced: PricedRequest[] = [];
  const unpriced = new Map<string, number>();
  let uses: PricedRequest["uses"] = charges.some(({ usage }) => usage.input < promptOf(usage)) ? "usual" : "none";
  for (const [index, { usage, at }] of charges.entries()) {
    const { id, model = review.model, time } = usage;
    const before = charges[index - 1]?.usage;
    if (usage.cacheWrite + usage.cacheWriteHour > 0) uses = usage.cacheWriteHour > 0 ? "hour" : "usual";
    if (id !== undefined && counted.has(id)) continue;
    if (id !== undefined) counted.add(id);

    const prices = list({ ...usage, model });
    if (prices === undefined) {
      unpriced.set(model ?? NO_MODEL, (unpriced.get(model ?? NO_MODEL) ?? 0) + 1);
      continue;
    }
    checkPrices(prices);
    const caches = cachesOf({ model, provider: providerOf(model, review.provider) });
    priced.push({
      usage,
      index,
      step: audits.safe.series[at]!.step,
      rates: ratesOf(prices, caches),
      caches,
      uses,
      repeated: before ? Math.min(promptOf(before), promptOf(usage)) : 0,
      pause: time !== undefined && before?.time !== undefined ? time - before.time : 0,
    });
  }
  return { priced, unpriced };
}
