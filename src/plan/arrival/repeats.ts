// Finding the runs of a text's lines that the view already shows.
import { unnumbered } from "../../harness/line-numbers.js";
import type { Lines, Target } from "../view/entries.js";
import { isSampled } from "../view/shown-lines.js";
import type { View } from "../view.js";

export interface Repeat {
  /** Lines `from` up to but not including `to` of the new text, counted from 0. */
  readonly from: number;
  readonly to: number;
  readonly target: Target;
}

/** Shorter runs are not worth a pointer, nor the effort that a reader spends on following it. */
const MIN_LINES = 5;
/** A whole text is tried against the places of this many of its sampled lines. */
const WHOLE_TRIES = 8;

/** Fingerprints only suggest; this compares the lines themselves, splitting each text once and only if asked. */
function comparer(text: string): (line: number, target: Target, at: number) => boolean {
  let own: string[] | undefined;
  const split = new Map<Target, string[]>();
  return (line, target, at) => {
    own ??= text.split("\n");
    let theirs = split.get(target);
    if (!theirs) {
      theirs = target.text.split("\n");
      split.set(target, theirs);
    }
    return own[line] === theirs[at] || unnumbered(own, line) === unnumbered(theirs, at);
  };
}

export function sharesALine({ pointers }: View, { fingerprints }: Lines): boolean {
  for (let line = 0; line < fingerprints.length; line++) if (pointers.placeOf(fingerprints[line]!)) return true;
  return false;
}

/** The one run that covers all of lines `from` to `to`, if there is one. */
export function findWhole({ pointers }: View, { text, fingerprints }: Lines, from: number, to: number): Repeat[] {
  const same = comparer(text);
  for (let line = from, tries = 0; line < to && tries < WHOLE_TRIES && to - from >= MIN_LINES; line++) {
    if (!isSampled(fingerprints[line]!)) continue;
    const place = pointers.placeOf(fingerprints[line]!);
    if (!place) break;
    tries++;
    const { target } = place;
    const shift = place.line - line;
    let at = from;
    while (at < to && fingerprints[at] === target.fingerprints[at + shift]) at++;
    if (at < to) continue;
    if (shift === 0 && target.text === text) return [{ from, to, target }];
    for (at = from; at < to && same(at, target, at + shift); ) at++;
    if (at === to) return [{ from, to, target }];
  }
  return [];
}

/** Every run within lines `from` to `to`, in order. */
export function findRuns({ pointers }: View, { text, fingerprints }: Lines, from: number, to: number): Repeat[] {
  const same = comparer(text);
  const repeats: Repeat[] = [];
  for (let line = from, earliest = from; line < to; line++) {
    const place = pointers.placeOf(fingerprints[line]!);
    if (!place) continue;
    const { target } = place;
    const shift = place.line - line;
    const theirs = target.fingerprints;
    let likelyEnd = line;
    let likelyFirst = line;
    while (likelyEnd < to && fingerprints[likelyEnd] === theirs[likelyEnd + shift]) likelyEnd++;
    while (likelyFirst > earliest && fingerprints[likelyFirst - 1] === theirs[likelyFirst - 1 + shift]) likelyFirst--;
    if (likelyEnd - likelyFirst < MIN_LINES) continue;
    let end = line;
    let first = line;
    while (end < to && same(end, target, end + shift)) end++;
    while (end > line && first > earliest && same(first - 1, target, first - 1 + shift)) first--;
    if (end - first >= MIN_LINES) repeats.push({ from: first, to: end, target });
    earliest = end - first >= MIN_LINES ? end : likelyEnd;
    line = earliest - 1;
  }
  return repeats;
}
