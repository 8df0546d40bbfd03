// The token estimate. Simply: each unit has a class, and adds its class's weight and that of every pattern which its
// class and the three before it match; a unit outside ASCII adds its script's weight as well.
// Here vectors classify 16 units at a time and join each class to the three before it, which makes an index into a
// table of every such run's weight. Matching the patterns in the loop itself takes 19 more swizzles, and is slower.
import { RUNS, splat, TEXT } from "./memory";

/** The class of each ASCII unit, then the weight of each class. */
export const CLASSES: usize = memory.data(128 + 16, 16);
/** For each bank, six vectors: the four places, then the weights for the low and the high nibble of a match. */
export const BANKS: usize = memory.data(3 * 96, 16);
/** By code; 0 for ASCII. */
export const SCRIPT_WEIGHTS: usize = memory.data(256, 16);

/** Indexes are written for this many codes, and then looked up. */
const STRETCH = 1024;
const INDEXES: usize = memory.data(2 * STRETCH + 32, 16);

/** A swizzle gives 0 for an index past 15, so each of two rows of the table answers only for its own 16 units. */
function inRows(rows: usize, index: v128, sixteen: v128): v128 {
  return v128.or(i8x16.swizzle(v128.load(rows), index), i8x16.swizzle(v128.load(rows, 16), i8x16.sub(index, sixteen)));
}

function classify(codes: v128, sixteen: v128): v128 {
  const twoRows = i8x16.add(sixteen, sixteen);
  const second = i8x16.sub(codes, twoRows);
  const third = i8x16.sub(second, twoRows);
  const low = v128.or(inRows(CLASSES, codes, sixteen), inRows(CLASSES + 32, second, sixteen));
  const high = v128.or(inRows(CLASSES + 64, third, sixteen), inRows(CLASSES + 96, i8x16.sub(third, twoRows), sixteen));
  return v128.or(low, high);
}

/** Each place gives a bit for each of 8 patterns that allows its class; two more swizzles sum those that all allow. */
function bankWeights(bank: usize, third: v128, second: v128, first: v128, own: v128): v128 {
  const nibble = i8x16.splat(15);
  const matches = v128.and(
    v128.and(i8x16.swizzle(v128.load(bank), third), i8x16.swizzle(v128.load(bank, 16), second)),
    v128.and(i8x16.swizzle(v128.load(bank, 32), first), i8x16.swizzle(v128.load(bank, 48), own)),
  );
  return i8x16.add(
    i8x16.swizzle(v128.load(bank, 64), v128.and(matches, nibble)),
    i8x16.swizzle(v128.load(bank, 80), v128.and(i16x8.shr_u(matches, 4), nibble)),
  );
}

/** Fills RUNS from the patterns, the 16 runs that share their first three classes at a time. */
export function weighRuns(): void {
  const own = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let run = 0; run < 0x10000; run += 16) {
    const third = i8x16.splat(i8(run >> 12));
    const second = i8x16.splat(i8((run >> 8) & 15));
    const first = i8x16.splat(i8((run >> 4) & 15));
    // Bytes may wrap on the way; the fit keeps each total within one.
    let weights = v128.load(CLASSES, 128);
    for (let bank = BANKS; bank < BANKS + 3 * 96; bank += 96) {
      weights = i8x16.add(weights, bankWeights(bank, third, second, first, own));
    }
    v128.store(RUNS + run, weights);
  }
}

/** Each class, with the one before it in the high nibble. */
function pairsOf(before: v128, own: v128): v128 {
  const first = i8x16.shuffle(before, own, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
  return v128.or(own, i16x8.shl(first, 4));
}

/** A run reaches this many codes back. */
const CONTEXT = 3;

/**
 * Writes each code's run of four classes to INDEXES, from CONTEXT codes before `from`, whose own runs mean nothing.
 * Gives the weight of the scripts among the rest.
 */
function findRuns(from: usize, to: usize): i32 {
  const sixteen = splat(16);
  let scripts = 0;
  let before = i8x16.splat(0);
  let pairsBefore = before;
  for (let at = from - CONTEXT, out = INDEXES; at < to; at += 16, out += 32) {
    const codes = v128.load(at);
    const own = classify(codes, sixteen);
    const pairs = pairsOf(before, own);
    const earlier = i8x16.shuffle(pairsBefore, pairs, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29);
    v128.store(out, i8x16.shuffle(pairs, earlier, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    v128.store(out, i8x16.shuffle(pairs, earlier, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), 16);
    before = own;
    pairsBefore = pairs;
    for (let wide = i8x16.bitmask(codes); wide !== 0; wide &= wide - 1) {
      const code = at + ctz(wide);
      if (code >= from && code < to) scripts += load<u8>(SCRIPT_WEIGHTS + load<u8>(code));
    }
  }
  return scripts;
}

function twoWeights(at: usize): i32 {
  const runs = load<u32>(at, INDEXES + 2 * CONTEXT);
  return i32(load<i8>(runs & 0xffff, RUNS)) + i32(load<i8>(runs >>> 16, RUNS));
}

/** The weight of the codes from `from` up to `to`, at most 2^22 of them, in 64ths. It reads the three before `from`. */
export function weighCodes(from: usize, to: usize): i32 {
  let sum = 0;
  for (let start = from; start < to; start += STRETCH) {
    const end = min(to, start + STRETCH);
    sum += findRuns(start, end);
    // Runs are looked up by eights. The last eight are filled up with run 0, whose weight is taken off again.
    const size = (end - start) << 1;
    v128.store(size, i8x16.splat(0), INDEXES + 2 * CONTEXT);
    sum -= i32((start - end) & 7) * load<i8>(RUNS);
    for (let at: usize = 0; at < size; at += 16)
      sum += twoWeights(at) + twoWeights(at + 4) + twoWeights(at + 8) + twoWeights(at + 12);
  }
  return sum;
}

export function weigh(from: i32, to: i32): i32 {
  return weighCodes(TEXT + from, TEXT + to);
}
