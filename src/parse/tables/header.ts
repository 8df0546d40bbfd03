// Finding the header of a printed table. A rule under a line shows that it is one. So do figures: a header has words
// where its rows have numbers or dates.
import { lineEnd } from "../../text/lines.js";
import type { Span } from "../json.js";
import { isRule } from "../rule.js";
import { DIALECTS, type Dialect, type Layout, lineAt } from "./dialects.js";

export interface Header extends Span, Layout {
  readonly dialect: Dialect;
  readonly names: readonly string[];
  /** Where the rows start. */
  readonly body: number;
  /** The columns whose first cells are figures, and whose name is none. */
  readonly figures: readonly number[];
}

/** The first header stands within this many lines, after a title, the query or a rule. */
const HEADER_LINES = 8;
/** This many rows under a header are tried, of which this share must fit it. */
const FIRST_ROWS = 12;
const FIRST_SHARE = 0.8;
/** With no rule under it, the first header needs this many rows. */
const LEAST_ROWS = 5;
const LONGEST_NAME = 60;
const LONGEST_HEADER = 12_000;

/** Whether a cell begins as a number or a date does: `17`, `-$4.50`, `2024-05-01`. */
export function isFigure(cell: string): boolean {
  let at = 0;
  while (at < 3 && at < cell.length && " -+(.*$€£¥".includes(cell[at]!)) at++;
  return cell.charCodeAt(at) >= 48 && cell.charCodeAt(at) <= 57;
}

/** What programs print for a missing value. */
export const isNothing = (cell: string): boolean =>
  cell.length <= 6 && /^(?:null|none|<none>|nan?|n\/a|-|)$/i.test(cell);

/** Names are short words, each once. Years may name columns too, but not the first, which may have no name. */
export function areNames(cells: readonly string[]): boolean {
  const isName = (name: string, at: number): boolean =>
    (/^ *[\p{L}_#%][^{}=;:]*$/u.test(name) && !isNothing(name)) || (at === 0 ? name === "" : /^\d{4}$/.test(name));
  return cells.every(isName) && new Set(cells).size === cells.length;
}

/** Whether a row has about as many cells as the header. Empty cells at the end are often left off. */
export function fits({ dialect, width }: Pick<Header, "dialect" | "width">, { length }: readonly string[]): boolean {
  const most = dialect.format === "aligned" ? width + 1 : width;
  return length <= most && length >= Math.max(dialect.leastColumns, Math.min(width - 1, Math.ceil(0.6 * width)));
}

function firstRows(text: string, from: number, dialect: Dialect, layout: Layout): string[][] {
  const rows: string[][] = [];
  for (let at = from, tried = 0; at < text.length && rows.length < FIRST_ROWS && tried < 3 * FIRST_ROWS; tried++) {
    const { cells, end } = dialect.read(text, at, layout);
    const isEmpty = !cells.some(Boolean) || isRule(lineAt(text, at));
    // What follows a ruled table, such as its count or another table, says nothing about it.
    if (layout.rule && (isEmpty || cells.length < 2) && rows.length > 0) break;
    if (!isEmpty) rows.push(cells);
    at = end + 1;
  }
  return rows;
}

function headerIn(dialect: Dialect, text: string, start: number, rule: string, leastRows: number): Header | undefined {
  const { cells, end, isBroken } = dialect.read(text, start, { rule, width: Number.POSITIVE_INFINITY });
  const names = cells.map((name) => name.trim());
  // Some programs end every line with the delimiter.
  if (!rule && names.length > dialect.leastColumns && names.at(-1) === "") names.pop();
  const width = names.length;
  if (width < dialect.leastColumns || names.some(({ length }) => length > LONGEST_NAME)) return undefined;
  if (!rule && (isBroken || !areNames(names))) return undefined;
  const body = (rule ? lineEnd(text, end + 1) : end) + 1;
  const tried = firstRows(text, body, dialect, { rule, width });
  const rows = tried.filter((row) => fits({ dialect, width }, cells.length > width ? row.slice(0, -1) : row));
  if (rows.length < (rule ? Math.max(1, tried.length / 2) : Math.max(leastRows, FIRST_SHARE * tried.length)))
    return undefined;
  // The lines of a log are alike too, but its first is no header: it shares a word with those below.
  if (!rule && rows.some((row) => names.some((name, at) => name && name === row[at]))) return undefined;
  const figures = [...names.keys()].filter((at) => {
    const own = rows.map((row) => row[at] ?? "");
    const [count, words] = [
      own.filter(isFigure).length,
      own.filter((cell) => !isFigure(cell) && !isNothing(cell)).length,
    ];
    // One word may be the real header, where this line is only a title.
    return !isFigure(names[at]!) && count > words && words <= 1;
  });
  return { start, end, dialect, names, width, rule, body, figures };
}

/** The header that the line at `from` is, if it is one. */
export function headerAt(text: string, from: number, leastRows: number): Header | undefined {
  const start = text.charCodeAt(from) === 0xfeff ? from + 1 : from;
  const end = lineEnd(text, start);
  if (end - start > LONGEST_HEADER) return undefined;
  const [line, below] = [lineAt(text, start, end), lineAt(text, end + 1)];
  const rule = isRule(below) ? below : "";
  // Most lines of code and logs are ruled out at a glance.
  if (rule ? isRule(line) : /^\s*\d|[{}=:]/.test(line)) return undefined;
  for (const dialect of DIALECTS) {
    const header = dialect.mayHead(line, rule) && headerIn(dialect, text, start, rule, leastRows);
    if (header) return header;
  }
  return undefined;
}

/** The header near the text's start. It reads only a few lines. */
export function firstHeader(text: string): Header | undefined {
  for (let start = 0, tried = 0; start < text.length && tried < HEADER_LINES; tried++) {
    const header = headerAt(text, start, LEAST_ROWS);
    if (header) return header;
    start = lineEnd(text, start) + 1;
  }
  return undefined;
}
