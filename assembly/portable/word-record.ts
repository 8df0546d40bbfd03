/// <reference path="./types.d.ts" />
// The record of a failure word, which src/scan/word-tables.ts writes. It begins with the word's codes.

export const RECORD_SIZE: i32 = 32;
export const LENGTH: i32 = 24;
export const RULES: i32 = 25;
/** The next word of its chain, or 0. */
export const NEXT: i32 = 26;
/** The number of its flag's bit. */
export const FLAG: i32 = 27;

export const STARTS_WORD: i32 = 1;
export const ENDS_WORD: i32 = 2;
export const ANY_CASE: i32 = 4;
export const BEFORE_COUNT: i32 = 8;
