// Finding a table in a text: its dialect, its header and its rows.

import { JsonText, type Span } from "../../parse/json.js";
import { isRule } from "../../parse/rule.js";
import { countLineEnds } from "../../text/lines.js";
import { hasShare } from "../sample.js";
import { DIALECTS, type Dialect, hasOddQuotes, WORDS } from "./dialects.js";

export interface Table {
  /** Absent where each line is a record of JSON. */
  readonly dialect: Dialect | undefined;
  readonly names: readonly string[];
  /** Where the header's line starts and its rule ends, and so the rows start. */
  readonly header: Span;
}

/** The header stands within this many lines, after a title, the query or a rule. */
const HEADER_LINES = 8;
/** This many rows under the header are tried, of which this share must fit it; and this share of all lines. */
const FIRST_ROWS = 12;
const LEAST_ROWS = 5;
const FIRST_SHARE = 0.8;
const WHOLE_SHARE = 0.7;
const LONGEST_NAME = 60;
const LONGEST_HEADER = 12_000;
/** Most lines of code and logs are ruled out at a glance, unless a rule follows them. */
const NO_NAMES = /^\s*\d|[{}=:]/;
const RULE_START = /^[ |:+├╞]*[-=─━═]/;
/** A quote that is not closed within this many lines was a stray one. */
const LINES_A_ROW = 50;
const RECORD_EDGE = /\n(\S)/g;
/** A shorter text has too few rows to pack or to cut. */
const LEAST_LENGTH = 300;

function lineEnd(text: string, from: number): number {
  const found = text.indexOf("\n", from);
  return found < 0 ? text.length : found;
}

/** Only a CR is taken off: a tab at the end stands before an empty cell. */
export function rowAt(text: string, { start, end }: Span): string {
  return text.slice(start, text[end - 1] === "\r" ? end - 1 : end);
}

/** jq prints each record indented, from a `{` to a `}` that stand alone. */
function recordEnd(text: string, firstLineEnd: number): number {
  RECORD_EDGE.lastIndex = firstLineEnd;
  return RECORD_EDGE.exec(text)?.[1] === "}" ? lineEnd(text, RECORD_EDGE.lastIndex) : firstLineEnd;
}

/** The end of the row that starts at `start`, before its line end. */
export function rowEnd(text: string, start: number, dialect: Dialect | undefined): number {
  const first = lineEnd(text, start);
  if (!dialect) return first - start <= 2 && text[start] === "{" ? recordEnd(text, first) : first;
  if (!dialect.hasQuotes) return first;
  const line = text.slice(start, first);
  if (!line.includes('"') || !hasOddQuotes(line) || dialect.cells(line).at(-1)![0] !== '"') return first;
  for (let end = first, count = 1; end < text.length && count < LINES_A_ROW; count++) {
    const next = lineEnd(text, end + 1);
    if (hasOddQuotes(text.slice(end, next))) return next;
    end = next;
  }
  return first;
}

function fits({ dialect, names }: Table, row: string, extra = dialect?.slack ?? 0): boolean {
  if (!dialect) return row[0] === "{" && row.trimEnd().at(-1) === "}";
  const { length } = dialect.cells(row, names.length);
  const least = Math.max(dialect.leastColumns, names.length - dialect.slack);
  return length >= least && length <= names.length + extra && !isRule(row);
}

function firstRows(text: string, from: number, dialect: Dialect | undefined): string[] {
  const rows: string[] = [];
  for (let at = from, tried = 0; at < text.length && rows.length < FIRST_ROWS && tried < 3 * FIRST_ROWS; tried++) {
    const end = rowEnd(text, at, dialect);
    const row = rowAt(text, { start: at, end });
    if (row.trim() && !isRule(row)) rows.push(row);
    at = end + 1;
  }
  return rows;
}

/** Names are short words, each once. Years may name columns too, but not the first. */
function areNames(names: readonly string[], dialect: Dialect, isRuled: boolean): boolean {
  if (names.length < dialect.leastColumns || names.some(({ length }) => length > LONGEST_NAME)) return false;
  if (dialect === WORDS) return names.every((name) => /^[A-Z%#][A-Z\d%/_+()-]*$/.test(name));
  if (isRuled) return true;
  const isName = (name: string, at: number): boolean =>
    /^\uFEFF?"?[\p{L}_#%][^{}=;:]*$/u.test(name) || (at === 0 ? name === "" : /^"?\d{4}"?$/.test(name));
  return new Set(names).size === names.length && names.every(isName);
}

function tableAt(text: string, start: number, dialect: Dialect): Table | undefined {
  let end = lineEnd(text, start);
  const names = dialect.cells(rowAt(text, { start, end }));
  const isRuled = isRule(text.slice(end + 1, lineEnd(text, end + 1)));
  if (!areNames(names, dialect, isRuled)) return undefined;
  if (isRuled) end = lineEnd(text, end + 1);
  const table = { dialect, names, header: { start, end } };
  const rows = firstRows(text, end + 1, dialect);
  const fitting = rows.filter((row) => fits(table, row));
  if (fitting.length < Math.max(LEAST_ROWS, FIRST_SHARE * rows.length)) return undefined;
  // The lines of a log are alike too, but its first is no header: it shares a word with those below.
  if (
    !isRuled &&
    fitting.some((row) => dialect.cells(row, names.length).some((cell, at) => cell && cell === names[at]))
  ) {
    return undefined;
  }
  // Sampled lines are cut short, and may be parts of a row.
  const isHard = rows.some((row) => row.length > 250 || row.includes("\n"));
  return isHard || hasShare(text, (line) => isRule(line) || fits(table, line), WHOLE_SHARE) ? table : undefined;
}

function recordsAt(text: string, start: number): Table | undefined {
  const rows = firstRows(text, start, undefined);
  const records = rows.filter((row) => row[0] === "{" && new JsonText(row).end(0) === row.trimEnd().length);
  if (records.length < Math.max(2, FIRST_SHARE * rows.length)) return undefined;
  return { dialect: undefined, names: [], header: { start, end: start - 1 } };
}

export function findTable(text: string): Table | undefined {
  if (text.length < LEAST_LENGTH) return undefined;
  for (let start = 0, tried = 0; start < text.length && tried < HEADER_LINES; tried++) {
    if (text[start] === "{") return recordsAt(text, start);
    const end = lineEnd(text, start);
    const line = text.slice(start, end);
    const mayBeHeader =
      line.length <= LONGEST_HEADER && (!NO_NAMES.test(line) || RULE_START.test(text.slice(end + 1, end + 9)));
    for (const dialect of mayBeHeader ? DIALECTS : []) {
      const table = dialect.sign.test(line) && !isRule(line) && tableAt(text, start, dialect);
      if (table) return table;
    }
    start = end + 1;
  }
  return undefined;
}

/** Calls `visit` with each row, or other line among the rows, and its first line's index. Returns where the footer starts. */
export function eachRow(text: string, table: Table, visit: (span: Span, line: number, isRow: boolean) => void): number {
  let line = text.slice(0, table.header.end + 1).split("\n").length - 1;
  let footer = table.header.end + 1;
  let others: [Span, number][] = [];
  for (let start = footer; start < text.length; ) {
    const end = rowEnd(text, start, table.dialect);
    const row = rowAt(text, { start, end });
    // A cell may hold the delimiter, and its row is still one to count.
    if (fits(table, row, Number.POSITIVE_INFINITY)) {
      for (const [span, its] of others) visit(span, its, false);
      others = [];
      visit({ start, end }, line, true);
      footer = end + 1;
    } else if (row.trim() && !isRule(row)) others.push([{ start, end }, line]);
    line += countLineEnds(row) + 1;
    start = end + 1;
  }
  return Math.min(footer, text.length);
}
