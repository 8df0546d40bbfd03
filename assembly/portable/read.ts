// Small steps through the open text. Beyond both of its ends stand line feeds.
import { codeAt, startOf } from "#kernels";
import { isDigit, isLetter } from "./units.ts";

/** The offset of a line's line feed. */
export function endOf(line: i32): i32 {
  return startOf(line + 1) - 1;
}

export function standsAt(word: string, at: i32): bool {
  for (let place = 0, length = word.length; place < length; place++)
    if (codeAt(at + place) !== word.charCodeAt(place)) return false;
  return true;
}

export function isExactly(word: string, from: i32, to: i32): bool {
  return to - from === word.length && standsAt(word, from);
}

export function pastDigits(from: i32): i32 {
  let at = from;
  while (isDigit(codeAt(at))) at++;
  return at;
}

export function startOfDigits(end: i32): i32 {
  let at = end;
  while (isDigit(codeAt(at - 1))) at--;
  return at;
}

export function pastLetters(from: i32): i32 {
  let at = from;
  while (isLetter(codeAt(at))) at++;
  return at;
}

export function startOfLetters(end: i32): i32 {
  let at = end;
  while (isLetter(codeAt(at - 1))) at--;
  return at;
}
