// Carriage returns that end lines, as old Macs, serial consoles and some terminals' recordings write them. The other
// kind redraws a progress bar, and to take lines for its frames would hide all but the last of them.
import { codeAt, findEither, findReturn, hashLetters, lineCount, startOf } from "#kernels";
import { findFlag } from "../failures.ts";
import { FAILING } from "../flags.ts";
import { endOf, standsAt } from "../read.ts";
import { ESCAPE, OPEN_BRACKET, PERCENT } from "../units.ts";
import { beginsAsPassing } from "./passing.ts";
import { firstInk, pastEscape } from "./terminal.ts";

/** Shorter than this, or with fewer frames, a line is a status that was overwritten. */
const LEAST_LENGTH: i32 = 256;
const LEAST_FRAMES: i32 = 5;
const MOST_OF_TEXT: f64 = 0.9;
/** The first this many frames decide. */
const FRAMES_READ: i32 = 12;

/** It shows a percentage, or steers the cursor: it has an escape sequence that sets no colour. */
function isProgress(from: i32, to: i32): bool {
  for (let at = findEither(from, to, PERCENT, ESCAPE); at < to; at = findEither(at + 1, to, PERCENT, ESCAPE)) {
    if (codeAt(at) === PERCENT) return true;
    if (codeAt(at + 1) === OPEN_BRACKET && !standsAt("m", pastEscape(at, to) - 1)) return true;
  }
  return false;
}

/** Whether a failure stands in a frame whose next one says something else. */
function hidesFailure(start: i32, end: i32): bool {
  for (let from = start, to = findReturn(from, end); to < end; ) {
    const next = findReturn(to + 1, end);
    const overwritten = hashLetters(from, to) !== hashLetters(to + 1, next) && firstInk(to + 1, next) < next;
    if (overwritten && findFlag(from, to, FAILING) >= 0) return true;
    from = to + 1;
    to = next;
  }
  return false;
}

function holdsLines(line: i32, flags: i32): bool {
  const start = startOf(line);
  const end = endOf(line);
  // To be alike is weak evidence, and too weak where nearly all of the text would go for it.
  const isMostOfText = end - start > MOST_OF_TEXT * startOf(lineCount());
  let frames = 0;
  let redrawn = 0;
  for (let from = start, before = 0; from < end && frames < FRAMES_READ; ) {
    const to = findReturn(from, end);
    if (frames === 0 && to >= end - 1) return false;
    const ink = firstInk(from, to);
    if (ink < to) {
      const letters = hashLetters(from, to);
      const counts = (!isMostOfText && (letters === before || letters === 0)) || isProgress(from, to);
      if (counts && !beginsAsPassing(ink, to)) redrawn++;
      before = letters;
      frames++;
    } else if (to > from && (codeAt(from) !== ESCAPE || isProgress(from, to))) redrawn++;
    if (3 * redrawn >= FRAMES_READ && !(flags & FAILING)) return false;
    from = to + 1;
  }
  if (frames < LEAST_FRAMES) return false;
  return 3 * redrawn < frames || ((flags & FAILING) !== 0 && hidesFailure(start, end));
}

/** The lines, as line feeds divide the text, whose carriage returns end lines too. */
export function linesOfLines(flags: Uint16Array): i32[] {
  const lines: i32[] = [];
  for (let line = 0, count = lineCount(), start = 0; line < count; line++) {
    const next = startOf(line + 1);
    if (next - start > LEAST_LENGTH && holdsLines(line, flags[line]!)) lines.push(line);
    start = next;
  }
  return lines;
}
