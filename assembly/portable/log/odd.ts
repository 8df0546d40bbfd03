// Lines that differ where their neighbours agree: `Pending` in a column of `Running`, one `destroyed` among many
// `updated`. A word is odd if it is rare in a column whose other words are common. No word is known beforehand, so any
// language will do.
import { lineCount } from "#kernels";
import { mix, Table } from "../table.ts";
import { lesser } from "../units.ts";
import { Cells } from "./cells.ts";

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

/** This many lines, spread over a text, tell whether it is regular. */
const SAMPLE: i32 = 24;

/** Whether three lines in four agree in two columns. */
export function isOneTable(): bool {
  return countStrays(18) <= 6;
}

/** Whether the text is a table or a series of like blocks: nearly every line agrees with two others in two columns. */
export function isRegular(): bool {
  return countStrays(3) <= 3;
}

/** How many lines of the sample lack two words that `sharedBy` of its lines have in the same column. */
function countStrays(sharedBy: i32): i32 {
  const cells = new Cells(SAMPLE);
  for (let at = 0; at < SAMPLE; at++) cells.addLine(Math.floor(((at + 0.5) * lineCount()) / SAMPLE) as i32);
  const words = cells.words;
  const counts = new Table(cells.count);
  for (let at = 0; at < cells.count; at++) words[at] = counts.add(mix(cells.columns[at]!, words[at]!), 1);
  let strays = 0;
  for (let at = 0; at < cells.count; ) {
    let shared = 0;
    // A line's first two cells are no words, and its last says again what the one before its end did.
    for (at += 2; at < cells.count && cells.columns[at] !== 0; at++) {
      const isLast = at + 1 === cells.count || cells.columns[at + 1] === 0;
      if (!isLast && counts.read(words[at]!) >= sharedBy) shared++;
    }
    if (shared < 2) strays++;
  }
  return strays;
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

/** The greatest count at which a word is rare, in a column of `size` cells whose words' counts add up to `sum`. */
function rareUpTo(size: f64, sum: f64): i32 {
  return size >= LEAST_CELLS && sum * NORM_PART >= size * size ? (Math.floor(sum / size / RARITY) as i32) : 0;
}

class RareCell {
  line: i32 = 0;
  column: i32 = 0;
  /** Its word's count, above the word's lowest bit. */
  word: i32 = 0;
  /** Among the cells of its column: its place, and how far it is from the nearest other rare one. */
  place: i32 = 0;
  distance: i32 = STRETCH;
}

/** It spends the cells: each word becomes its count, above its lowest bit. */
function findOdd(cells: Cells, counts: Table, found: Oddities): void {
  const words = cells.words;
  const columns = cells.columns;
  const count = cells.count;
  const sizes = new Int32Array(cells.columnCount);
  const limits = new Int32Array(cells.columnCount);
  for (let at = 0; at < count; at++) words[at] = (counts.add(words[at]!, 1) << 1) | (words[at]! & 1);
  for (let at = 0; at < count; at++) {
    const column: i32 = columns[at]!;
    const times = counts.read(words[at]! >> 1);
    words[at] = (times << 1) | (words[at]! & 1);
    sizes[column] = sizes[column]! + 1;
    limits[column] = limits[column]! + times;
  }
  for (let column = 0; column < sizes.length; column++) limits[column] = rareUpTo(sizes[column]!, limits[column]!);
  rate(findRare(cells, limits), sizes, found);
}

function findRare(cells: Cells, limits: Int32Array): RareCell[] {
  const words = cells.words;
  const columns = cells.columns;
  const passed = new Int32Array(limits.length);
  const rares: RareCell[] = [];
  for (let at = 0, count = cells.count; at < count; at++) {
    const column: i32 = columns[at]!;
    passed[column] = passed[column]! + 1;
    if (words[at]! >> 1 > limits[column]!) continue;
    const rare = new RareCell();
    rare.line = cells.lines[passed[0]! - 1]!;
    rare.column = column;
    rare.word = words[at]!;
    rare.place = passed[column]!;
    rares.push(rare);
  }
  return rares;
}

function rate(rares: RareCell[], sizes: Int32Array, found: Oddities): void {
  const rareCounts = new Int32Array(sizes.length);
  const latest = new Int32Array(sizes.length);
  for (let at = 0; at < rares.length; at++) {
    const rare = rares[at]!;
    if (rareCounts[rare.column] !== 0) {
      const before = rares[latest[rare.column]!]!;
      rare.distance = rare.place - before.place;
      before.distance = lesser(before.distance, rare.distance);
    }
    rareCounts[rare.column] = rareCounts[rare.column]! + 1;
    latest[rare.column] = at;
  }
  for (let at = 0; at < rares.length; at++) {
    const rare = rares[at]!;
    // A column may have a norm in one section and none in the next, so a word that stands far from others is odd too.
    const share = Math.min((rareCounts[rare.column]! as f64) / sizes[rare.column]!, NEARBY_CELLS / rare.distance);
    const degree = (1 - share / MOST_RARE_SHARE) / (1 + COPY_LOSS * (rare.word >> 1));
    if (degree > 0) found.add(rare.line, rare.word & 1 ? degree * NUMBER_WEIGHT : degree);
  }
}

/** The odd lines from `first` to the end, in order. */
export function findOddLines(first: i32): Oddities {
  const found = new Oddities();
  const count = lineCount() - first;
  const length = Math.ceil((count as f64) / Math.ceil((count as f64) / STRETCH)) as i32;
  const cells = new Cells(length);
  const counts = new Table(cells.words.length);
  for (let from = first; from < lineCount(); from += length) {
    for (let line = from; line < lesser(from + length, lineCount()); line++) cells.addLine(line);
    findOdd(cells, counts, found);
    cells.clear();
    counts.clear();
  }
  return found;
}
