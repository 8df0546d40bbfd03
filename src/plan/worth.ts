// Whether a cut pays. It saves the hidden tokens in every request to come, and it risks a recall: one more request, and
// the recalled page from then on. Both are priced as folds are, in tokens at the input price.
import { costOf } from "../cache.js";
import type { ResultKind } from "../kinds/index.js";
import { pageTokensFor } from "../recall/answer.js";
import type { Plan } from "./plan.js";

/** About how many more requests read a result before a fold takes it, or the run ends. */
const LATER_READS = 30;
/** The call that a recall takes: 80 tokens, at the price of output. */
const RECALL_CALL = 400;
/** No result is whole past this share of the budget, so that a small window holds more than a few. */
const MOST_SHARE = 0.25;
/** In the smallest windows the share rises to the second figure, for results of up to the first: an ordinary file. */
const ORDINARY = { tokens: 5000, share: 0.6 };

/**
 * The size up to which a result stays whole. Hiding a share of it saves that share of its tokens, and risks that share
 * of its kind's chance of a recall. So the share cancels out, and a cut pays from one size on.
 */
export function wholeUpTo({ settings, view, budget }: Plan, { chanceOfRecall }: ResultKind): number {
  const { cache, caution } = settings;
  const perToken = costOf(cache, 1, 0) + LATER_READS * costOf(cache, 1, 1);
  const sent = view.total.tokens - view.newest.tokens;
  const recall = costOf(cache, sent, sent) + RECALL_CALL + perToken * pageTokensFor(undefined, 1);
  return Math.floor(chanceOfRecall * Math.min((caution * recall) / perToken, mostWhole(budget, caution)));
}

/** A preset that never cuts waits for the window to force it. */
export function mostWhole(budget: number, caution: number): number {
  return caution === Infinity
    ? caution
    : Math.max(MOST_SHARE * budget, Math.min(ORDINARY.share * budget, ORDINARY.tokens));
}
