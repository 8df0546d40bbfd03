// The search for the partition of ASCII into classes, with the patterns fixed.
import { addScaled, dot, normalMatrix, solverOf, type Vector } from "./algebra.js";
import { CLASS_COUNT, type Classes, GRAM_LENGTH, gramWeights, type Model, ONE_TOKEN } from "./model.js";
import { type Problem, RIDGE } from "./problem.js";
import { times } from "./random.js";

/** Where the search starts: classes 1 to 14. Control characters are class 15. */
const GROUPS = [
  "\n\r",
  " \t",
  "0123456789",
  "aeiou",
  "lnrst",
  "cdfghmpy",
  "bjkqvwxz",
  "ACDEILNOPRST",
  "BFGHJKMQUVWXYZ",
  "-=*#~",
  "._/",
  "([{<@$\\",
  ")]}>\"'`",
  ",:;!?%&+^|",
];
/** A move must cut the loss by this share, or rare characters would wander to wherever they fit a few samples. */
const LEAST_GAIN = 0.003;
const NON_ASCII = 128;
const PADDING = GRAM_LENGTH - 1;

export const firstClasses = (): Classes =>
  Uint8Array.from(
    times(128, (unit) => GROUPS.findIndex((group) => group.includes(String.fromCharCode(unit))) + 1 || 15),
  );

/** All texts end to end, each after its three line breaks, and where each ASCII unit stands. */
function layOut({ texts, starts }: Problem) {
  const joined = texts.map((text) => "\n".repeat(PADDING) + text).join("");
  const units = new Uint8Array(joined.length).map((_, i) => Math.min(joined.charCodeAt(i), NON_ASCII));
  const rowAt = new Int32Array(units.length).fill(-1);
  const startsAt = new Uint8Array(units.length);
  let end = 0;
  for (const [row, text] of texts.entries()) {
    end += PADDING + text.length;
    rowAt.fill(row, end - text.length, end);
    startsAt.set(starts[row]!, end - text.length);
  }
  const places = times(NON_ASCII + 1, (): number[] => []);
  for (let i = 0; i < units.length; i++) places[units[i]!]!.push(i);
  return { units, rowAt, startsAt, places };
}

/** Offers each character every class once. `columns` are the model's, and `residual` is its estimate less the target. */
export function searchClasses(problem: Problem, model: Model, columns: readonly Vector[], residual: Vector): Classes {
  const { units, rowAt, startsAt, places } = layOut(problem);
  const samples = problem.scales.length;
  const localProducts = columns.map((column) => dot(column.subarray(samples), residual.subarray(samples)));
  const weights = gramWeights(model);
  const classes = Uint8Array.of(...model.classes, 0);
  const solve = solverOf(normalMatrix(columns, dot, () => RIDGE));

  /** For each class, what the grams that hold `unit` would add to each row if it had that class, and their local loss. */
  function sumsByClass(unit: number): { sum: Vector; local: number }[] {
    const locals = new Float64Array(CLASS_COUNT);
    const sums = new Float64Array(problem.scales.length * CLASS_COUNT);
    let next = 0;
    for (const place of places[unit]!) {
      for (let i = Math.max(place, next); i < place + GRAM_LENGTH && i < units.length; i++) {
        const row = rowAt[i]!;
        if (row < 0) continue;
        let rest = 0;
        let own = 0;
        for (let j = i - PADDING; j <= i; j++) {
          rest = (rest << 4) | (units[j] === unit ? 0 : classes[units[j]!]!);
          own = (own << 4) | (units[j] === unit ? 1 : 0);
        }
        const pull = units[i] === NON_ASCII ? 0 : problem.pulls[row]!;
        for (let c = 1; c < CLASS_COUNT; c++) {
          const weight = weights[rest + own * c]!;
          const miss = weight - ONE_TOKEN * startsAt[i]!;
          sums[row * CLASS_COUNT + c]! += weight;
          locals[c]! += pull * miss * miss;
        }
      }
      next = place + GRAM_LENGTH;
    }
    return times(CLASS_COUNT, (c) => ({
      sum: problem.scales.map((scale, row) => scale * sums[row * CLASS_COUNT + c]!),
      local: locals[c]!,
    }));
  }

  /** The loss once the weights are refitted, taking the columns to be as they were before any move. */
  function lossOf(errors: Vector): number {
    const products = Float64Array.from(columns, (column, i) => dot(column, errors) + localProducts[i]!);
    return dot(errors, errors) - dot(products, solve(products));
  }

  let errors: Vector = residual.slice(0, samples);
  for (let unit = 0; unit < NON_ASCII; unit++) {
    const sums = sumsByClass(unit);
    const without = errors.slice();
    addScaled(without, sums[classes[unit]!]!.sum, -1);
    let toBeat = lossOf(errors) * (1 - LEAST_GAIN) + sums[classes[unit]!]!.local;
    for (let c = 1; c < CLASS_COUNT; c++) {
      const { sum: moved, local } = sums[c]!;
      addScaled(moved, without, 1);
      const loss = lossOf(moved) + local;
      if (loss < toBeat) [toBeat, errors, classes[unit]] = [loss, moved, c];
    }
  }
  return classes.slice(0, NON_ASCII);
}
