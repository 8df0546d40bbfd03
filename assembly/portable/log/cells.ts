// Lines as the cells of a table. They are grouped by how they begin, and the nth words of a group are a column.
import { codeAt, findWordEnd, hashCodes, hashLetters } from "#kernels";
import { mix, Table } from "../table.ts";
import { greater, isDigit, isLetter, lesser, SPACE } from "../units.ts";
import { BLANK, Layout } from "./log.ts";
import { pastEscapes } from "./terminal.ts";

/** Only this much of a line is read. */
const MOST_WORDS: i32 = 14;
const MOST_UNITS: i32 = 240;
/**
 * A line's group; its letters, by which `nan` differs from numbers that all differ; its words; its end; and its last
 * word once more, since a verdict follows a name of any length.
 */
const MOST_CELLS: i32 = MOST_WORDS + 4;

/** Lines of further groups than this are in no column but the first. */
const MOST_GROUPS: i32 = 64;

const END_OF_LINE: i32 = 1;
const LETTERS_COLUMN: i32 = MOST_CELLS - 2;
const LAST_COLUMN: i32 = MOST_CELLS - 1;

/** The cells of some lines, in order. The lowest bit of a word says that it is a number or a group. */
export class Cells {
  /** The line of each cell in column 0, with which every line begins. */
  readonly lines: i32[] = [];
  readonly columns: Uint16Array;
  readonly words: Int32Array;
  count: i32 = 0;
  /** By a group, the number of its first column. */
  private readonly groups: Table = new Table(MOST_GROUPS);
  private groupCount: i32 = 0;
  private readonly layout: Layout = new Layout();

  constructor(mostLines: i32) {
    this.columns = new Uint16Array(mostLines * MOST_CELLS);
    this.words = new Int32Array(mostLines * MOST_CELLS);
  }

  get columnCount(): i32 {
    return (this.groupCount + 1) * MOST_CELLS;
  }

  clear(): void {
    this.lines.length = 0;
    this.count = 0;
    this.groups.clear();
    this.groupCount = 0;
  }

  private firstColumnOf(group: i32): i32 {
    const known = this.groups.get(group);
    if (known !== 0 || this.groupCount === MOST_GROUPS) return known;
    const first = ++this.groupCount * MOST_CELLS;
    this.groups.set(group, first);
    return first;
  }

  addLine(index: i32): void {
    const line = this.layout;
    line.read(index);
    if (line.indent === BLANK) return;
    const first = codeAt(line.ink);
    // Numbers may be set flush right, and a letter of any script is a letter.
    const group = isDigit(first) ? 1 : 1 + (line.indent << 8) + (isLetter(first) || first > 127 ? 0 : first);
    const columns = this.columns;
    const words = this.words;
    const firstColumn = this.firstColumnOf(group);
    this.lines.push(index);
    columns[this.count] = 0;
    words[this.count++] = (group << 1) | 1;
    if (firstColumn === 0) return;
    const to = lesser(line.to, line.ink + MOST_UNITS);
    columns[this.count] = firstColumn + LETTERS_COLUMN;
    words[this.count++] = mix(group, hashLetters(line.ink, to)) << 1;
    const start = this.count;
    let end = hashWords(line.ink, to, group, words, start, start + MOST_WORDS);
    if (end > start && end < start + MOST_WORDS && to === line.to) {
      words[end] = mix(group, END_OF_LINE) << 1;
      words[end + 1] = words[end - 1]! ^ 2;
      columns[end + 1] = firstColumn + LAST_COLUMN;
      this.count = ++end + 1;
    } else this.count = end;
    for (let at = start; at < end; at++) columns[at] = firstColumn + at - start;
  }
}

/** Writes the hash of each word to `words`, from `first` up to at most `last`, and gives where they end. */
function hashWords(from: i32, to: i32, seed: i32, words: Int32Array, first: i32, last: i32): i32 {
  let next = first;
  for (let at = from; at < to && next < last; ) {
    const end = findWordEnd(at, to);
    if (end > at)
      words[next++] = (hashCodes(at, end, seed) << 1) | (isDigit(codeAt(at)) || isDigit(codeAt(end - 1)) ? 1 : 0);
    at = greater(end + 1, pastEscapes(end, to));
    while (at < to && codeAt(at) === SPACE) at++;
  }
  return next;
}
