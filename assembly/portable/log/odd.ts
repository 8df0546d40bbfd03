// Lines that differ where their neighbours agree: `Pending` in a column of `Running`, one `destroyed` among many
// `updated`. A word is odd if it is rare in a column whose other words are common. No word is known beforehand, so any
// language will do.
import { lineCount } from "#kernels";
import { mix, Table } from "../table.ts";
import { lesser } from "../units.ts";
import { Cells, MOST_CELLS } from "./cells.ts";

/** Lines are compared within stretches of at most this many. */
const STRETCH: i32 = 512;

/** A column has a norm if it has this many cells, and a typical cell's word fills one in `NORM_PART` of them. */
const LEAST_CELLS: i32 = 8;
const NORM_PART: i32 = 6;
/** A word is rare if a typical one is this many times as common. */
const RARITY: i32 = 5;
/** Where this share of a column is rare, being rare means nothing. */
const MOST_RARE_SHARE: f64 = 0.25;
/** Where the next rare cell is n cells away, the share near it is taken to be this many in n. */
const NEARBY_CELLS: f64 = 4;
/** The loss for each time that a rare word stands. */
const COPY_LOSS: f64 = 0.05;
/** What a rare number or indentation counts for beside a rare word: timings and headings stray by themselves. */
const NUMBER_WEIGHT: f64 = 0.6;

/** A text is regular if, of this many lines spread over it, all but a few have two words in common with two others. */
const SAMPLE: i32 = 24;
const SAMPLE_STRAYS: i32 = 3;

/** Whether the text is a table, or a series of like blocks, from end to end. */
export function isRegular(): bool {
  const cells = new Cells(SAMPLE);
  for (let at = 0; at < SAMPLE; at++) cells.addLine(Math.floor(((at + 0.5) * lineCount()) / SAMPLE) as i32);
  const words = cells.words;
  const counts = new Table(cells.count);
  for (let at = 0; at < cells.count; at++) words[at] = counts.add(mix(cells.columns[at]!, words[at]!), 1);
  let strays = 0;
  for (let at = 0; at < cells.count; ) {
    let shared = 0;
    // A line's first cell is its group, and its last says again what the one before its end did.
    for (at++; at < cells.count && cells.columns[at] !== 0; at++) {
      const isLast = at + 1 === cells.count || cells.columns[at + 1] === 0;
      if (!isLast && counts.read(words[at]!) >= 3) shared++;
    }
    if (shared < 2) strays++;
  }
  return strays <= SAMPLE_STRAYS;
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

/** What is known of one column. */
class Column {
  size: i32 = 0;
  /** The sum, over its cells, of how often the cell's word stands in the group. */
  sum: i32 = 0;
  /** A word that stands no more often than this is rare here. */
  rareUpTo: i32 = -1;
  rareCount: i32 = 0;
  /** How many of its cells have been passed, and the last rare one. */
  passed: i32 = 0;
  last: RareCell | null = null;
}

class RareCell {
  cell: i32 = 0;
  place: i32 = 0;
  /** In cells of its column, to the nearest other rare one or the column's end. */
  distance: i32 = 0;
}

function judge(column: Column): i32 {
  const size: f64 = column.size;
  const typical = column.sum / size;
  return size >= LEAST_CELLS && typical * NORM_PART >= size ? (Math.floor(typical / RARITY) as i32) : 0;
}

function noteRare(column: Column, cell: i32): RareCell {
  const rare = new RareCell();
  const last = column.last;
  rare.cell = cell;
  rare.place = column.passed;
  rare.distance = last !== null ? rare.place - last.place : column.size;
  if (last !== null) last.distance = lesser(last.distance, rare.distance);
  column.last = rare;
  column.rareCount++;
  return rare;
}

/** It spends the cells: their columns become places in a list, and their words handles in `counts`. */
function findOdd(cells: Cells, counts: Table, known: Table, found: Oddities): void {
  const words = cells.words;
  const places = cells.columns;
  const count = cells.count;
  const columns: Column[] = [];
  for (let at = 0; at < count; at++) {
    words[at] = (counts.add(words[at]!, 1) << 1) | (words[at]! & 1);
    let place = known.get(places[at]!);
    if (place === 0) {
      place = columns.push(new Column());
      known.set(places[at]!, place);
    }
    places[at] = place - 1;
  }
  for (let at = 0; at < count; at++) {
    const column = columns[places[at]!]!;
    column.size++;
    column.sum += counts.read(words[at]! >> 1);
  }
  for (let at = 0; at < columns.length; at++) columns[at]!.rareUpTo = judge(columns[at]!);
  const rares: RareCell[] = [];
  for (let at = 0; at < count; at++) {
    const column = columns[places[at]!]!;
    column.passed++;
    if (counts.read(words[at]! >> 1) <= column.rareUpTo) rares.push(noteRare(column, at));
  }
  for (let at = 0; at < rares.length; at++) {
    const rare = rares[at]!;
    const column = columns[places[rare.cell]!]!;
    const word = words[rare.cell]!;
    // A column may have a norm in one section and none in the next, so a word that stands far from others is odd too.
    const share = Math.min((column.rareCount as f64) / column.size, NEARBY_CELLS / rare.distance);
    const degree = (1 - share / MOST_RARE_SHARE) / (1 + COPY_LOSS * counts.read(word >> 1));
    if (degree > 0) found.add(cells.lines[rare.cell]!, word & 1 ? degree * NUMBER_WEIGHT : degree);
  }
}

/** The odd lines from `first` to the end, in order. */
export function findOddLines(first: i32): Oddities {
  const found = new Oddities();
  const count = lineCount() - first;
  const length = Math.ceil((count as f64) / Math.ceil((count as f64) / STRETCH)) as i32;
  const cells = new Cells(length);
  const wordCounts = new Table(length * MOST_CELLS);
  const columnPlaces = new Table(length * MOST_CELLS);
  for (let from = first; from < lineCount(); from += length) {
    for (let line = from; line < lesser(from + length, lineCount()); line++) cells.addLine(line);
    findOdd(cells, wordCounts, columnPlaces, found);
    cells.count = 0;
    wordCounts.clear();
    columnPlaces.clear();
  }
  return found;
}
