// The open text. The wrapper narrows it into TEXT a chunk at a time, and its lines are found while a chunk is in the cache.
import { beginArena } from "./arena";
import { findLines } from "./lines";
import { CHUNK, PADDING, reserve, TEXT } from "./memory";
import { LINE_FEED } from "./portable/units";

/** Where the offset of each line stands, and then the text's length plus one, as if it ended in a line feed. */
let starts: usize = 0;
let lines: i32 = 0;
let length: i32 = 0;

export function codeAt(at: i32): i32 {
  return load<u8>(TEXT + at);
}

export function lineCount(): i32 {
  return lines;
}

export function startOf(line: i32): i32 {
  return load<i32>(starts + (usize(line) << 2));
}

/** Where the next line's start goes, with room for a chunk of nothing but line feeds. */
function nextStart(): usize {
  const next = starts + (usize(lines) << 2);
  reserve(next + 4 * CHUNK + PADDING);
  return next;
}

export function beginText(mostCodes: i32): void {
  starts = (TEXT + mostCodes + PADDING + 3) & ~3;
  lines = 0;
  length = 0;
  store<i32>(nextStart(), 0);
  lines = 1;
}

/** `count` more codes have been written. */
export function addChunk(count: i32): void {
  lines += findLines(TEXT + length, count, length, nextStart());
  length += count;
}

/** Gives the number of lines. */
export function endText(): i32 {
  memory.fill(TEXT - PADDING, u8(LINE_FEED), PADDING);
  memory.fill(TEXT + length, u8(LINE_FEED), PADDING);
  store<i32>(nextStart(), length + 1);
  beginArena(nextStart() + 4);
  return lines;
}
