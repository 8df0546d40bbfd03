// Conversations that were compacted, beside those that were held out. Both sides are measured.
import { sumOf } from "../../audit/totals.js";
import type { Group } from "../record.js";
import { type Entry, groupBy } from "./entries.js";
import { seededRandom } from "./random.js";

/** With fewer in a group, one long conversation decides its mean. */
export const LEAST_CONVERSATIONS = 10;
/** One less than a multiple of 40, so that 2.5% of the draws and the observed one is a whole number. */
const DRAWS = 1999;

export interface Comparison {
  readonly conversations: Readonly<Record<Group, number>>;
  /** For each conversation; `null` for an empty group. */
  readonly mean: Readonly<Record<Group, number | null>>;
  /** The compacted mean over the held-out one, and its 95% interval. */
  readonly ratio: number | null;
  readonly interval: readonly [low: number, high: number] | null;
  readonly verdict: "too few" | "no difference shown" | "lower" | "higher";
}

/**
 * The factors that a permutation test does not reject. A few conversations cost a hundred times the rest and one group
 * is small, and on such figures a t-test claims a difference far too often; this test is exact whatever their shape.
 * Dealing the groups anew swaps some conversations, and the deal is as uneven as the real one at the factor that makes
 * the two swapped sums equal. So the interval is the middle 95% of those sums' ratios.
 */
function intervalOf(compacted: readonly number[], held: readonly number[]): [number, number] {
  const random = seededRandom();
  const all = [...held, ...compacted];
  const order = all.map((_, index) => index);
  const heldSum = sumOf(held, (value) => value);
  const ratios = Float64Array.from({ length: DRAWS }, () => {
    let [joined, left] = [0, heldSum];
    for (let place = 0; place < held.length; place++) {
      const other = place + Math.floor(random() * (all.length - place));
      const dealt = order[other]!;
      order[other] = order[place]!;
      order[place] = dealt;
      if (dealt < held.length) left -= all[dealt]!;
      else joined += all[dealt]!;
    }
    return left > 0 ? joined / left : joined > 0 ? Infinity : 1;
  }).sort();
  const tail = (DRAWS + 1) / 40;
  return [ratios[tail - 1]!, ratios[DRAWS - tail]!];
}

/** Sums of equal figures differ in their last digits. */
const ROUNDING = 1e-9;

export function compareGroups(compacted: readonly number[], holdout: readonly number[]): Comparison {
  const meanOf = (values: readonly number[]): number | null =>
    values.length > 0 ? sumOf(values, (value) => value) / values.length : null;
  const mean = { compacted: meanOf(compacted), holdout: meanOf(holdout) };
  const conversations = { compacted: compacted.length, holdout: holdout.length };
  if (Math.min(compacted.length, holdout.length) < LEAST_CONVERSATIONS || !mean.holdout) {
    return { conversations, mean, ratio: null, interval: null, verdict: "too few" };
  }
  const interval = intervalOf(compacted, holdout);
  const verdict = interval[1] < 1 - ROUNDING ? "lower" : interval[0] > 1 + ROUNDING ? "higher" : "no difference shown";
  return { conversations, mean, ratio: mean.compacted! / mean.holdout, interval, verdict };
}

export interface Holdout {
  /** Of the conversations that have a price for some request. */
  readonly dollars: Comparison;
  readonly requests: Comparison;
}

/** `null` if no conversation began under a holdout. */
export function holdoutOf(entries: readonly Entry[]): Holdout | null {
  const [compacted, held] = (["compacted", "holdout"] as const).map((group) => {
    const own = entries.filter(({ record }) => record["pinfold.group"] === group);
    return [...groupBy(own, ({ record }) => record["gen_ai.conversation.id"] ?? "").values()];
  });
  if (compacted!.length + held!.length === 0) return null;
  const dollars = (group: Entry[][]): number[] =>
    group.flatMap((own) => (own.some(({ rates }) => rates) ? sumOf(own, (entry) => entry.dollars) : []));
  const requests = (group: Entry[][]): number[] => group.map(({ length }) => length);
  return {
    dollars: compareGroups(dollars(compacted!), dollars(held!)),
    requests: compareGroups(requests(compacted!), requests(held!)),
  };
}
