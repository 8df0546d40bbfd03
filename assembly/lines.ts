import { splat } from "./memory";
import { LINE_FEED } from "./portable/units";

function lineEnds(codes: v128, lineFeed: v128): u64 {
  return u64(i8x16.bitmask(i8x16.eq(codes, lineFeed)));
}

/**
 * For each `\n` of the text, writes `base` plus the offset after it to `out`, and gives how many there are.
 * Four vectors make one 64-bit mask, about a line's worth. Its first two bits are written without asking whether
 * they are there, since a mispredicted branch costs more than a store; `out` needs two spare entries for that.
 */
export function findLines(text: usize, length: i32, base: i32, out: usize): i32 {
  const lineFeed = splat(u8(LINE_FEED));
  let next = out;
  for (let at = 0; at < length; at += 64) {
    const block = text + at;
    let ends = lineEnds(v128.load(block), lineFeed) | (lineEnds(v128.load(block, 16), lineFeed) << 16);
    ends |= (lineEnds(v128.load(block, 32), lineFeed) << 32) | (lineEnds(v128.load(block, 48), lineFeed) << 48);
    if (length - at < 64) ends &= (u64(1) << u64(length - at)) - 1;
    const offset = base + at + 1;
    const after = next + (usize(popcnt(ends)) << 2);
    store<i32>(next, offset + i32(ctz(ends)));
    ends &= ends - 1;
    store<i32>(next, offset + i32(ctz(ends)), 4);
    ends &= ends - 1;
    for (next += 8; ends !== 0; ends &= ends - 1, next += 4) store<i32>(next, offset + i32(ctz(ends)));
    next = after;
  }
  return i32((next - out) >> 2);
}
