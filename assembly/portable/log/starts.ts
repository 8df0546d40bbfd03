// The lines at which a block may begin: the flagged ones and the odd ones.
import { hashCodes, lineCount } from "#kernels";
import { ASKED, DIAGNOSTIC, ERROR, EXIT, FAILING, ODD, VERDICT } from "../flags.ts";
import { Table } from "../table.ts";
import { greater } from "../units.ts";
import { BLANK, Line, Log } from "./log.ts";
import { findOddLines, isOneTable, isRegular } from "./odd.ts";
import { Lead, Queue } from "./queue.ts";
import { GAP_TOKENS } from "./selection.ts";
import { rateFlagged } from "./worth.ts";

export const LEAST_WORTH: f64 = 0.01;
/** Of the oddest line, where no line says that something failed, and where one does. Labelled logs cannot tell these. */
const ODD_WORTH: f64 = 0.6;
const ODD_BESIDE_FAILURE_WORTH: f64 = 0.22;
/** A log that states its failures is searched for odd lines only if it is regular, and this far from its end. */
const ODD_LINES_BESIDE_FAILURE: i32 = 1024;
/** An exit status states a failure only after this many lines: a harness may put it first, or after a short output. */
const SHORT_LOG: i32 = 400;
/** No line that is worth keeping costs less, so a room holds no more of them than this allows. */
const LEAST_TOKENS: f64 = 2;
/** A crash that fails a test is printed within this many lines above the verdict, its stack included. */
const CAUSE_LINES: i32 = 40;

function countFrom(worths: Float64Array, least: f64): i32 {
  let count = 0;
  for (let at = 0; at < worths.length; at++) if (worths[at]! >= least) count++;
  return count;
}

/** Queues only those that could be kept: a log may have millions. */
function queueBest(queue: Queue, lines: i32[], worths: Float64Array, room: f64): void {
  const most = Math.max(0, room) / LEAST_TOKENS;
  let least = LEAST_WORTH;
  while (worths.length > most && countFrom(worths, least) > most) least *= 1.5;
  let spare = most - countFrom(worths, least);
  for (let at = 0; at < lines.length; at++) {
    const worth = worths[at]!;
    if (worth >= least || (worth >= LEAST_WORTH && worth * 1.5 >= least && spare-- > 0))
      queue.push(new Lead(lines[at]!, worth));
  }
}

/** Whether a line from `first` on has one of the flags. */
function hasFlag(log: Log, flags: i32, first: i32): bool {
  for (let at = log.flagged.length - 1; at >= 0 && log.flagged[at]! >= first; at--) {
    if (log.flags[log.flagged[at]!]! & flags) return true;
  }
  return false;
}

export function queueStarts(queue: Queue, log: Log, room: f64): void {
  queueBest(queue, log.flagged, rateFlagged(log), room);
  // To compare every word costs more than all the rest, and in a mixed log that says what failed it finds only noise.
  const failed = hasFlag(log, FAILING, 0);
  const stated = failed || hasFlag(log, EXIT, SHORT_LOG);
  if (failed ? !isOneTable() : stated && !isRegular()) return;
  const odd = findOddLines(stated ? greater(0, lineCount() - ODD_LINES_BESIDE_FAILURE) : 0);
  const worths = new Float64Array(odd.lines.length);
  for (let at = 0; at < worths.length; at++) {
    worths[at] = odd.degrees[at]! * (stated ? ODD_BESIDE_FAILURE_WORTH : ODD_WORTH);
    log.flags[odd.lines[at]!] = log.flags[odd.lines[at]!]! | ODD;
  }
  queueBest(queue, odd.lines, worths, room);
}

/** The first of `failures` that has all of `flags`, by its place among them; -1 if there is none. */
function firstWith(log: Log, failures: i32[], flags: i32): i32 {
  for (let at = 0; at < failures.length; at++) if ((log.flags[failures[at]!]! & flags) === flags) return at;
  return -1;
}

/**
 * Later failures often follow from the first. These are a compiler's first error, and a runner's first verdict with its
 * cause: the failure line shortly above it, and as much of what is indented under it as fits `room`.
 */
export function firstFailures(log: Log, failures: i32[], room: f64): Line[] {
  const lines: Line[] = [];
  const error = firstWith(log, failures, ERROR | DIAGNOSTIC);
  if (error >= 0) lines.push(log.line(failures[error]!));
  const first = firstWith(log, failures, VERDICT);
  if (first < 0) return lines;
  const verdict = log.line(failures[first]!);
  lines.push(verdict);
  if (first > 0 && verdict.index - failures[first - 1]! <= CAUSE_LINES) lines.push(log.line(failures[first - 1]!));
  let left = room;
  for (let index = verdict.index + 1; index < lineCount(); index++) {
    const line = log.line(index);
    left -= line.tokens;
    if (left < 0 || (line.indent !== BLANK && line.indent <= verdict.indent)) break;
    lines.push(line);
  }
  return lines;
}

/** The first lines that hold a name from the question, as far as they fit `room`. */
export function firstAsked(log: Log, room: f64): Line[] {
  const lines: Line[] = [];
  for (let at = 0, left = room; at < log.flagged.length && left > 0; at++) {
    if (!(log.flags[log.flagged[at]!]! & ASKED)) continue;
    const line = log.line(log.flagged[at]!);
    left -= line.tokens + GAP_TOKENS;
    if (left > 0) lines.push(line);
  }
  return lines;
}

/** The first of each distinct failure line, if all of them fit in `room`; otherwise none. */
export function allFailures(log: Log, failures: i32[], room: f64): Line[] {
  const lines: Line[] = [];
  if (failures.length > Math.ceil(room)) return lines;
  const seen = new Table(failures.length);
  let left = room;
  for (let at = 0, last = -2; at < failures.length && left >= 0; at++) {
    const line = log.line(failures[at]!);
    if (seen.read(seen.add(hashCodes(line.ink, line.to, 0), 1)) > 1) continue;
    lines.push(line);
    left -= line.tokens + (line.index === last + 1 ? 0 : GAP_TOKENS);
    last = line.index;
  }
  return left >= 0 ? lines : [];
}
