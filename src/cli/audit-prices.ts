// Prices, from `--price` or else from the table that @pydantic/genai-prices bundles. Nothing is fetched.
import { calcPrice, type ModelPrice, TieredPrices } from "@pydantic/genai-prices";
import type { PriceList, Prices } from "../audit/bill/index.js";
import { promptOf } from "../audit/logs/run.js";
import { PinfoldError } from "../errors.js";

const PRICE_FORM = "[MODEL=]INPUT,OUTPUT[,READ[,WRITE[,HOUR]]]";
export const PRICE_FLAG = { value: "PRICES", repeats: true, help: `${PRICE_FORM}, in dollars for a million tokens` };

/** The table's prices change by the date, and some by the time of day, but never within one of these. */
const PRICE_PERIOD_MS = 30 * 60_000;

/** Past 272,000 tokens of prompt, OpenAI charges twice as much for all input, and half as much again for output. */
function openAiPrices(input: number, output: number, read: number, write: number): ModelPrice {
  const tiered = (base: number, times: number) =>
    new TieredPrices({ base, tiers: [{ start: 272_000, price: base * times }] });
  return {
    input_mtok: tiered(input, 2),
    output_mtok: tiered(output, 1.5),
    cache_read_mtok: tiered(read, 2),
    cache_write_mtok: tiered(write, 2),
  };
}

function claudePrices(input: number, output: number, read: number): ModelPrice {
  return { input_mtok: input, output_mtok: output, cache_read_mtok: read, cache_write_mtok: 1.25 * input };
}

/** Models that the table lacks. Claude's prices are those that Claude Code 2.1 reports; OpenAI's are on its models' pages. */
const NEWER: Readonly<Record<string, ModelPrice>> = {
  "claude-opus-5-6": claudePrices(4, 20, 0.2),
  "claude-sonnet-5-6": claudePrices(2, 10, 0.1),
  "claude-fable-5-2": claudePrices(8, 40, 0.2),
  "gpt-6-2-sol": openAiPrices(2, 10, 0.1, 2.5),
  "gpt-6-2-astra": openAiPrices(8, 40, 0.4, 10),
  "gpt-6-3-astra": openAiPrices(8, 40, 0.4, 10),
};

/** A gateway's prefix, a date, Bedrock's version and Claude Code's `[1m]` name no other model. */
function newerPrices(model: string): ModelPrice | undefined {
  const name = /(?:claude|gpt)-.*?(?=(?:[-@]20[\d-]{6,8})?(?:-v\d(?::\d)?)?(?:\[1m\])?$)/.exec(model.toLowerCase());
  return name ? NEWER[name[0].replaceAll(".", "-")] : undefined;
}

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
    if (!found.has(key)) {
      found.set(key, calcPrice({}, model, { timestamp: new Date(time) })?.model_price ?? newerPrices(model));
    }
    const listed = found.get(key);
    return listed && pricesIn(listed, promptOf(usage));
  };
}
