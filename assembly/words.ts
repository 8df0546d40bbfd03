// Which failure words stand at one place. src/scan/word-tables.ts builds these tables, and says what they hold.
import { TEXT } from "./memory";
import { FIRST_GLYPH } from "./portable/units";
import { ANY_CASE, LENGTH, RECORD_SIZE, RULES } from "./portable/word-record";

export const NIBBLES: usize = memory.data(5 * 16, 16);
export const CHAINS: usize = memory.data(1024, 16);
export const WORDS: usize = memory.data(256 * RECORD_SIZE, 16);

/** The first of the words that may begin at `at`, by a hash of a glyph or of four codes; 0 if none may. */
export function firstWordAt(at: i32): i32 {
  const four = load<u32>(TEXT + at);
  const key = select<u32>(four & 0xff, four | 0x20202020, (four & 0xff) >= u32(FIRST_GLYPH));
  return load<u8>(CHAINS + ((key * 0x9e3779b1) >>> 22));
}

export function wordField(word: i32, field: i32): i32 {
  return load<u8>(WORDS + word * RECORD_SIZE + field);
}

export function isWordAt(word: i32, at: i32): bool {
  let codes = v128.load(TEXT + at);
  if (wordField(word, RULES) & ANY_CASE) {
    const isUpper = i8x16.le_u(i8x16.sub(codes, i8x16.splat(65)), i8x16.splat(25));
    codes = v128.or(codes, v128.and(isUpper, i8x16.splat(32)));
  }
  return ctz(~i8x16.bitmask(i8x16.eq(codes, v128.load(WORDS + word * RECORD_SIZE)))) >= wordField(word, LENGTH);
}
