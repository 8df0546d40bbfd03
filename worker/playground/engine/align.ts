// Which lines of a view stand for which of the truth. A view may respell a line, leave some out or rewrite them all, so
// lines are matched by their letters and digits, and a marker's line numbers are believed only where the text agrees.
import { MARKER_START } from "../../../src/text/markers.js";
import { rangeOf } from "./markers.js";

/** Lines `from` up to but not including `to`, counted from 0. */
export type Span = readonly [from: number, to: number];

/** In a `paired` stretch, each line of the view stands for the line of the truth at the same place. */
export interface Stretch {
  readonly truth: Span;
  readonly view: Span;
  readonly paired: boolean;
}

/** A line is looked up by this many of its last letters, since packing takes from its start: a path, a number. */
const KEY_LENGTH = 24;
const COMPARED_LENGTH = 400;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal escape begins with one
const NO_LETTER = /\x1b\[[\d;?]*[a-z]|[^\p{L}\p{N}]/giu;
/** A path and a line number, or the number alone. */
const PLACE = /^\s*(?:\S{1,300}?[:-])?\d+[:\t→-]/;

const lettersOf = (line: string): string => line.slice(-COMPARED_LENGTH).replace(NO_LETTER, "");
export const isMarker = (line: string): boolean => line.startsWith(MARKER_START) && line.endsWith("]");

function standsFor(shown: string | undefined, line: string | undefined): boolean {
  if (shown === undefined || line === undefined) return false;
  if (shown === line) return true;
  const letters = lettersOf(shown);
  return letters ? lettersOf(line).endsWith(letters.slice(-2 * KEY_LENGTH)) : !lettersOf(line);
}

/** For each line of the view's span, the one line of the truth's that ends alike, if there is just one. */
function twinsOf(truth: readonly string[], view: readonly string[], within: Stretch): (number | undefined)[] {
  const keyOf = (line: string): string => lettersOf(line.replace(PLACE, "")).slice(-KEY_LENGTH);
  const keys = view.slice(...within.view).map(keyOf);
  const places = new Map(keys.map((key): [string, number[]] => [key, []]));
  for (let at = within.truth[0]; at < within.truth[1]; at++) places.get(keyOf(truth[at]!))?.push(at);
  return keys.map((key) => (key && places.get(key)!.length === 1 ? places.get(key)![0] : undefined));
}

function matchLines(truth: readonly string[], view: readonly string[], within: Stretch): Stretch[] {
  const [[firstTruth, truthEnd], [firstView, viewEnd]] = [within.truth, within.view];
  // A line that was only a stamp is blank now, and one that was too long has a marker in it.
  const isPair = (shown: string, at: number): boolean =>
    standsFor(shown, truth[firstTruth + at]) || !shown.trim() || (shown.includes(MARKER_START) && !isMarker(shown));
  if (truthEnd - firstTruth === viewEnd - firstView && view.slice(firstView, viewEnd).every(isPair)) {
    return [{ ...within, paired: true }];
  }

  const stretches: Stretch[] = [];
  let [t, v] = [firstTruth, firstView];
  /** Pairs the lines that agree before and after these two places, and leaves what lies before them unpaired. */
  function pairAround(atTruth: number, atView: number): void {
    let [back, on] = [0, 0];
    const agree = (by: number): boolean => standsFor(view[atView + by], truth[atTruth + by]);
    while (back < Math.min(atTruth - t, atView - v) && agree(-back - 1)) back++;
    while (on < Math.min(truthEnd - atTruth, viewEnd - atView) && agree(on)) on++;
    stretches.push({ truth: [t, atTruth - back], view: [v, atView - back], paired: false });
    [t, v] = [atTruth + on, atView + on];
    stretches.push({ truth: [atTruth - back, t], view: [atView - back, v], paired: true });
  }

  pairAround(t, v);
  for (const [at, twin] of twinsOf(truth, view, within).entries()) {
    const isNew = twin !== undefined && twin >= t && firstView + at >= v;
    if (isNew && standsFor(view[firstView + at], truth[twin])) pairAround(twin, firstView + at);
  }
  pairAround(truthEnd, viewEnd);
  return stretches;
}

export function align(truth: readonly string[], view: readonly string[]): Stretch[] {
  const stretches: Stretch[][] = [];
  let [t, v] = [0, 0];
  const matchUpTo = (truthEnd: number, viewEnd: number) =>
    matchLines(truth, view, { truth: [t, truthEnd], view: [v, viewEnd], paired: false });

  for (const [at, line] of view.entries()) {
    const [first = 0, last = 0] = (line !== truth[t + at - v] && rangeOf(line)) || [];
    if (first <= t || last < first || last > truth.length) continue;
    const agrees =
      (first === t + 1 && at === v) ||
      standsFor(view[at - 1], truth[first - 2]) ||
      standsFor(view[at + 1], truth[last]);
    if (!agrees) continue;
    stretches.push(matchUpTo(first - 1, at), [{ truth: [first - 1, last], view: [at, at + 1], paired: false }]);
    [t, v] = [last, at + 1];
  }
  stretches.push(matchUpTo(truth.length, view.length));
  return stretches.flat().filter(({ truth, view }) => truth[0] < truth[1] || view[0] < view[1]);
}

/** From a cut's own record: for each line of the view, the number of the line that it shows, or 0. */
export function alignByNumbers(numbers: readonly number[], truthLines: number, viewLines: number): Stretch[] {
  const stretches: Stretch[] = [];
  let [t, v] = [0, 0];
  for (const [at, number] of numbers.slice(0, viewLines).entries()) {
    if (number <= t || number > truthLines) continue;
    if (number > t + 1 || at > v) stretches.push({ truth: [t, number - 1], view: [v, at], paired: false });
    const last = stretches.at(-1)?.paired ? stretches.pop() : undefined;
    stretches.push({
      truth: [last?.truth[0] ?? number - 1, number],
      view: [last?.view[0] ?? at, at + 1],
      paired: true,
    });
    [t, v] = [number, at + 1];
  }
  if (t < truthLines || v < viewLines) stretches.push({ truth: [t, truthLines], view: [v, viewLines], paired: false });
  return stretches;
}
