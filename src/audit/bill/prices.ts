import { type Cache, cacheOf } from "../../cache.js";
import { rule, shape } from "../../check.js";
import type { Request } from "../../formats/read.js";
import type { Tokens, Usage } from "../logs/run.js";

/** Dollars for a million tokens. Those of the cache default to the model's usual multiples of `input`. */
export interface Prices {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number | undefined;
  readonly cacheWrite?: number | undefined;
  readonly cacheWriteHour?: number | undefined;
}

/** The prices for a request, which may depend on its model, its date and its size; `undefined` if they are unknown. */
export type PriceList = (usage: Usage) => Prices | undefined;

/** Dollars for one token of each kind. */
export type Rates = Tokens;

export const KINDS_OF_TOKEN = ["input", "cacheRead", "cacheWrite", "cacheWriteHour", "output"] as const;

export function checkPrices(prices: unknown): asserts prices is Prices {
  const price = rule("dollars for a million tokens", (value) => Number.isFinite(value) && Number(value) >= 0);
  shape(Object.fromEntries(KINDS_OF_TOKEN.map((kind) => [kind, price])), ["input", "output"])(prices, "prices");
}

/** A model's usual cache, and the one that lasts an hour. They differ only for Claude. */
export function cachesOf({ model, provider }: Pick<Request, "model" | "provider">): { usual: Cache; hour: Cache } {
  return {
    usual: cacheOf({ model, provider, cacheAsked: "5m" }),
    hour: cacheOf({ model, provider, cacheAsked: "1h" }),
  };
}

export function ratesOf(prices: Prices, { usual, hour }: ReturnType<typeof cachesOf>): Rates {
  const { input, output, cacheRead = input * usual.read, cacheWrite = input * usual.write } = prices;
  const { cacheWriteHour = input * hour.write } = prices;
  return {
    input: input / 1e6,
    cacheRead: cacheRead / 1e6,
    cacheWrite: cacheWrite / 1e6,
    cacheWriteHour: cacheWriteHour / 1e6,
    output: output / 1e6,
  };
}

export function dollarsOf(tokens: Partial<Tokens>, rates: Rates): number {
  return KINDS_OF_TOKEN.reduce((dollars, kind) => dollars + (tokens[kind] ?? 0) * rates[kind], 0);
}
