// A test that passed, whatever its name says.
import { codeAt } from "#kernels";
import { isExactly, pastLetters, standsAt, startOfLetters } from "../read.ts";
import { DASH, DOT, EQUALS, FIRST_GLYPH, FIRST_TICK, greater, isLetter, OPEN_BRACKET, SPACE } from "../units.ts";
import { pastEscapes } from "./terminal.ts";

/** A verdict stands within this many units of the start or the end of its line. */
const REACH: i32 = 32;

function isCapitalVerdict(from: i32, to: i32): bool {
  return isExactly("PASSED", from, to) || isExactly("SKIPPED", from, to);
}

/** `✓ adds`, `ok 3`, `--- PASS: TestAdd`, `[       OK ]`, `=== RUN`. */
export function beginsAsPassing(ink: i32, to: i32): bool {
  const first = codeAt(ink);
  if (first >= FIRST_TICK && first < FIRST_GLYPH) return true;
  if (first === 111 && standsAt("ok", ink) && codeAt(ink + 2) <= SPACE) return true;
  let at = ink;
  if (first === DASH || first === EQUALS || first === OPEN_BRACKET) {
    while (at < ink + REACH && (codeAt(at) === first || codeAt(at) === SPACE)) at = pastEscapes(at + 1, to);
  }
  if (codeAt(at) < 67 || codeAt(at) > 83) return false;
  const end = pastLetters(at);
  if (first === EQUALS) return isExactly("RUN", at, end) || isExactly("CONT", at, end) || isExactly("PAUSE", at, end);
  if (isExactly("PASS", at, end) || isExactly("OK", at, end) || isExactly("SKIP", at, end)) return true;
  return isCapitalVerdict(at, end) || isExactly("RUN", at, end);
}

/**
 * `test add ... ok`, `test_add PASSED [ 10%]`, `add   Passed  0.1 sec`. The piece is free of escapes, and `coloured`
 * says that one stands before it, which sets a verdict off as well as dots or spaces do.
 */
export function endsAsPassing(from: i32, to: i32, coloured: bool): bool {
  const least = greater(from, to - REACH);
  let end = to;
  let start = to;
  for (let words = 0; words < 2; words++) {
    end = start;
    while (end > least && !isLetter(codeAt(end - 1))) end--;
    if (end === least) return false;
    start = greater(from, startOfLetters(end));
    if (!isExactly("sec", start, end) && !isExactly("seconds", start, end)) break;
  }
  const first = codeAt(start) | 32;
  // o, p and s
  if (first !== 111 && first !== 112 && first !== 115) return false;
  const before = codeAt(start - 1);
  const setOff = coloured && start === from;
  if (isCapitalVerdict(start, end)) return setOff || before === SPACE;
  const isOk = isExactly("ok", start, end) || isExactly("OK", start, end) || isExactly("PASS", start, end);
  if (!isOk && !isExactly("passed", start, end) && !isExactly("Passed", start, end)) return false;
  if (setOff || before === DOT) return setOff ? isOk : codeAt(start - 2) === DOT;
  return standsAt("  ", start - 2) || standsAt(".. ", start - 3) || standsAt("' ", start - 2);
}
