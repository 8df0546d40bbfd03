// Lines as the cells of a table. They are grouped by how they begin, and the nth words of a group are a column.
import { codeAt } from "#kernels";
import { mix } from "../table.ts";
import { BAR, CARET, COMMA, ESCAPE, greater, isDigit, isLetter, lesser, SPACE } from "../units.ts";
import { BLANK, Layout } from "./log.ts";
import { pastEscape } from "./terminal.ts";

/** Only this much of a line is read. */
const MOST_WORDS: i32 = 14;
const MOST_UNITS: i32 = 240;
/** A line's group, its words, its end, and its last word once more, since a verdict follows a name of any length. */
export const MOST_CELLS: i32 = MOST_WORDS + 3;

const END_OF_LINE: i32 = 1;
const LAST_COLUMN: i32 = MOST_CELLS;

/** The cells of some lines, in order. The lowest bit of a word says that it has no letter. */
export class Cells {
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
    this.push(0, 0, (group << 1) | 1);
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
