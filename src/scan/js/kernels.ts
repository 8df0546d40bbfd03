// The twin of assembly/kernels.ts: what assembly/portable/ imports as "#kernels".
import { hashLettersOf } from "./repeats.js";
import { codeAt, text } from "./text.js";
import { weigh as weighUnits } from "./tokens.js";

export { candidate, firstWordAt, isWordAt, SIFTED_AT_ONCE, sift, wordField } from "./sift.js";
export {
  codeAt,
  findEither,
  findLastReturn,
  findReturn,
  findWordEnd,
  lineCount,
  pastBlanks,
  pastParameters,
  startOf,
} from "./text.js";

export const hashLetters = (from: number, to: number): number => hashLettersOf(text, from, to);
export const weigh = (from: number, to: number): number => weighUnits(text, from, to);

export function hashCodes(from: number, to: number, seed: number): number {
  let mixed = seed;
  for (let at = from; at < to; at += 4) {
    let four = 0;
    for (let place = 0; place < 4 && at + place < to; place++) four |= codeAt(at + place) << (8 * place);
    mixed = Math.imul(mixed ^ four, 0x2c1b3c6d);
    mixed ^= mixed >>> 15;
  }
  return mixed;
}
