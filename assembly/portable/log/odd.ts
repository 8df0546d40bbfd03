// Lines that differ where their neighbours agree: `Pending` in a column of `Running`, one `destroyed` among many
// `updated`. Lines are grouped by how they begin, and split into words; the nth words of a group are a column. A word is
// odd if it is rare in a column whose other words are common. No word is known beforehand, so any language will do.
import { codeAt, lineCount } from "#kernels";
import { mix, Table } from "../table.ts";
import { BAR, CARET, COMMA, ESCAPE, greater, isDigit, isLetter, lesser, SPACE } from "../units.ts";
import { BLANK, Layout } from "./log.ts";
import { pastEscape } from "./terminal.ts";

/** Lines are compared within stretches of at most this many, by this much of each. */
const STRETCH: i32 = 512;
const MOST_WORDS: i32 = 14;
const MOST_UNITS: i32 = 240;
/** A line's group, its words, its end, and its last word once more, since a verdict follows a name of any length. */
const MOST_CELLS: i32 = MOST_WORDS + 3;

/** A column has a norm if it has this many cells, and a typical cell's word fills one in `NORM_PART` of them. */
const LEAST_CELLS: i32 = 8;
const NORM_PART: i32 = 6;
/** A word is rare if a typical one is this many times as common. */
const RARITY: i32 = 5;
/** Where this share of a column is rare, being rare means nothing. */
const MOST_RARE_SHARE: f64 = 0.25;
/** What a rare number counts for beside a rare word: timings and sizes stray by themselves. */
const NUMBER_WEIGHT: f64 = 0.6;

/** A text is one table if, of this many lines spread over it, `SAMPLE_AGREEING` agree in two columns. */
const SAMPLE: i32 = 16;
const SAMPLE_AGREEING: i32 = 12;

const END_OF_LINE: i32 = 1;
const LAST_COLUMN: i32 = MOST_CELLS;

/** The cells of some lines, in order. The lowest bit of a word says that it has no letter. */
class Cells {
  readonly lines: Int32Array;
  readonly columns: Int32Array;
  readonly words: Int32Array;
  count: i32 = 0;
  private readonly layout: Layout = new Layout();

  constructor(mostLines: i32) {
    this.lines = new Int32Array(mostLines * MOST_CELLS);
    this.columns = new Int32Array(mostLines * MOST_CELLS);
    this.words = new Int32Array(mostLines * MOST_CELLS);
  }

  private push(group: i32, column: i32, word: i32): void {
    const at = this.count++;
    this.lines[at] = this.layout.index;
    this.columns[at] = mix(group, column);
    this.words[at] = word;
  }

  addLine(index: i32): void {
    const line = this.layout;
    line.read(index);
    if (line.indent === BLANK) return;
    const first = codeAt(line.ink);
    // Numbers may be set flush right, and a letter of any script is a letter.
    const group = isDigit(first) ? 1 : 1 + (line.indent << 8) + (isLetter(first) || first > 127 ? 0 : first);
    const to = lesser(line.to, line.ink + MOST_UNITS);
    this.push(0, 0, group << 1);
    let column = 0;
    let word = 0;
    for (let at = line.ink; at < to && column < MOST_WORDS; at++) {
      let hash = group;
      let letters = 0;
      const start = at;
      for (; at < to; at++) {
        const code = codeAt(at);
        if (code <= SPACE || code === COMMA || code === BAR || code === CARET) break;
        hash = mix(hash, code);
        letters |= code;
      }
      if (at > start) {
        word = (hash << 1) | (letters < 64 || isDigit(codeAt(start)) ? 1 : 0);
        this.push(group, column++, word);
      }
      if (codeAt(at) === ESCAPE || codeAt(at) === CARET) at = greater(at, pastEscape(at, to) - 1);
    }
    if (column === MOST_WORDS || to < line.to) return;
    this.push(group, column, mix(group, END_OF_LINE) << 1);
    this.push(group, LAST_COLUMN, word ^ 2);
  }
}

export function isOneTable(): bool {
  const cells = new Cells(SAMPLE);
  const step = greater(1, lineCount() >> 4);
  for (let line = step >> 1, left = SAMPLE; line < lineCount() && left > 0; line += step, left--) cells.addLine(line);
  const counts = new Table(cells.count);
  let agreed = 0;
  for (let at = 0; at < cells.count; at++) {
    if (cells.columns[at] === 0) continue;
    if (counts.read(counts.add(mix(cells.columns[at]!, cells.words[at]!), 1)) === SAMPLE_AGREEING) agreed++;
  }
  return agreed >= 2;
}

export class Oddities {
  readonly lines: i32[] = [];
  /** How odd each is, up to 1. */
  readonly degrees: f64[] = [];

  add(line: i32, degree: f64): void {
    const last = this.lines.length - 1;
    if (last >= 0 && this.lines[last] === line) this.degrees[last] = Math.max(this.degrees[last]!, degree);
    else {
      this.lines.push(line);
      this.degrees.push(degree);
    }
  }
}

/** Counts the words and the columns of one stretch after another. */
class Census {
  private readonly counts: Table;
  private readonly sizes: Table;
  /** By a column's handle in `sizes`: the sum of the counts of its cells' words, and how many of them are rare. */
  private readonly sums: Int32Array;
  private readonly rare: Int32Array;

  constructor(mostCells: i32) {
    this.counts = new Table(mostCells);
    this.sizes = new Table(mostCells);
    this.sums = new Int32Array(6 * mostCells + 16);
    this.rare = new Int32Array(6 * mostCells + 16);
  }

  private isRare(count: i32, column: i32): bool {
    const size: f64 = this.sizes.read(column);
    const sum: f64 = this.sums[column]!;
    return size * count * RARITY <= sum && size >= LEAST_CELLS && sum * NORM_PART >= size * size;
  }

  /** It spends the cells: their words become counts, and their columns handles. */
  findOdd(cells: Cells, found: Oddities): void {
    const words = cells.words;
    const columns = cells.columns;
    const sums = this.sums;
    const rare = this.rare;
    for (let at = 0; at < cells.count; at++) {
      words[at] = (this.counts.add(words[at]!, 1) << 1) | (words[at]! & 1);
      const column = this.sizes.add(columns[at]!, 1);
      columns[at] = column;
      sums[column] = 0;
      rare[column] = 0;
    }
    for (let at = 0; at < cells.count; at++) {
      const count = this.counts.read(words[at]! >> 1);
      words[at] = (count << 1) | (words[at]! & 1);
      sums[columns[at]!] = sums[columns[at]!]! + count;
    }
    for (let at = 0; at < cells.count; at++) {
      if (this.isRare(words[at]! >> 1, columns[at]!)) rare[columns[at]!] = rare[columns[at]!]! + 1;
      else words[at] = 0;
    }
    for (let at = 0; at < cells.count; at++) {
      if (words[at] === 0) continue;
      const share = (rare[columns[at]!]! as f64) / this.sizes.read(columns[at]!);
      const degree = (1 - share / MOST_RARE_SHARE) / (1 + (words[at]! >> 1) * 0.05);
      if (degree > 0) found.add(cells.lines[at]!, words[at]! & 1 ? degree * NUMBER_WEIGHT : degree);
    }
    this.counts.clear();
    this.sizes.clear();
    cells.count = 0;
  }
}

/** The odd lines from `first` to the end, in order. */
export function findOddLines(first: i32): Oddities {
  const found = new Oddities();
  const count = lineCount() - first;
  const length = Math.ceil((count as f64) / Math.ceil((count as f64) / STRETCH)) as i32;
  const cells = new Cells(length);
  const census = new Census(length * MOST_CELLS);
  for (let from = first; from < lineCount(); from += length) {
    for (let line = from; line < lesser(from + length, lineCount()); line++) cells.addLine(line);
    census.findOdd(cells, found);
  }
  return found;
}
