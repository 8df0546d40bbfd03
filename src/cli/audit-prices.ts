// Prices, from `--price` or else from the table that @pydantic/genai-prices bundles. Nothing is fetched.
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { PriceList, Prices } from "../audit/bill/index.js";
import { promptOf } from "../audit/logs/run.js";
import { PinfoldError } from "../errors.js";

export const PRICE_FORM = "[MODEL=]INPUT,OUTPUT[,READ[,WRITE[,HOUR]]]";

/** The table's prices change by the date, and some by the time of day, but never within one of these. */
const PRICE_PERIOD_MS = 30 * 60_000;

/** The model is empty where the flag names none. */
function readFlag(text: string): [model: string, prices: Prices] {
  const split = text.lastIndexOf("=");
  const amounts = text
    .slice(split + 1)
    .split(",")
    .map((amount) => amount.trim().replace(/^\$/, ""));
  if (amounts.length < 2 || amounts.length > 5 || !amounts.every((amount) => /^(?:\d+|\d*\.\d+)$/.test(amount))) {
    const cause = `expected ${PRICE_FORM} in dollars for a million tokens, as in 5,25; got ${JSON.stringify(text)}`;
    throw new PinfoldError("invalid_option", "--price", cause);
  }
  const [input, output, cacheRead, cacheWrite, cacheWriteHour] = amounts.map(Number);
  return [
    text.slice(0, Math.max(0, split)).trim(),
    { input: input!, output: output!, cacheRead, cacheWrite, cacheWriteHour },
  ];
}

/** A long prompt may put the whole request in a dearer tier. A cache for which no price is listed costs as input. */
function pricesIn(listed: ModelPrice, promptTokens: number): Prices | undefined {
  const priceOf = (key: string): number | undefined => {
    const price = listed[`${key}_mtok`];
    return typeof price === "object"
      ? (price.tiers.findLast(({ start }) => promptTokens > start)?.price ?? price.base)
      : price;
  };
  const [input, output] = [priceOf("input"), priceOf("output")];
  if (input === undefined || output === undefined) return undefined;
  const [cacheRead, cacheWrite] = [priceOf("cache_read") ?? input, priceOf("cache_write") ?? input];
  return { input, output, cacheRead, cacheWrite, cacheWriteHour: priceOf("cache_write_1h") };
}

/** A flag that names the model goes first, then one that names none, then the table as of the request's day. */
export function priceList(flags: readonly string[] = []): PriceList {
  const given = new Map(flags.map(readFlag));
  const found = new Map<string, ModelPrice | undefined>();
  return (usage) => {
    const { model = "", time = Date.now() } = usage;
    const flagged = given.get(model) ?? given.get("");
    if (flagged || !model) return flagged;
    const key = `${Math.floor(time / PRICE_PERIOD_MS)} ${model}`;
    if (!found.has(key)) found.set(key, calcPrice({}, model, { timestamp: new Date(time) })?.model_price);
    const listed = found.get(key);
    return listed && pricesIn(listed, promptOf(usage));
  };
}
