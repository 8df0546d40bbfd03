// What portable/ may call. src/scan/js/kernels.ts has the twin of each. Offsets count from the start of the open text.

export { findEither, findLastReturn, findReturn, findWordEnd, pastBlanks, pastParameters } from "./controls";
export { hashCodes, hashLetters } from "./repeats";
export { candidate, SIFTED_AT_ONCE, sift } from "./sift";
export { codeAt, lineCount, startOf } from "./text";
export { weigh } from "./tokens";
export { firstWordAt, isWordAt, wordField } from "./words";
