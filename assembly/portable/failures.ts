// Finds the failure words. Simply: ask `flagsAt` at every offset. Here a kernel first picks the offsets worth asking at.
import { candidate, hashLetters, lineCount, SIFTED_AT_ONCE, sift, startOf } from "#kernels";
import { DETAIL, DIAGNOSTIC } from "./flags.ts";
import { endOf, standsAt } from "./read.ts";
import { lesser } from "./units.ts";
import { flagsAt } from "./word-rules.ts";

/** The line that holds `offset`, which is `first` or a later one. */
export function lineAt(offset: i32, first: i32): i32 {
  let line = first;
  let step = 1;
  for (; line + step < lineCount() && startOf(line + step) <= offset; step <<= 1) line += step;
  for (step >>= 1; step > 0; step >>= 1) if (line + step < lineCount() && startOf(line + step) <= offset) line += step;
  return line;
}

/** Sets the flags of each line of the text, and gives the lines that have any. */
export function flagLines(flags: Uint16Array): i32[] {
  const lines: i32[] = [];
  const length = endOf(lineCount() - 1);
  let line = 0;
  let noteEnd = 0;
  for (let from = 0; from < length; from += SIFTED_AT_ONCE) {
    const count = sift(from, lesser(length, from + SIFTED_AT_ONCE));
    for (let index = 0; index < count; index++) {
      const at = from + candidate(index);
      let found = at < noteEnd ? 0 : flagsAt(at);
      if (found === 0) continue;
      line = lineAt(at, line);
      // A compiler's note only explains the error before it, whatever words it holds.
      if (found & DIAGNOSTIC && standsAt(": note:", at + 1)) {
        found = DETAIL;
        noteEnd = endOf(line);
      }
      if (flags[line] === 0) lines.push(line);
      flags[line] = flags[line]! | found;
    }
  }
  return lines;
}

/** Where the first word with one of the `wanted` flags begins, from `start` up to `end`; -1 if none does. */
export function findFlag(start: i32, end: i32, wanted: i32): i32 {
  for (let from = start; from < end; from += SIFTED_AT_ONCE) {
    const count = sift(from, lesser(end, from + SIFTED_AT_ONCE));
    for (let index = 0; index < count; index++) {
      if (flagsAt(from + candidate(index)) & wanted) return from + candidate(index);
    }
  }
  return -1;
}

export function flagsBetween(start: i32, end: i32): i32 {
  let flags = 0;
  for (let from = start; from < end; from += SIFTED_AT_ONCE) {
    const count = sift(from, lesser(end, from + SIFTED_AT_ONCE));
    for (let index = 0; index < count; index++) flags |= flagsAt(from + candidate(index));
  }
  return flags;
}

/** Three numbers for each flagged line: the line, its flags, and the hash of its letters. */
export function listFailures(): i32[] {
  const flags = new Uint16Array(lineCount());
  const lines = flagLines(flags);
  const list: i32[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    list.push(line);
    list.push(flags[line]!);
    list.push(hashLetters(startOf(line), endOf(line)));
  }
  return list;
}
