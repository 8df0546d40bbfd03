// A run's bill, at the prices of the command's table or those that the user types.
import { billOf, type Review, reviewInSteps } from "../../../src/audit/bill/index.js";
import { priceList } from "../../../src/cli/audit-prices.js";
import type { Bill, Options, Prices, RecordedRun } from "../../../src/index.js";
import { inSlices, type Pause } from "./replay.js";

export interface Billed {
  readonly bill: Bill;
  /** The models that the table lacks. */
  readonly unknown: readonly string[];
}

/** The last one, so that a price can be typed without three replays for each digit. */
let reviewed: { run: RecordedRun; options: string; review: Review } | undefined;

export async function billRun(
  run: RecordedRun,
  options: Options,
  typed: Prices | undefined,
  pause: Pause,
): Promise<Billed> {
  const key = JSON.stringify(options);
  if (reviewed?.run !== run || reviewed.options !== key) {
    reviewed = { run, options: key, review: await inSlices(reviewInSteps(run, options), pause) };
  }
  const listed = priceList();
  const known = billOf(reviewed.review, listed);
  const bill = typed ? billOf(reviewed.review, (usage) => listed(usage) ?? typed) : known;
  return { bill, unknown: Object.keys(known.unpriced) };
}
