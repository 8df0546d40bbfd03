// Whole lines from either end, up to a weight.
import { lineCount, startOf, weigh } from "#kernels";
import { endOf } from "./read.ts";
import { lesser } from "./units.ts";

/** A line is weighed by pieces of this length, so that a giant one is given up early. */
const PIECE: i32 = 4096;

/** The weight of the units from `from` up to `to`, or of as many as it takes to pass `enough`. */
export function weighUpTo(from: i32, to: i32, enough: f64): f64 {
  let weight: f64 = 0;
  for (let at = from; at < to && weight <= enough; at += PIECE) weight += weigh(at, lesser(at + PIECE, to));
  return weight;
}

function weighLine(line: i32, enough: f64): f64 {
  return weighUpTo(startOf(line), line + 1 < lineCount() ? startOf(line + 1) : endOf(line), enough);
}

/** The end of the longest run of lines from `from` on that fits. */
export function head(from: i32, room: f64): i32 {
  let to = from;
  for (let left = room; to < lineCount(); to++) {
    left -= weighLine(to, left);
    if (left < 0) break;
  }
  return to;
}

/** The start of the longest run of lines up to `to` that fits. */
export function tail(to: i32, room: f64): i32 {
  let from = to;
  for (let left = room; from > 0; from--) {
    left -= weighLine(from - 1, left);
    if (left < 0) break;
  }
  return from;
}
