// Where one of many words may begin, by its first three codes. The caller compares the words at those few places.
import { codeAt, lineCount } from "#kernels";
import { endOf } from "./read.ts";
import { isDigit, isLetter } from "./units.ts";

/**
 * For each first code, `allowed` has two numbers: a bit for each second code, and one for each third, by their low five
 * bits. A place in the middle of an ASCII word is not given.
 */
export function listStems(allowed: Int32Array): i32[] {
  const places: i32[] = [];
  let before = 0;
  for (let at = 0, end = endOf(lineCount() - 1); at < end; at++) {
    const code = codeAt(at);
    // Bits, since a branch at each word's start would be mispredicted.
    const inWord = (isDigit(code) ? 1 : 0) | (isLetter(code) ? 1 : 0);
    const fits = (allowed[2 * code]! >> codeAt(at + 1)) & (allowed[2 * code + 1]! >> codeAt(at + 2));
    if (fits & ~(inWord & before) & 1) places.push(at);
    before = inWord;
  }
  return places;
}
