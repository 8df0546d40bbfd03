// The twin of assembly/kernels.ts: what assembly/portable/ imports as "#kernels".
import { hashLettersOf } from "./repeats.js";
import { text } from "./text.js";
import { weigh as weighUnits } from "./tokens.js";

export { candidate, firstWordAt, isWordAt, SIFTED_AT_ONCE, sift, wordField } from "./sift.js";
export { codeAt, findEscape, findLastReturn, findReturn, lineCount, startOf } from "./text.js";

export const hashLetters = (from: number, to: number): number => hashLettersOf(text, from, to);
export const weigh = (from: number, to: number): number => weighUnits(text, from, to);
