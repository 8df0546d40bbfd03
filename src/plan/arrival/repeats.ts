// Finding the runs of a text's lines that the view already shows.
import type { Target } from "../view/entries.js";
import type { Lines } from "../view/lines.js";
import { isSampled } from "../view/shown-lines.js";
import type { View } from "../view.js";

export interface Repeat {
  /** Lines `from` up to but not including `to` of the new text, counted from 0. */
  readonly from: number;
  readonly to: number;
  readonly target: Target;
  /** What to add to the number of one of these lines to get that of its copy. */
  readonly shift: number;
}

/** Shorter runs are not worth a pointer, nor the effort that a reader spends on following it. */
const MIN_LINES = 5;
/** A whole text is tried against the places of this many of its sampled lines. */
const WHOLE_TRIES = 8;

/** Fingerprints only suggest; this compares the lines themselves. */
function isSame(own: Lines, line: number, theirs: Lines, at: number): boolean {
  // After a numbered read's last line end there is no line, and so no copy of an empty one.
  const isNoLine = theirs.numberPrefix !== undefined && theirs.at(at) === "";
  return isNoLine ? own.at(line) === "" : own.bare(line) === theirs.bare(at);
}

export function sharesALine({ pointers }: View, { fingerprints }: Lines): boolean {
  for (let line = 0; line < fingerprints.length; line++) if (pointers.placeOf(fingerprints[line]!)) return true;
  return false;
}

/** The one run that covers all of lines `from` to `to`, if there is one. */
export function findWhole({ pointers }: View, own: Lines, from: number, to: number): Repeat[] {
  const { fingerprints } = own;
  for (let line = from, tries = 0; line < to && tries < WHOLE_TRIES && to - from >= MIN_LINES; line++) {
    if (!isSampled(fingerprints[line]!)) continue;
    const place = pointers.placeOf(fingerprints[line]!);
    if (!place) break;
    tries++;
    const { target } = place;
    const shift = place.line - line;
    let at = from;
    while (at < to && fingerprints[at] === target.lines.fingerprints[at + shift]) at++;
    if (at < to) continue;
    if (own.between(from, to) === target.lines.between(from + shift, to + shift)) return [{ from, to, target, shift }];
    for (at = from; at < to && isSame(own, at, target.lines, at + shift); ) at++;
    if (at === to) return [{ from, to, target, shift }];
  }
  return [];
}

/** Every run within lines `from` to `to`, in order. */
export function findRuns({ pointers }: View, own: Lines, from: number, to: number): Repeat[] {
  const { fingerprints } = own;
  const repeats: Repeat[] = [];
  for (let line = from, earliest = from; line < to; line++) {
    const place = pointers.placeOf(fingerprints[line]!);
    if (!place) continue;
    const { target } = place;
    const shift = place.line - line;
    const theirs = target.lines.fingerprints;
    let likelyEnd = line;
    let likelyFirst = line;
    while (likelyEnd < to && fingerprints[likelyEnd] === theirs[likelyEnd + shift]) likelyEnd++;
    while (likelyFirst > earliest && fingerprints[likelyFirst - 1] === theirs[likelyFirst - 1 + shift]) likelyFirst--;
    if (likelyEnd - likelyFirst < MIN_LINES) continue;
    let end = line;
    let first = line;
    while (end < to && isSame(own, end, target.lines, end + shift)) end++;
    while (end > line && first > earliest && isSame(own, first - 1, target.lines, first - 1 + shift)) first--;
    if (end - first >= MIN_LINES) repeats.push({ from: first, to: end, target, shift });
    earliest = end - first >= MIN_LINES ? end : likelyEnd;
    line = earliest - 1;
  }
  return repeats;
}
