// What a failure line is worth before any of the log is read: by its signs, its place, its company and its copies.
import {
  CRASH,
  DETAIL,
  ERROR,
  EXIT,
  MENTION,
  RED,
  THROWN,
  TROUBLE,
  VERDICT,
  WARNING,
} from "../../scan/failure-words.js";

/** Higher, lines with that sign and their blocks take room from the others. */
const SIGN_WORTH: readonly (readonly [sign: number, worth: number])[] = [
  [VERDICT, 1],
  [ERROR, 0.55],
  [CRASH, 1.2],
  [EXIT, 0.7],
  [THROWN, 0.6],
  [RED, 0.5],
  [MENTION, 0.3],
  [DETAIL, 0.3],
  [TROUBLE, 0.2],
  [WARNING, 0.08],
];
/** The share that a line's second best sign adds. */
const FURTHER_SIGN = 0.3;
/** The loss for each earlier copy of a line, and for each copy anywhere. Higher, a repeated warning gives way sooner. */
const COPY_LOSS = 0.5;
const CROWD_LOSS = 0.02;
/** The gain of a first cause; how fast failures before it use that up, and over how many lines they are forgotten. */
const FIRST = { gain: 0.35, fade: 0.5, lines: 600 };
/** In a list of like failures, at most `gap` lines apart, the loss for each place down it, levelling off at `places`. */
const LIST = { gap: 3, loss: 0.5, places: 5 };
/** A line's weight anywhere, and what nearness to the end and to an exit status adds, halved at `lines` away. */
const FAR_WEIGHT = 0.4;
const END_LINES = 200;
const NEAR_EXIT = { weight: 0.5, lines: 50 };
/** The share of its best neighbour's worth that a line gains, halved at `lines` away, in full from `least` of its own. */
const COMPANY = { share: 0.33, lines: 20, least: 0.25 };

/** The signs that make a line a failure line, rather than one that may only explain a failure. */
export const FAILING = VERDICT | ERROR | CRASH | THROWN;

const bySigns: number[] = [];

export function worthOfSigns(signs: number): number {
  if (bySigns[signs] === undefined) {
    const worths = SIGN_WORTH.flatMap(([sign, worth]) => (signs & sign ? worth : []));
    const [best = 0, second = 0] = worths.sort((a, b) => b - a);
    bySigns[signs] = best + FURTHER_SIGN * second;
  }
  return bySigns[signs];
}

/** Counts lines by a hash of their likeness; a clash only makes a line seem a little more common. */
function copyTable(count: number): Int32Array {
  return new Int32Array(1 << Math.min(22, 36 - Math.clz32(count)));
}

function weighInOrder(failures: Int32Array, worths: Float64Array, copies: Int32Array): void {
  const mask = copies.length - 1;
  let before = 0;
  let place = 0;
  for (let at = 0, last = 0; at < worths.length; last = failures[3 * at++]!) {
    const gap = failures[3 * at]! - last;
    const signs = failures[3 * at + 1]!;
    const worth = worthOfSigns(signs) / (1 + COPY_LOSS * copies[failures[3 * at + 2]! & mask]!++);
    before /= 1 + gap / FIRST.lines;
    place = at > 0 && gap <= LIST.gap && failures[3 * at - 2] === signs ? place + 1 : 0;
    const listLoss = (LIST.loss * place) / (1 + place / LIST.places);
    worths[at] = (worth * (1 + FIRST.gain / (1 + FIRST.fade * before))) / (1 + listLoss);
    before += worth * worth;
  }
}

function weighByPlace(failures: Int32Array, worths: Float64Array, copies: Int32Array, lineCount: number): void {
  const mask = copies.length - 1;
  for (let at = worths.length - 1, exit = Number.POSITIVE_INFINITY; at >= 0; at--) {
    const line = failures[3 * at]!;
    const toEnd = 1 / (1 + (lineCount - line) / END_LINES);
    const toExit = NEAR_EXIT.weight / (1 + (exit - line) / NEAR_EXIT.lines);
    const crowd = 1 + CROWD_LOSS * (copies[failures[3 * at + 2]! & mask]! - 1);
    worths[at]! *= (FAR_WEIGHT + toEnd + toExit) / (1 + FAR_WEIGHT) / crowd;
    if (failures[3 * at + 1]! & EXIT) exit = line;
  }
}

function weighByCompany(failures: Int32Array, worths: Float64Array): void {
  const own = worths.slice();
  for (const step of [1, -1]) {
    let near = 0;
    for (let at = step > 0 ? 1 : own.length - 2; at >= 0 && at < own.length; at += step) {
      const distance = step * (failures[3 * at]! - failures[3 * (at - step)]!);
      near = Math.max(near, own[at - step]!) / (1 + distance / COMPANY.lines);
      worths[at]! += COMPANY.share * near * Math.min(1, own[at]! / COMPANY.least);
    }
  }
}

/** One number for each entry of `failures`. */
export function worthOfFailures(failures: Int32Array, lineCount: number): Float64Array {
  const worths = new Float64Array(failures.length / 3);
  const copies = copyTable(worths.length);
  weighInOrder(failures, worths, copies);
  weighByPlace(failures, worths, copies, lineCount);
  weighByCompany(failures, worths);
  return worths;
}
