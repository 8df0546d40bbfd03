import { weigh } from "#kernels";
import { lesser } from "./units.ts";

/** A line is weighed by pieces of this length, so that a giant one is given up early. */
const PIECE: i32 = 4096;

/** The weight of the units from `from` up to `to`, or of as many as it takes to pass `enough`. */
export function weighUpTo(from: i32, to: i32, enough: f64): f64 {
  let weight: f64 = 0;
  for (let at = from; at < to && weight <= enough; at += PIECE) weight += weigh(at, lesser(at + PIECE, to));
  return weight;
}
