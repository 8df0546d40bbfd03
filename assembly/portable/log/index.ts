// The calls that read the open text as a log. `marks` are places in it, in order: twice the offset of one of the
// caller's own failure words, or twice that of a name that was asked about, plus one.
// A line over `lineLimit` tokens is priced at that, for the caller to cut.
import { startOf } from "#kernels";
import { findFlag } from "../failures.ts";
import { DIAGNOSTIC, RED, WARNING } from "../flags.ts";
import { choose } from "./choose.ts";
import { Line, Log } from "./log.ts";
import { FITS, FOCUS, HAS_RETURNS, NO_FOCUS, PIECE_COUNT } from "./record.ts";
import { linesOfLines } from "./returns.ts";
import { endOfPiece, pastEscapes } from "./terminal.ts";

function pushRecord(records: i32[], line: Line): void {
  const first = records.length;
  const start = startOf(line.index);
  const focus = line.oversize && line.flags !== 0 ? findFlag(line.from, line.to, ~(WARNING | RED | DIAGNOSTIC)) : -1;
  records.push(line.index);
  records.push(line.flags);
  records.push(line.rank);
  records.push(line.oversize ? NO_FOCUS : FITS);
  records.push(0);
  for (let at = pastEscapes(line.from, line.to), length = 0; at < line.to; ) {
    const end = endOfPiece(at, line.to);
    if (focus >= at && focus < end) records[first + FOCUS] = length + focus - at;
    records[first + PIECE_COUNT] = records[first + PIECE_COUNT]! + 1;
    records.push(at - start);
    records.push(end - start);
    length += end - at;
    at = pastEscapes(end, line.to);
  }
}

/** The number of failure lines in all, and then the records of the lines to keep, in order. */
export function cutLog(marks: Int32Array, lineLimit: f64, room: f64, fillGaps: bool): i32[] {
  const log = new Log(marks, lineLimit);
  if (linesOfLines(log.flags).length > 0) return [HAS_RETURNS];
  const failures = log.failures(log.flagged.length);
  const lines = choose(log, failures, room).inOrder(fillGaps);
  const records: i32[] = [failures.length];
  for (let at = 0; at < lines.length; at++) pushRecord(records, lines[at]!);
  return records;
}

/** The records of the first `most` failure lines. */
export function listFailureLines(marks: Int32Array, lineLimit: f64, most: i32): i32[] {
  const log = new Log(marks, lineLimit);
  const failures = log.failures(most);
  const records: i32[] = [];
  for (let at = 0; at < failures.length; at++) pushRecord(records, log.line(failures[at]!));
  return records;
}

/** The record of one line. */
export function showLine(marks: Int32Array, lineLimit: f64, index: i32): i32[] {
  const records: i32[] = [];
  pushRecord(records, new Log(marks, lineLimit).line(index));
  return records;
}

/** The lines in which carriage returns end lines. */
export function listLinesOfLines(): i32[] {
  return linesOfLines(new Log(new Int32Array(0), 0).flags);
}
