// The ways in which a printed row is divided into cells.

import { dsvFormat } from "d3-dsv";
import { lineEnd } from "../../text/lines.js";
import type { Format } from "./table.js";

export interface PrintedRow {
  readonly cells: string[];
  /** Where its last line ends. */
  readonly end: number;
  /** It breaks the dialect's rules, as with a quote that is never closed, so its cells are a guess. */
  readonly isBroken?: boolean;
}

/** What a header tells of the rows under it. */
export interface Layout {
  /** The line that underlines it, or "". */
  readonly rule: string;
  readonly width: number;
}

export interface Dialect {
  readonly format: Format;
  /** With fewer columns, ordinary text would pass for such a table. */
  readonly leastColumns: number;
  /** Whether a line may be its header, as a first and cheap test. */
  mayHead(line: string, rule: string): boolean;
  read(text: string, start: number, layout: Layout): PrintedRow;
}

/** Only a CR is taken off: a tab at the end stands before an empty cell. */
export function lineAt(text: string, start: number, end: number = lineEnd(text, start)): string {
  return text.slice(start, text.charCodeAt(end - 1) === 13 ? end - 1 : end);
}

/** The end of the first line at which all the quotes since `start` are closed, or -1. */
function endOfQuotes(text: string, start: number): number {
  for (let at = start, end = lineEnd(text, start); ; ) {
    const opening = text.indexOf('"', at);
    if (opening < 0 || opening > end) return end;
    at = text.indexOf('"', opening + 1) + 1;
    if (at === 0) return -1;
    if (at > end) end = lineEnd(text, at);
  }
}

function delimited(delimiter: string): Dialect {
  let parser: ReturnType<typeof dsvFormat> | undefined;
  /** The parser forgives any fault, so its cells are believed only if they spell the row again. */
  function parse(row: string): string[] | undefined {
    parser ??= dsvFormat(delimiter);
    const [cells = []] = parser.parseRows(row);
    let at = 0;
    for (const cell of cells) {
      const spelt = row[at] === '"' ? `"${cell.replaceAll('"', '""')}"` : cell;
      if (!row.startsWith(spelt, at) || (row[at + spelt.length] ?? delimiter) !== delimiter) return undefined;
      at += spelt.length + 1;
    }
    return at > row.length ? cells : undefined;
  }
  function read(text: string, start: number): PrintedRow {
    const end = lineEnd(text, start);
    const line = lineAt(text, start, end);
    const cells = line.includes('"') ? parse(line) : line.split(delimiter);
    if (cells) return { cells, end };
    const last = endOfQuotes(text, start);
    const whole = last > end ? parse(lineAt(text, start, last)) : undefined;
    if (!whole) return { cells: line.split(delimiter), end, isBroken: true };
    // Most programs that write tabs or bars quote nothing, so two stray quotes may have swallowed the rows between them.
    const mayHoldRows =
      "\t|".includes(delimiter) && whole.some((cell) => cell.includes("\n") && cell.includes(delimiter));
    return { cells: whole, end: last, isBroken: mayHoldRows };
  }
  return { format: "delimited", leastColumns: 2, mayHead: (line) => line.includes(delimiter), read };
}

const isBar = (character: string | undefined): boolean => character === "|" || character === "│";

/** The cells with their padding. Markdown escapes a bar in a cell; elsewhere the rule's joints tell which bars divide. */
function betweenBars(line: string, rule: string, most: number): string[] {
  if (line.includes("\\|") && rule.includes("|"))
    return line.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|"));
  const cells = line.split(line.includes("│") ? "│" : "|");
  if (cells.length <= most) return cells;
  const joints = Array.from(rule.matchAll(/[+|├┼┤]/g), ({ index }) => index);
  if (joints.length !== most - 1 || !joints.every((at) => isBar(line[at]))) return cells;
  return [-1, ...joints].map((at, index) => line.slice(at + 1, joints[index]));
}

/** Markdown, MySQL and tables drawn in boxes. */
const BOXED: Dialect = {
  format: "bars",
  leastColumns: 2,
  mayHead: (line) => isBar(line.trimStart()[0]),
  read(text, start, { rule, width }) {
    const end = lineEnd(text, start);
    const [before, ...cells] = betweenBars(lineAt(text, start, end), rule, width + 2).map((cell) => cell.trim());
    if (before) return { cells: [before, ...cells], end, isBroken: true };
    // MySQL prints a cell's line end as it is, which leaves the row open.
    if (cells.at(-1)) return { cells, end, isBroken: !rule.endsWith("-") };
    return { cells: cells.slice(0, -1), end };
  },
};

/** psql ends a cell with this where it goes on in the next line. */
const goesOn = (cell: string): boolean => cell.endsWith("+") || cell.endsWith("↵");

/** psql puts one space before a text, so any more are the text's own. It pads numbers on the left. */
function unpadded(cell: string): string {
  const bare = cell.trim();
  return cell[0] !== " " || /^[-$]*\d[\d.,e+-]*$/.test(bare) ? bare : cell.slice(1).trimEnd();
}

/** psql, and Markdown without its outer bars. */
const BARS: Dialect = {
  format: "bars",
  leastColumns: 2,
  mayHead: (line, rule) => line.includes(rule ? "|" : " | ") || line.includes("│"),
  read(text, start, { rule, width }) {
    let end = lineEnd(text, start);
    let parts = betweenBars(lineAt(text, start, end), rule, width);
    if (!rule.includes("+") && !rule.includes("┼")) return { cells: parts.map((cell) => cell.trim()), end };
    const above = parts.map(() => "");
    while (parts.some(goesOn)) {
      const next = betweenBars(lineAt(text, end + 1), rule, width);
      // A last cell may end in a plus of its own, as `C++` does.
      if (next.length !== parts.length || next.some((cell, at) => !goesOn(parts[at]!) && cell.trim())) break;
      for (const [at, cell] of parts.entries()) {
        // Nor is that plus psql's if nothing follows and it stands short of the column's edge.
        const isOwn = at === parts.length - 1 && !next[at]!.trim() && cell.length < rule.split(/[+┼]/).at(-1)!.length;
        above[at] += goesOn(cell) && !isOwn ? `${unpadded(cell.slice(0, -1))}\n` : unpadded(cell);
      }
      [parts, end] = [next, lineEnd(text, end + 1)];
    }
    return { cells: parts.map((cell, at) => above[at] + unpadded(cell)), end };
  },
};

/** As `kubectl`, `docker` and pandas print them. An empty cell leaves no trace. */
const ALIGNED: Dialect = {
  format: "aligned",
  leastColumns: 3,
  mayHead: (line) => line.trim().includes("  "),
  read: (text, start) => ({ cells: lineAt(text, start).trim().split(/ {2,}/), end: lineEnd(text, start) }),
};

/** As `ps` and `df` print them: one space may be all that divides two cells, and the last cell holds the rest. */
export const WORDS: Dialect = {
  format: "aligned",
  leastColumns: 3,
  mayHead: (line) => line.trim().includes("  ") && /^ *(?:[A-Z%#][A-Z\d%/_+()-]*(?: +|$))+$/.test(line),
  read(text, start, { width }) {
    const words = lineAt(text, start).trim().split(/ +/);
    const cells = words.length > width ? [...words.slice(0, width - 1), words.slice(width - 1).join(" ")] : words;
    return { cells, end: lineEnd(text, start) };
  },
};

/** In the order in which they are tried. */
export const DIALECTS: readonly Dialect[] = /* @__PURE__ */ (() => [
  BOXED,
  BARS,
  delimited("\t"),
  delimited("|"),
  delimited(";"),
  delimited(","),
  ALIGNED,
  WORDS,
])();
