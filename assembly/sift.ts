// Picks the offsets at which a failure word may begin, or a diagnostic's place may end (`2: `, `): `).
// The words are dealt into 8 buckets, and for each of a word's first five places a table says which buckets allow each
// low nibble there; a letter's two cases share that nibble.
import { SCRATCH, STAGE, splat, TEXT } from "./memory";
import { COLON, FIRST_GLYPH, SPACE } from "./portable/units";
import { firstWordAt, NIBBLES } from "./words";

export const SIFTED_AT_ONCE: i32 = 4096;

/**
 * Writes a bit to SCRATCH for each of `length` offsets, rounded up to 64: whether nothing can begin there. It is a loop
 * of its own, because one with no call in it keeps its tables in registers.
 */
function ruleOut(text: usize, length: i32): void {
  const nibble = splat(15);
  const lastPlain = splat(u8(FIRST_GLYPH - 1));
  const colon = splat(u8(COLON));
  const space = splat(u8(SPACE));
  const first = v128.load(NIBBLES);
  const second = v128.load(NIBBLES, 16);
  const third = v128.load(NIBBLES, 32);
  const fourth = v128.load(NIBBLES, 48);
  const fifth = v128.load(NIBBLES, 64);
  const end = text + ((length + 63) & ~63);
  for (let at = text, out = SCRATCH; at < end; at += 16, out += 2) {
    const codes = v128.load(at);
    const next = v128.load(at, 1);
    const after = v128.load(at, 2);
    let buckets = i8x16.swizzle(first, v128.and(codes, nibble));
    buckets = v128.and(buckets, i8x16.swizzle(second, v128.and(next, nibble)));
    buckets = v128.and(buckets, i8x16.swizzle(third, v128.and(after, nibble)));
    buckets = v128.and(buckets, i8x16.swizzle(fourth, v128.and(v128.load(at, 3), nibble)));
    buckets = v128.and(buckets, i8x16.swizzle(fifth, v128.and(v128.load(at, 4), nibble)));
    const place = v128.and(v128.and(i8x16.eq(next, colon), i8x16.eq(after, space)), i8x16.lt_s(codes, colon));
    const open = v128.or(v128.or(buckets, place), i8x16.sub_sat_u(codes, lastPlain));
    store<u16>(out, i8x16.bitmask(i8x16.eq(open, i8x16.splat(0))));
  }
}

/** Notes the offsets that pass the filter and have a chain or a colon after them, and gives how many there are. */
export function sift(from: i32, to: i32): i32 {
  const length = to - from;
  ruleOut(TEXT + from, length);
  let next = STAGE;
  for (let at = 0; at < length; at += 64) {
    for (let open = ~load<u64>(SCRATCH + (at >> 3)); open !== 0; open &= open - 1) {
      const offset = at + i32(ctz(open));
      const may = i32(firstWordAt(from + offset) !== 0) | i32(load<u8>(TEXT + from + offset, 1) === COLON);
      store<u16>(next, offset);
      next += usize(may & i32(offset < length)) << 1;
    }
  }
  return i32((next - STAGE) >> 1);
}

/** One of the offsets of the last `sift`, counted from where that began. */
export function candidate(index: i32): i32 {
  return load<u16>(STAGE + (usize(index) << 1));
}
