// The twin of assembly/names.ts.
import { DASH, DOT, isDigit, isLetter, isLower } from "../../../assembly/portable/units.ts";

const SHORTEST = 4;
const LONGEST = 64;
const LONGEST_EXTENSION = 4;
const JOINT = /[a-z][A-Z]|[A-Za-z]\d|[A-Za-z\d]_[A-Za-z\d]|.\.[a-z]/gs;

const unitAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : 0);
const isWord = (unit: number): boolean => isLetter(unit) || isDigit(unit) || unit === 95 || unit === DASH;

function pastExtension(text: string, at: number): number {
  let end = at;
  for (let parts = 0; parts < 2 && unitAt(text, end) === DOT && isLower(unitAt(text, end + 1)); parts++) {
    const dot = end++;
    while (end <= dot + LONGEST_EXTENSION && isLower(unitAt(text, end))) end++;
  }
  const next = unitAt(text, end);
  const goesOn = next === DOT ? isWord(unitAt(text, end + 1)) : next === 40 || (next !== DASH && isWord(next));
  return goesOn ? at : end;
}

/** It has 30 bits, which every engine keeps as a small integer. */
export function hashName(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/** Calls `found` with the start and the end of each identifier, in order. */
export function findNames(text: string, found: (start: number, end: number) => void): void {
  let read = 0;
  JOINT.lastIndex = 0;
  while (JOINT.test(text)) {
    // A match is two units or three, and its second is the joint.
    const middle = text.charCodeAt(JOINT.lastIndex - 2);
    const joint = JOINT.lastIndex - (middle === DOT || middle === 95 ? 2 : 1);
    JOINT.lastIndex = joint;
    if (middle === DOT && pastExtension(text, joint) === joint) continue;
    let start = joint;
    let stem = joint;
    while (start > read && isWord(unitAt(text, start - 1))) start--;
    while (isWord(unitAt(text, stem))) stem++;
    while (start < stem && (isDigit(text.charCodeAt(start)) || text.charCodeAt(start) === DASH)) start++;
    const fits = stem - start >= SHORTEST && stem - start <= LONGEST;
    read = fits ? pastExtension(text, stem) : stem;
    JOINT.lastIndex = read;
    if (fits) found(start, read);
  }
}
