// The weights for given classes and patterns.
import { Matrix } from "ml-matrix";
import { addScaled, dot, normalMatrix, solverOf, type Vector } from "./algebra.js";
import { brokenLimit, type Limit } from "./limits.js";
import { CLASS_COUNT, type Model, matches, ONE_TOKEN, type Shape } from "./model.js";
import { columnOf, combine, type Gram, type Problem, RIDGE, targetOf } from "./problem.js";
import { times } from "./random.js";
import { RANGES } from "./ranges.js";
import { realTokens, spread } from "./samples.js";

const LEAST_PER_UNIT = 1;
const MOST_PER_UNIT = 255;
/** How hard a broken limit pulls. One that stays broken is added again. */
const LIMIT_PULL = 5e-6;
const MOST_LIMITS = 200;
/** How hard a script's weight is pulled to its prior. It decides only the ranges that the samples barely touch. */
const PRIOR_PULL = 2e-10;

/** What the characters of each range cost alone. Of a surrogate pair, each half is taken to be one token. */
const PRIORS = RANGES.map((first, i) => {
  const characters = times((RANGES[i + 1] ?? 0x10000) - first, (offset) => String.fromCharCode(first + offset));
  const taken = spread(
    characters.filter((character) => /\P{Cn}/u.test(character)),
    64,
  );
  return (ONE_TOKEN * taken.reduce((sum, character) => sum + realTokens(character), 0)) / taken.length;
});

export interface Fit {
  readonly model: Model;
  /** One column for each class, then one for all scripts together. */
  readonly baseColumns: readonly Vector[];
  readonly patternColumns: readonly Vector[];
  readonly residual: Vector;
}

/** Least squares in which some weights are settled and the others free. */
function equations(columns: readonly Vector[], target: Vector, firstScript: number) {
  const pull = (i: number) => (i < firstScript ? RIDGE : PRIOR_PULL);
  const normal = normalMatrix(columns, dot, pull);
  const right = Matrix.columnVector(
    columns.map((column, i) => dot(column, target) + pull(i) * (PRIORS[i - firstScript] ?? 0)),
  );
  return {
    /** The columns' indices, the one that moves the loss most first. */
    bySize: [...columns.keys()].sort((a, b) => normal.get(b, b) - normal.get(a, a)),
    addRow(row: Vector, value: number): void {
      const column = Matrix.columnVector(row);
      normal.add(column.mmulByTranspose().mul(LIMIT_PULL));
      right.add(column.mul(LIMIT_PULL * value));
    },
    solve(settled: ReadonlyMap<number, number>): number[] {
      const weights = columns.map((_, i) => settled.get(i) ?? 0);
      const free = [...columns.keys()].filter((i) => !settled.has(i));
      if (free.length === 0) return weights;
      const left = Matrix.sub(right, normal.mmul(Matrix.columnVector(weights)));
      const solved = solverOf(normal.selection(free, free))(Float64Array.from(free, (i) => left.get(i, 0)));
      for (const [k, i] of free.entries()) weights[i] = solved[k]!;
      return weights;
    },
  };
}

/** A limit as a row over the weights of classes, patterns and scripts. */
function rowOf({ grams, script }: Limit, { patterns }: Shape, length: number): Vector {
  const row = new Float64Array(length);
  for (const gram of grams) {
    row[gram & 15]! += 1 / grams.length;
    for (const [i, pattern] of patterns.entries())
      if (matches(pattern, gram)) row[CLASS_COUNT + i]! += 1 / grams.length;
  }
  if (script !== undefined) row[CLASS_COUNT + patterns.length + script] = 1;
  return row;
}

/** The best weights. `final` ones are whole numbers that keep the limits. */
export function fitWeights(problem: Problem, grams: readonly Gram[], shape: Shape, final = false): Fit {
  const classColumns = times(CLASS_COUNT, (c) => columnOf(problem, grams, (gram) => (gram & 15) === c));
  const patternColumns = shape.patterns.map((pattern) => columnOf(problem, grams, (gram) => matches(pattern, gram)));
  const columns = [...classColumns, ...patternColumns, ...problem.scripts];
  const firstScript = columns.length - RANGES.length;
  const system = equations(columns, targetOf(problem, grams), firstScript);
  const modelOf = (weights: number[]): Model => ({
    ...shape,
    classWeights: weights.slice(0, CLASS_COUNT),
    patternWeights: weights.slice(CLASS_COUNT, firstScript),
    scriptWeights: weights.slice(firstScript),
  });

  function solveInRange(settled: Map<number, number>): number[] {
    const weights = system.solve(settled);
    const out = weights.findIndex(
      (weight, i) => i >= firstScript && (weight < LEAST_PER_UNIT || weight > MOST_PER_UNIT),
    );
    return out < 0
      ? weights
      : solveInRange(settled.set(out, weights[out]! > MOST_PER_UNIT ? MOST_PER_UNIT : LEAST_PER_UNIT));
  }

  // Rounding all at once could be 3% out. Rounded one by one, commonest first, the rest make up for each.
  function rounded(): number[] {
    const settled = new Map<number, number>();
    for (const i of system.bySize) settled.set(i, Math.round(solveInRange(settled)[i]!));
    return system.solve(settled);
  }

  let weights = solveInRange(new Map());
  for (let tries = 0; final && tries < MOST_LIMITS; tries++) {
    weights = rounded();
    const limit = brokenLimit(modelOf(weights));
    if (!limit) break;
    system.addRow(rowOf(limit, shape, columns.length), limit.mean);
  }

  const model = modelOf(weights);
  const residual = combine(columns, weights);
  addScaled(residual, targetOf(problem, grams), -1);
  return {
    model,
    baseColumns: [...classColumns, combine(problem.scripts, model.scriptWeights)],
    patternColumns,
    residual,
  };
}
