// Improves one pattern, a class at a time, with every other weight refitted at each step.
import { addScaled, dot, normalMatrix, type Solver, solverOf, type Vector } from "./algebra.js";
import { CLASS_COUNT, classAt, GRAM_LENGTH, has, type Pattern } from "./model.js";
import { addGram, type Gram, RIDGE } from "./problem.js";
import { times } from "./random.js";

/** A step must cut the loss by this share. Smaller steps take most of the time and fit only noise. */
const LEAST_GAIN = 5e-5;
/** Room in a tally, which is reused between climbs: more than the classes and patterns together. */
const MOST_FEATURES = 64;

/** A column with its product with each gram's column, from which its product with any pattern is a short sum. */
export interface Feature {
  readonly column: Vector;
  readonly byGram: Vector;
}

/** What stays fixed while a pattern is climbed. */
export interface Basis {
  /** The other features, then the target. */
  readonly features: readonly Feature[];
  readonly solve: Solver;
  /** Those of the other features, when they alone are fitted to the target. */
  readonly weights: Vector;
  readonly loss: number;
}

export function featureOf(grams: readonly Gram[], samples: number, column: Vector): Feature {
  const byGram = new Float64Array(grams.length);
  for (const [g, { rows, values, ownValue }] of grams.entries()) {
    let sum = ownValue * (column[samples + g] ?? 0);
    for (let i = 0; i < rows.length; i++) sum += values[i]! * column[rows[i]!]!;
    byGram[g] = sum;
  }
  return { column, byGram };
}

const products = new WeakMap<Feature, WeakMap<Feature, number>>();

function product(a: Feature, b: Feature): number {
  const known = products.get(a) ?? new WeakMap<Feature, number>();
  if (!known.has(b)) products.set(a, known.set(b, dot(a.column, b.column)));
  return known.get(b)!;
}

export function basisOf(others: readonly Feature[], target: Feature): Basis {
  const solve = solverOf(normalMatrix(others, product, () => RIDGE));
  const withTarget = Float64Array.from(others, (feature) => product(feature, target));
  const weights = solve(withTarget);
  return { features: [...others, target], solve, weights, loss: product(target, target) - dot(withTarget, weights) };
}

/** Returns a function that climbs from a pattern to the nearest one that no change of one class improves. */
export function climber(
  grams: readonly Gram[],
  rows: number,
): (basis: Basis, start: Pattern) => { pattern: Pattern; loss: number } {
  const slots = GRAM_LENGTH * CLASS_COUNT;
  const placeOf = (slot: number) => Math.floor(slot / CLASS_COUNT);
  const gramsIn = times(slots, (slot) =>
    [...grams.keys()].filter((g) => classAt(grams[g]!.gram, placeOf(slot)) === slot % CLASS_COUNT),
  );

  const codes = Uint16Array.from(grams, ({ gram }) => gram);
  const buffers = times(slots, () => new Float64Array(rows + MOST_FEATURES));

  return ({ features, solve, weights, loss }, start) => {
    const byGram = features.map((feature) => feature.byGram);
    const pattern = times(GRAM_LENGTH, () => 0);
    // A tally is a column's rows for the samples, its products with the features, and the square of its other rows.
    // `changes` has one for each class at each place: of the grams that have it there and match at the other three.
    const tally = new Float64Array(rows + features.length + 1);
    const last = tally.length - 1;
    const changes = buffers.map((buffer) => buffer.subarray(0, tally.length).fill(0));
    const signOf = (slot: number) => (has(pattern[placeOf(slot)]!, slot % CLASS_COUNT) ? -1 : 1);

    function flip(slot: number): void {
      const [place, sign] = [placeOf(slot), signOf(slot)];
      addScaled(tally, changes[slot]!, sign);
      for (const g of gramsIn[slot]!) {
        const code = codes[g]!;
        let missed = 0;
        for (let at = 0; at < GRAM_LENGTH; at++) {
          if (at !== place && !has(pattern[at]!, classAt(code, at))) missed |= 1 << at;
        }
        for (let at = 0; at < GRAM_LENGTH; at++) {
          if (at === place || (missed & ~(1 << at)) !== 0) continue;
          const change = changes[at * CLASS_COUNT + classAt(code, at)]!;
          const gram = grams[g]!;
          addGram(change, gram, sign);
          change[last]! += sign * gram.ownValue * gram.ownValue;
          for (let k = 0; k < byGram.length; k++) change[rows + k]! += sign * byGram[k]![g]!;
        }
      }
      pattern[place]! ^= 1 << (slot % CLASS_COUNT);
    }

    function lossWith(change: Vector, sign: number): number {
      let square = RIDGE + tally[last]! + sign * change[last]!;
      for (let i = 0; i < rows; i++) {
        const value = tally[i]! + sign * change[i]!;
        square += value * value;
      }
      const withFeatures = tally.slice(rows, last);
      addScaled(withFeatures, change.subarray(rows), sign);
      const withOthers = withFeatures.subarray(0, -1);
      const news = withFeatures.at(-1)! - dot(withOthers, weights);
      return loss - (news * news) / (square - dot(withOthers, solve(withOthers)));
    }

    for (let slot = 0; slot < slots; slot++) if (has(start[placeOf(slot)]!, slot % CLASS_COUNT)) flip(slot);
    for (let best = lossWith(tally, 0); ; ) {
      const losses = changes.map((change, slot) => lossWith(change, signOf(slot)));
      const least = Math.min(...losses);
      if (!(least < best * (1 - LEAST_GAIN))) return { pattern, loss: best };
      flip(losses.indexOf(least));
      best = least;
    }
  };
}
