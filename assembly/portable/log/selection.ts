// Takes lines while there is room. A line comes only with its headings.
import { codeAt, lineCount } from "#kernels";
import { Table } from "../table.ts";
import { greater } from "../units.ts";
import { Headings } from "./headings.ts";
import { Kept } from "./kept.ts";
import { BLANK, Line, Log } from "./log.ts";

/** About what a gap's marker costs. */
export const GAP_TOKENS: f64 = 14;
/** A gap of more lines than this is not read to see whether it costs less than its marker. */
const SMALL_GAP: i32 = 7;

export class Selection {
  private left: f64;
  private readonly log: Log;
  private readonly kept: Kept;
  private readonly headings: Headings;
  /** By the hash of its letters, the last such line that was kept, from 1. */
  private readonly byLetters: Table;

  constructor(log: Log, room: f64) {
    const kept = new Kept();
    this.log = log;
    this.left = room - GAP_TOKENS;
    this.kept = kept;
    this.headings = new Headings(kept, log.flags);
    this.byLetters = new Table(Math.min(lineCount(), Math.ceil(2 * Math.max(0, room))) as i32);
  }

  /** Whether a line is kept, or lies beyond the text: no gap opens towards it. */
  isClosed(index: i32): bool {
    return index < 0 || index >= lineCount() || this.kept.has(index);
  }

  /** A kept line with the same letters. */
  alike(line: Line): Line | null {
    const number = line.indent === BLANK ? 0 : this.byLetters.get(line.letters);
    return number === 0 ? null : this.kept.at(number - 1);
  }

  /** Keeps a line and its headings, if they fit. */
  take(line: Line): bool {
    let top = line;
    let price = this.priceOf(line);
    for (let above = this.headings.missing(top); above >= 0; above = this.headings.missing(top)) {
      const heading = this.log.line(above);
      heading.heads = top;
      price += this.priceOf(heading);
      top = heading;
    }
    if (price > this.left) return false;
    this.left -= price;
    for (let next: Line | null = top; next !== null; next = next.heads) {
      this.kept.add(next);
      if (next.indent !== BLANK) this.byLetters.set(next.letters, next.index + 1);
    }
    return true;
  }

  /** Its tokens, and those of the markers that it would add or make needless. */
  private priceOf(line: Line): f64 {
    const index = line.index;
    const heads = line.heads;
    const closedBelow = this.isClosed(index + 1) || (heads !== null && heads.index === index + 1);
    return line.tokens + GAP_TOKENS * (1 - (this.isClosed(index - 1) ? 1 : 0) - (closedBelow ? 1 : 0));
  }

  /** The kept lines in the order of the text. With `fillGaps`, a gap that costs less than its marker is not made. */
  inOrder(fillGaps: bool): Line[] {
    const all: Line[] = [];
    for (let from = 0, rank = 0; from < lineCount(); ) {
      const to = this.kept.next(from);
      const nextRank = to < lineCount() ? this.kept.at(to).rank : 0;
      if (fillGaps && to > from && to - from <= SMALL_GAP) this.fill(all, from, to, greater(rank, nextRank));
      if (to < lineCount()) all.push(this.kept.at(to));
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

/** Whether two lines say the same, their times and their indentation aside. */
export function isSame(line: Line, other: Line): bool {
  const length = line.to - line.ink;
  if (other.to - other.ink !== length) return false;
  for (let at = 0; at < length; at++) if (codeAt(line.ink + at) !== codeAt(other.ink + at)) return false;
  return true;
}
