// Hashes of lines. Simply: the sum, over each unit that counts and the one before it, of a mix of the two. A sum does
// not depend on position, so lanes need no carry, and units that do not count can be left out without shifting the rest.
import { firstLanes, splat, sumLanes, TEXT } from "./memory";
import { ARROW } from "./portable/units";
import { lineCount, startOf } from "./text";

/** What is added to the unit before, and the factor, in both halves of a lane. */
const MIXERS: usize = memory.data<i32>([0x00830083, 0x2f1d2f1d]);

function mixHalf(units: v128, befores: v128, addend: v128, factor: v128): v128 {
  const mixed = i16x8.mul(i16x8.mul(units, i16x8.add(befores, addend)), factor);
  return i32x4.dot_i16x8_s(mixed, v128.xor(mixed, units));
}

/** The hash of the codes from `from` up to `to`, where units below `least` count as 0. A run of one unit counts once. */
function hash(from: i32, to: i32, least: u8): i32 {
  const floor = splat(least);
  const addend = v128.load32_splat(MIXERS);
  const factor = v128.load32_splat(MIXERS, 4);
  let sums = i32x4.splat(0);
  let previous = i8x16.splat(0);
  for (let at = from; at < to; at += 16) {
    const block = v128.load(at, TEXT);
    const units = v128.and(v128.and(block, i8x16.ge_u(block, floor)), firstLanes(to - at));
    const befores = i8x16.shuffle(previous, units, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    previous = units;
    const fresh = v128.andnot(units, i8x16.eq(units, befores));
    const low = mixHalf(i16x8.extend_low_i8x16_u(fresh), i16x8.extend_low_i8x16_u(befores), addend, factor);
    const high = mixHalf(i16x8.extend_high_i8x16_u(fresh), i16x8.extend_high_i8x16_u(befores), addend, factor);
    sums = i32x4.add(sums, i32x4.add(low, high));
  }
  const sum = sumLanes(sums);
  return sum ^ (sum >>> 15);
}

/** Only letters and the like count, so lines that differ in their numbers are alike. */
export function hashLetters(from: i32, to: i32): i32 {
  return hash(from, to, 65);
}

/** A hash of every code, four at a time. */
export function hashCodes(from: i32, to: i32, seed: i32): i32 {
  let mixed = seed;
  for (let at = from; at < to; at += 4) {
    const four = load<i32>(TEXT + at) & (-1 >>> (max(0, at + 4 - to) << 3));
    mixed = (mixed ^ four) * 0x2c1b3c6d;
    mixed ^= mixed >>> 15;
  }
  return mixed;
}

/** The lanes that may belong to a line's number or its indentation. */
function isPrefix(block: v128): v128 {
  const digitOrColon = i8x16.le_u(i8x16.sub(block, i8x16.splat(48)), i8x16.splat(10));
  const separator = v128.or(i8x16.eq(block, i8x16.splat(124)), i8x16.eq(block, i8x16.splat(i8(ARROW))));
  return v128.or(v128.or(digitOrColon, separator), i8x16.le_u(block, i8x16.splat(32)));
}

/** A hash of each line, its number and its white space aside. */
export function listFingerprints(): i32[] {
  const hashes = new Array<i32>(lineCount());
  for (let line = 0; line < hashes.length; line++) {
    const end = startOf(line + 1) - 1;
    let from = startOf(line);
    for (let skipped = 16; skipped === 16 && from < end; from += skipped) {
      skipped = ctz(~i8x16.bitmask(isPrefix(v128.load(TEXT + from))));
    }
    hashes[line] = hash(from, end, 33);
  }
  return hashes;
}
