// What a flagged line is worth before any of the log is read: by its flags, its copies, its place and its neighbours.
import { hashLetters, lineCount, startOf } from "#kernels";
import {
  ASKED,
  CALLERS,
  CRASH,
  DETAIL,
  DIAGNOSTIC,
  ERROR,
  EXIT,
  MENTION,
  RED,
  THROWN,
  TROUBLE,
  VERDICT,
  WARNING,
} from "../flags.ts";
import { endOf } from "../read.ts";
import { Table } from "../table.ts";
import { greater } from "../units.ts";
import { Log } from "./log.ts";
import * as tuned from "./tuning.ts";

// These are set, not fitted: labelled logs are in English, and have no caller and no question.
const DIAGNOSTIC_WORTH: f64 = 0.45;
const CALLERS_WORTH: f64 = 2;
const ASKED_WORTH: f64 = 1;
/** Failures at most this many lines apart are a list. */
const LIST_GAP: i32 = 3;
/** Copies are told by this much of the end of a line, where a progress bar has its last frame. */
const COMPARED_LENGTH: i32 = 400;

function worthOfFlag(flag: i32): f64 {
  if (flag === VERDICT) return 1;
  if (flag === ERROR) return tuned.ERROR_WORTH;
  if (flag === MENTION) return tuned.MENTION_WORTH;
  if (flag === TROUBLE) return tuned.TROUBLE_WORTH;
  if (flag === DETAIL) return tuned.DETAIL_WORTH;
  if (flag === WARNING) return tuned.WARNING_WORTH;
  if (flag === EXIT) return tuned.EXIT_WORTH;
  if (flag === CRASH) return tuned.CRASH_WORTH;
  if (flag === RED) return tuned.RED_WORTH;
  if (flag === THROWN) return tuned.THROWN_WORTH;
  if (flag === DIAGNOSTIC) return DIAGNOSTIC_WORTH;
  if (flag === ASKED) return ASKED_WORTH;
  return flag === CALLERS ? CALLERS_WORTH : 0;
}

export function worthOfFlags(flags: i32): f64 {
  let best: f64 = 0;
  let second: f64 = 0;
  // A diagnostic that calls itself a warning is one.
  for (let rest = flags & WARNING ? flags & ~DIAGNOSTIC : flags; rest !== 0; rest &= rest - 1) {
    const worth = worthOfFlag(rest & -rest);
    if (worth > second) second = worth > best ? best : worth;
    if (worth > best) best = worth;
  }
  return best + tuned.SECOND_FLAG_SHARE * second;
}

/** 1 at no distance, and a half at `half`. */
function nearness(distance: f64, half: f64): f64 {
  return half / (half + distance);
}

function rateInOrder(log: Log, worths: Float64Array, copies: Table, handles: Int32Array): void {
  const lines = log.flagged;
  let before: f64 = 0;
  let place: f64 = 0;
  for (let at = 0, last = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const flags: i32 = log.flags[line]!;
    const end = endOf(line);
    handles[at] = copies.add(hashLetters(greater(startOf(line), end - COMPARED_LENGTH), end), 1);
    const worth = worthOfFlags(flags) / (1 + tuned.EARLIER_COPY_LOSS * (copies.read(handles[at]!) - 1));
    before *= nearness(line - last, tuned.FIRST_LINES);
    place = at > 0 && line - last <= LIST_GAP && log.flags[last] === flags ? place + 1 : 0;
    const listLoss = tuned.LIST_LOSS * place * nearness(place, tuned.LIST_PLACES);
    worths[at] = (worth * (1 + tuned.FIRST_GAIN / (1 + tuned.FIRST_LOSS * before))) / (1 + listLoss);
    before += worth * worth;
    last = line;
  }
}

function rateByPlace(log: Log, worths: Float64Array, copies: Table, handles: Int32Array): void {
  const lines = log.flagged;
  for (let at = lines.length - 1, exit = -1; at >= 0; at--) {
    const line = lines[at]!;
    const toEnd = nearness(lineCount() - line, tuned.END_LINES);
    const toExit = exit < 0 ? 0 : tuned.EXIT_WEIGHT * nearness(exit - line, tuned.EXIT_LINES);
    const crowd = 1 + tuned.ANY_COPY_LOSS * (copies.read(handles[at]!) - 1);
    worths[at] = (worths[at]! * (tuned.FAR_WEIGHT + toEnd + toExit)) / ((1 + tuned.FAR_WEIGHT) * crowd);
    if (log.flags[line]! & EXIT) exit = line;
  }
}

function addNeighbours(lines: i32[], own: Float64Array, worths: Float64Array, step: i32): void {
  let near: f64 = 0;
  for (let at = step > 0 ? 1 : lines.length - 2; at >= 0 && at < lines.length; at += step) {
    if (own[at - step]! > near) near = own[at - step]!;
    near *= nearness(step * (lines[at]! - lines[at - step]!), tuned.NEIGHBOUR_LINES);
    const part = own[at]! < tuned.NEIGHBOUR_LEAST ? own[at]! / tuned.NEIGHBOUR_LEAST : 1;
    worths[at] = worths[at]! + tuned.NEIGHBOUR_SHARE * near * part;
  }
}

/** One number for each of `log.flagged`. */
export function rateFlagged(log: Log): Float64Array {
  const count = log.flagged.length;
  const own = new Float64Array(count);
  const copies = new Table(count);
  const handles = new Int32Array(count);
  rateInOrder(log, own, copies, handles);
  rateByPlace(log, own, copies, handles);
  const worths = own.slice(0, count);
  addNeighbours(log.flagged, own, worths, 1);
  addNeighbours(log.flagged, own, worths, -1);
  return worths;
}
