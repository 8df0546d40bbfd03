// The estimator's model in its plainest form. Each character adds a weight, which depends on its class (vowel, digit,
// bracket, script) and on those of the three before it. So a word's start costs more than its middle, and base64 more
// than prose.

/** Weights are whole numbers of 1/64 token. */
export const ONE_TOKEN = 64;
export const CLASS_COUNT = 16;
/** A gram is the classes of four units in a row, one hex digit each, the newest last. */
export const GRAM_LENGTH = 4;
export const GRAM_COUNT = CLASS_COUNT ** GRAM_LENGTH;

/** The class of each ASCII unit. */
export type Classes = Uint8Array;
/** One set of classes for each place in a gram, oldest first; bit c stands for class c. */
export type Pattern = readonly number[];

export interface Shape {
  readonly classes: Classes;
  readonly patterns: readonly Pattern[];
}

export interface Model extends Shape {
  readonly classWeights: readonly number[];
  readonly patternWeights: readonly number[];
  /** One for each of RANGES. */
  readonly scriptWeights: readonly number[];
}

export const classAt = (gram: number, place: number): number => (gram >> (4 * (GRAM_LENGTH - 1 - place))) & 15;
export const has = (set: number, member: number): boolean => ((set >> member) & 1) === 1;
export const matches = (pattern: Pattern, gram: number): boolean =>
  pattern.every((set, place) => has(set, classAt(gram, place)));

/** A text starts as if after line breaks. */
export const firstGram = (classes: Classes): number => classes[10]! * 0x1111;
export const nextGram = (gram: number, classes: Classes, unit: number): number =>
  ((gram << 4) & 0xffff) | (unit < 128 ? classes[unit]! : 0);

/** What the last unit of each gram adds, before its script's weight. */
export function gramWeights({
  classWeights,
  patterns,
  patternWeights,
}: Pick<Model, "classWeights" | "patterns" | "patternWeights">): Float64Array {
  return Float64Array.from({ length: GRAM_COUNT }, (_, gram) =>
    patterns.reduce(
      (sum, pattern, i) => sum + (matches(pattern, gram) ? patternWeights[i]! : 0),
      classWeights[gram & 15]!,
    ),
  );
}
