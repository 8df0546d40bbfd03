/// <reference path="./types.d.ts" />
// Scanning sees one byte, a code, for each UTF-16 unit. ASCII is itself; src/scan/codes.ts deals out the rest.

export const TAB: i32 = 9;
export const LINE_FEED: i32 = 10;
export const RETURN: i32 = 13;
export const ESCAPE: i32 = 27;
export const SPACE: i32 = 32;
export const HASH: i32 = 35;
export const PERCENT: i32 = 37;
export const OPEN_PAREN: i32 = 40;
export const CLOSE_PAREN: i32 = 41;
export const STAR: i32 = 42;
export const PLUS: i32 = 43;
export const COMMA: i32 = 44;
export const DASH: i32 = 45;
export const DOT: i32 = 46;
export const SLASH: i32 = 47;
export const ZERO: i32 = 48;
export const COLON: i32 = 58;
export const SEMICOLON: i32 = 59;
export const EQUALS: i32 = 61;
export const OPEN_BRACKET: i32 = 91;
export const BACKSLASH: i32 = 92;
export const CLOSE_BRACKET: i32 = 93;
export const CARET: i32 = 94;
export const UNDERSCORE: i32 = 95;
export const BACKTICK: i32 = 96;
export const BAR: i32 = 124;

/** "│" and "─", with which trees are drawn. */
export const BOX_BAR: i32 = 0xde;
export const BOX_DASH: i32 = 0xdf;
export const BYTE_ORDER_MARK: i32 = 0xe7;
/** The codes of ✓, ✔ and √ run from here up to the first glyph. */
export const FIRST_TICK: i32 = 0xe8;
/** From here on, each is a glyph of a failure word. */
export const FIRST_GLYPH: i32 = 0xeb;
/** "→", which some harnesses put after a line's number. */
export const ARROW: i32 = 0xff;

/** The token estimate gives each unit a whole number, its weight. This much weight is a token. */
export const WEIGHT_OF_A_TOKEN: f64 = 64;

export function isDigit(code: i32): bool {
  return ((code - 48) & 0xffff) < 10;
}

export function isLower(code: i32): bool {
  return ((code - 97) & 0xffff) < 26;
}

export function isLetter(code: i32): bool {
  return isLower(code | 32);
}

export function lesser(a: i32, b: i32): i32 {
  return a < b ? a : b;
}

export function greater(a: i32, b: i32): i32 {
  return a > b ? a : b;
}
