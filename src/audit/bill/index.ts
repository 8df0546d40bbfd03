// A recorded run's bill in dollars: as it was, under each preset, and by what it went on.

import { type Options, PRESETS, type Preset } from "../../options.js";
import { finished } from "../index.js";
import { promptOf, type Tokens } from "../logs/run.js";
import { sumOf, type Totals } from "../totals.js";
import { type Parts, splitBill } from "./parts.js";
import { checkPrices, dollarsOf, KINDS_OF_TOKEN, type PriceList, type Prices } from "./prices.js";
import { type PricedRequest, priceRequests } from "./requests.js";
import { type BilledRun, type Review, reviewInSteps } from "./review.js";
import { type Savings, savingsOf } from "./savings.js";
import { type ToolsBill, toolsBillOf } from "./tools.js";
import { chargeViews, openingOf, type ViewCharge } from "./views.js";

export { type BilledRun, type PriceList, type Prices, type Review, reviewInSteps };

export interface PresetBill extends Pick<Totals, "edits" | "actions" | "failures"> {
  /** With the recalls and their tool. */
  readonly dollars: number;
  /** The requests that were added to get back what the view lacked: for an action, or as the run records. */
  readonly recalls: number;
}

/** Every figure is a sum, over the requests that have a price. What a preset hides is counted in all of them. */
export interface Bill {
  readonly requests: number;
  /** How many of them are estimated, because their run has no usage. */
  readonly estimated: number;
  readonly tokens: Tokens;
  readonly dollars: number;
  /** What the presets are compared with. It is `dollars`, unless the run went through pinfold: then it is an estimate. */
  readonly withoutPinfold: number;
  readonly presets: Readonly<Record<Preset, PresetBill>>;
  /** With `results`, the dollars of each tool's results, these add up to `dollars`. */
  readonly parts: Parts;
  readonly results: Readonly<Record<string, number>>;
  readonly savings: Savings;
  readonly tools: ToolsBill;
  /** The requests that are left out for want of a price, by model. */
  readonly unpriced: Readonly<Record<string, number>>;
}

function presetBill(review: Review, preset: Preset, requests: readonly PricedRequest[]): PresetBill {
  const { audits, charges, without, recallOutput, sentAs, addedTool } = review;
  const { series, edits, actions, failures } = audits[preset];
  const asked = charges.map(({ at }, index) => ({ at, usage: without[index]! }));
  const views: ViewCharge[] =
    preset === sentAs
      ? charges.map(({ usage }) => ({ view: usage, recall: undefined }))
      : chargeViews(asked, series, addedTool);
  const isRecorded = (index: number): boolean =>
    series[charges[index]!.at]!.tokensBefore === 0 && promptOf(views[index]!.view) > 0;
  const dollars = sumOf(requests, ({ index, rates }) => {
    const { view, recall = {} } = views[index]!;
    const asking = preset !== sentAs && isRecorded(index) ? recallOutput[index]! : 0;
    return dollarsOf(view, rates) + dollarsOf(recall, rates) + asking * rates.output;
  });
  const recalls = requests.filter(({ index }) => views[index]!.recall || isRecorded(index)).length;
  return { dollars, recalls, edits, actions, failures };
}

/** Prices a review. A request whose id is in `counted` was billed with another run; this one's are added to it. */
export function billOf(review: Review, prices: Prices | PriceList, counted = new Set<string>()): Bill {
  if (typeof prices !== "function") checkPrices(prices);
  const { priced, unpriced } = priceRequests(review, typeof prices === "function" ? prices : () => prices, counted);
  const tokens = KINDS_OF_TOKEN.map((kind) => [kind, sumOf(priced, ({ usage }) => usage[kind])]);
  const presets = PRESETS.map((preset) => [preset, presetBill(review, preset, priced)]);
  return {
    requests: priced.length,
    estimated: review.estimated ? priced.length : 0,
    tokens: Object.fromEntries(tokens),
    dollars: sumOf(priced, ({ usage, rates }) => dollarsOf(usage, rates)),
    withoutPinfold: sumOf(priced, ({ index, rates }) => dollarsOf(review.without[index]!, rates)),
    presets: Object.fromEntries(presets),
    ...splitBill(priced, review.results, openingOf(review.charges, review.audits.safe.series)),
    savings: savingsOf(priced),
    tools: toolsBillOf(review.tools, priced),
    unpriced: Object.fromEntries(unpriced),
  };
}

/**
 * What a recorded run cost, what it would have cost under each preset with its recalls charged, and where the money
 * went. It starts from the run's `usage`, and estimates that where there is none. No model runs.
 *
 * @example
 * const { dollars, presets } = bill(run, { input: 5, output: 25 }, { window: 200_000 });
 */
export function bill(run: BilledRun, prices: Prices | PriceList, options?: Options): Bill {
  if (typeof prices !== "function") checkPrices(prices);
  return billOf(finished(reviewInSteps(run, options)), prices);
}
