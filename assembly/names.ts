// Identifiers: words with a case change, an underscore or a digit inside, and file names. Simply: look at every word.
// Here vectors find the joints that only such words have, and the word around each joint is then read unit by unit.
import { TEXT } from "./memory";
import { DASH, DOT, isDigit, isLetter, isLower, UNDERSCORE } from "./portable/units";
import { lineCount, startOf } from "./text";

const SHORTEST = 4;
const LONGEST = 64;
const LONGEST_EXTENSION = 4;

function unitAt(at: usize): i32 {
  return load<u8>(at);
}

/** A bit for each of 16 offsets that holds the second unit of `aB`, `a1`, `a_b` or `a.b`. */
function joints(at: usize): i32 {
  const before = v128.load(at - 1);
  const own = v128.load(at);
  const after = v128.load(at + 1);
  const caseChange = v128.and(within(before, 97, 26), within(own, 65, 26));
  const numbered = v128.and(letters(before), within(own, 48, 10));
  const alnums = v128.and(
    v128.or(letters(before), within(before, 48, 10)),
    v128.or(letters(after), within(after, 48, 10)),
  );
  const joined = v128.and(alnums, i8x16.eq(own, i8x16.splat(i8(UNDERSCORE))));
  const dotted = v128.and(i8x16.eq(own, i8x16.splat(i8(DOT))), within(after, 97, 26));
  return i8x16.bitmask(v128.or(v128.or(caseChange, numbered), v128.or(joined, dotted)));
}

function within(codes: v128, first: i32, count: i32): v128 {
  return i8x16.lt_s(i8x16.add(codes, i8x16.splat(i8(128 - first))), i8x16.splat(i8(count - 128)));
}

function letters(codes: v128): v128 {
  return within(v128.or(codes, i8x16.splat(32)), 97, 26);
}

function isWord(code: i32): bool {
  return (i32(isLetter(code)) | i32(isDigit(code)) | i32(code === UNDERSCORE) | i32(code === DASH)) !== 0;
}

/** Where an ending such as `.ts` or `.test.ts` ends, if one begins at `at`; otherwise `at`. A call is none. */
function pastExtension(at: usize): usize {
  let end = at;
  for (let parts = 0; parts < 2 && unitAt(end) === DOT && isLower(unitAt(end + 1)); parts++) {
    const dot = end++;
    while (end <= dot + LONGEST_EXTENSION && isLower(unitAt(end))) end++;
  }
  const next = unitAt(end);
  const goesOn = next === DOT ? isWord(unitAt(end + 1)) : next === 40 || (next !== DASH && isWord(next));
  return goesOn ? at : end;
}

/** Lines searched in one call. An engine swaps in its optimised code only between calls. */
const SEARCHED_AT_ONCE = 1024;

/** Four numbers for each identifier: its hash, line, start and end. */
export function listNames(): i32[] {
  const names: i32[] = [];
  for (let from = 0; from < lineCount(); from += SEARCHED_AT_ONCE) {
    addNames(names, from, min(lineCount(), from + SEARCHED_AT_ONCE));
  }
  return names;
}

function addNames(names: i32[], from: i32, to: i32): void {
  const last = TEXT + startOf(to) - 1;
  let line = from;
  let read = TEXT + startOf(from);
  for (let at = read; at < last; ) {
    const found = joints(at);
    if (found === 0) {
      at += 16;
      continue;
    }
    const joint = at + ctz(found);
    at = joint + 1;
    if (joint >= last || (unitAt(joint) === DOT && pastExtension(joint) === joint)) continue;
    let start = joint;
    let stem = joint;
    while (start > read && isWord(unitAt(start - 1))) start--;
    while (isWord(unitAt(stem))) stem++;
    while (start < stem && (isDigit(unitAt(start)) || unitAt(start) === DASH)) start++;
    const fits = stem - start >= usize(SHORTEST) && stem - start <= usize(LONGEST);
    read = fits ? pastExtension(stem) : stem;
    at = read + 1;
    if (!fits) continue;
    let hash = 0;
    for (let unit = start; unit < read; unit++) hash = (hash ^ unitAt(unit)) * 0x01000193;
    while (TEXT + startOf(line + 1) <= start) line++;
    names.push(hash >>> 2);
    names.push(line);
    names.push(i32(start - TEXT));
    names.push(i32(read - TEXT));
  }
}
