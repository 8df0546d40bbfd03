import { Matrix, solve } from "ml-matrix";
import type { Example } from "./examples.js";

/** Newton's method doubles the correct digits in each. */
const ROUNDS = 12;
/** A pull toward 0, worth this many examples. It also settles a feature that never varies. */
const RIDGE = 30;

/** Logistic regression by Newton's method. The first feature is the constant. */
export function fit(examples: readonly Example[]): number[] {
  const rows = new Matrix(examples.map(({ features }) => [...features]));
  const means = rows.mean("column").with(0, 0);
  rows.subRowVector(means);
  const needed = Matrix.columnVector(examples.map(({ needed }) => Number(needed)));
  const weights = Matrix.zeros(means.length, 1);
  for (let round = 0; round < ROUNDS; round++) {
    const chances = rows.mmul(weights).neg().exp().add(1).pow(-1);
    const variances = Matrix.mul(chances, chances).neg().add(chances);
    const slope = rows.transposeMultiply(Matrix.sub(needed, chances)).sub(Matrix.mul(weights, RIDGE));
    const curve = rows.transposeMultiply(rows.clone().mulColumnVector(variances));
    weights.add(solve(curve.add(Matrix.eye(means.length, means.length, RIDGE)), slope));
  }
  const shift = weights.dot(Matrix.columnVector(means)) / rows.get(0, 0);
  return weights.to1DArray().with(0, weights.get(0, 0) - shift);
}

/** The chance that a needed part scores above one that was not needed; ties count half. */
export function areaUnderCurve(examples: readonly Example[], score: (features: readonly number[]) => number): number {
  const tallies = new Map<number, [unneeded: number, needed: number]>();
  for (const { features, needed } of examples) {
    const tally = tallies.get(score(features)) ?? [0, 0];
    tally[needed ? 1 : 0]++;
    tallies.set(score(features), tally);
  }
  let below = 0;
  let wins = 0;
  for (const [, [unneeded, needed]] of [...tallies].sort(([a], [b]) => a - b)) {
    wins += needed * (below + unneeded / 2);
    below += unneeded;
  }
  return wins / (below * (examples.length - below));
}
