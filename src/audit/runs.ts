// All the runs of a file, audited and billed. `pinfold audit` and the playground both take their figures from here.
import type { Options, Preset } from "../options.js";
import { type Bill, billOf, type PriceList, type Review, reviewInSteps } from "./bill/index.js";
import type { Audit } from "./index.js";
import type { RecordedRun } from "./logs/index.js";

export interface ReviewedRun {
  readonly run: RecordedRun;
  readonly review: Review;
}

export interface BilledAudit extends Audit {
  readonly bill: Bill;
}

/** Replays each run under every preset, and yields the share that is done. A run without a request is left out. */
export function* reviewRuns(runs: readonly RecordedRun[], options: Options): Generator<number, ReviewedRun[]> {
  const reviewed: ReviewedRun[] = [];
  for (const [index, run] of runs.entries()) {
    const steps = reviewInSteps(run, options);
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield (index + step.value) / runs.length;
    if (step.value.charges.length > 0) reviewed.push({ run, review: step.value });
  }
  return reviewed;
}

/** Gives a function to call with each review in turn. A request that several of them record is billed with the first. */
export function auditor(prices: PriceList, preset: Preset = "balanced"): (review: Review) => BilledAudit {
  const counted = new Set<string>();
  return (review) => ({ ...review.audits[preset], bill: billOf(review, prices, counted) });
}
