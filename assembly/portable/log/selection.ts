// The lines that are kept so far, and the room that is left. A line comes only with its headings.
import { codeAt, lineCount } from "#kernels";
import { Table } from "../table.ts";
import { greater, lesser } from "../units.ts";
import { Headings } from "./headings.ts";
import { BLANK, Line, Log } from "./log.ts";

/** About what a gap's marker costs. */
export const GAP_TOKENS: f64 = 14;
/** A gap of more lines than this is not read to see whether it costs less than its marker. */
const SMALL_GAP: i32 = 7;

export class Selection {
  /** In the order in which they were taken. */
  readonly lines: Line[] = [];
  left: f64;
  private readonly log: Log;
  private readonly kept: Uint8Array;
  private readonly headings: Headings;
  /** By the hash of its letters, the place in `lines`, from 1, of the last such line. */
  private readonly byLetters: Table;
  private readonly pending: Line[] = [];

  constructor(log: Log, room: f64) {
    const kept = new Uint8Array(lineCount());
    this.log = log;
    this.left = room - GAP_TOKENS;
    this.kept = kept;
    this.headings = new Headings(kept, log.flags);
    this.byLetters = new Table(Math.min(lineCount(), Math.ceil(2 * Math.max(0, room))) as i32);
  }

  /** Whether a line is kept, or lies beyond the text: no gap opens towards it. */
  isClosed(index: i32): bool {
    return index < 0 || index >= lineCount() || this.kept[index] !== 0;
  }

  /** A kept line with the same letters. */
  alike(line: Line): Line | null {
    const place = line.indent === BLANK ? 0 : this.byLetters.get(line.letters);
    return place === 0 ? null : this.lines[place - 1]!;
  }

  /** Keeps a line and its headings, if they fit. */
  take(line: Line): bool {
    const pending = this.pending;
    pending.push(line);
    for (let above = this.headings.missing(line); above >= 0; ) {
      const heading = this.log.line(above);
      pending.push(heading);
      above = this.headings.missing(heading);
    }
    let price: f64 = 0;
    for (let at = 0; at < pending.length; at++) {
      const index = pending[at]!.index;
      const gaps = 1 - (this.isClosed(index - 1) ? 1 : 0) - (this.isClosed(index + 1) ? 1 : 0);
      price += pending[at]!.tokens + GAP_TOKENS * gaps;
      this.kept[index] = 1;
    }
    const fits = price <= this.left;
    if (fits) this.left -= price;
    while (pending.length > 0) {
      const next = pending.pop()!;
      if (fits) this.add(next);
      else this.kept[next.index] = 0;
    }
    return fits;
  }

  private add(line: Line): void {
    line.rank = this.lines.length;
    this.lines.push(line);
    if (line.indent !== BLANK) this.byLetters.set(line.letters, this.lines.length);
  }

  /** The kept lines in the order of the text. With `fillGaps`, a gap that costs less than its marker is not made. */
  inOrder(fillGaps: bool): Line[] {
    const sorted = sortByIndex(this.lines);
    const all: Line[] = [];
    for (let at = 0, from = 0, rank = 0; at <= sorted.length; at++) {
      const to = at < sorted.length ? sorted[at]!.index : lineCount();
      const nextRank = at < sorted.length ? sorted[at]!.rank : 0;
      if (fillGaps && to > from && to - from <= SMALL_GAP) this.fill(all, from, to, greater(rank, nextRank));
      if (at < sorted.length) all.push(sorted[at]!);
      from = to + 1;
      rank = nextRank;
    }
    return all;
  }

  private fill(all: Line[], from: i32, to: i32, rank: i32): void {
    const before = all.length;
    let tokens: f64 = 0;
    for (let index = from; index < to && tokens < GAP_TOKENS; index++) {
      const line = this.log.line(index);
      line.rank = rank;
      tokens += line.tokens;
      all.push(line);
    }
    while (tokens >= GAP_TOKENS && all.length > before) all.pop();
  }
}

/** A merge sort, since the two compilers' own sorts take different arguments. */
function sortByIndex(lines: Line[]): Line[] {
  const count = lines.length;
  let from = lines.slice(0);
  let to = lines.slice(0);
  for (let run = 1; run < count; run <<= 1) {
    for (let start = 0; start < count; start += 2 * run) {
      const middle = lesser(start + run, count);
      const end = lesser(middle + run, count);
      for (let at = start, left = start, right = middle; at < end; at++) {
        to[at] =
          right === end || (left < middle && from[left]!.index < from[right]!.index) ? from[left++]! : from[right++]!;
      }
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}

/** Whether two lines say the same, their times and their indentation aside. */
export function isSame(line: Line, other: Line): bool {
  const length = line.to - line.ink;
  if (other.to - other.ink !== length) return false;
  for (let at = 0; at < length; at++) if (codeAt(line.ink + at) !== codeAt(other.ink + at)) return false;
  return true;
}
