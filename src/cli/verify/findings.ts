// What the trials come to. A model does not always agree with itself, so the view is judged beside that.
import { sumOf } from "../../audit/totals.js";
import { hidesText } from "../../ledger/cuts.js";
import type { Change } from "../../report.js";
import { isSame, type NextAction, type Trial } from "./trial.js";

type Interval = readonly [low: number, high: number];

/** Of a 95% interval, in standard errors. */
const Z = 1.96;
/** An interval that ends above this rules out a loss that matters. */
const SMALL_LOSS = -0.1;

export interface Disagreement {
  readonly run: string;
  readonly step: number;
  readonly truth: readonly [NextAction, NextAction];
  readonly view: NextAction;
  readonly recalls: number;
  /** The newest first. */
  readonly hidden: readonly Change[];
}

export interface Findings {
  readonly samples: number;
  /** How often the truth's two actions were the same, and how often the view's was one of theirs. `null` with no sample. */
  readonly agreement: { readonly truth: number | null; readonly view: number | null };
  /** `difference` is the view's less the truth's. */
  readonly intervals: Readonly<Record<"truth" | "view" | "difference", Interval>>;
  readonly verdict: "worse" | "no worse" | "too few" | "too random";
  readonly recalls: number;
  /** The samples at which the view's action differs from either of the truth's. */
  readonly disagreements: readonly Disagreement[];
}

const meanOf = (values: readonly number[]): number => sumOf(values, (value) => value) / values.length;

/** Wilson's, which holds near 0 and 1 too. */
function shareInterval(scores: readonly number[]): Interval {
  const { length } = scores;
  if (length === 0) return [0, 1];
  const share = meanOf(scores);
  const middle = (share * length + Z ** 2 / 2) / (length + Z ** 2);
  const half = (Z * Math.sqrt(length * share * (1 - share) + Z ** 2 / 4)) / (length + Z ** 2);
  return [Math.max(0, Math.min(share, middle - half)), Math.min(1, Math.max(share, middle + half))];
}

/** One made-up sample at each extreme keeps a few equal samples from looking certain. */
function differenceInterval(differences: readonly number[]): Interval {
  const all = [...differences, -1, 1];
  const mean = meanOf(all);
  const half = Z * Math.sqrt(sumOf(all, (value) => (value - mean) ** 2) / (all.length - 1) / all.length);
  return [Math.max(-1, mean - half), Math.min(1, mean + half)];
}

export function findingsOf(trials: readonly Trial[]): Findings {
  const truth = trials.map((trial) => Number(isSame(...trial.truth)));
  // Each comparison with one of the truth's actions has the same chance as theirs with each other, if the view does no harm.
  const view = trials.map((trial) => meanOf(trial.truth.map((action) => Number(isSame(action, trial.view)))));
  const difference = differenceInterval(view.map((score, at) => score - truth[at]!));
  const intervals = { truth: shareInterval(truth), view: shareInterval(view), difference };
  // Where the truth seldom agrees with itself, even a view that never does would be only a little behind.
  const isRandom = intervals.truth[1] < -2 * SMALL_LOSS;
  const hasSamples = trials.length > 0;
  return {
    samples: trials.length,
    agreement: { truth: hasSamples ? meanOf(truth) : null, view: hasSamples ? meanOf(view) : null },
    intervals,
    verdict:
      difference[1] < 0 ? "worse" : isRandom ? "too random" : difference[0] > SMALL_LOSS ? "no worse" : "too few",
    recalls: sumOf(trials, ({ recalls }) => recalls),
    disagreements: trials
      .filter((_, at) => view[at]! < 1)
      .map(({ sample: { arms, step, report }, ...trial }) => ({
        run: arms.name,
        step,
        ...trial,
        hidden: report.changes.filter(hidesText).reverse(),
      }))
      .sort((a, b) => a.run.localeCompare(b.run) || a.step - b.step),
  };
}
