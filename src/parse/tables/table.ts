// The one shape of every table and list of records, whatever its format.
import { lineEnd } from "../../text/lines.js";
import type { Span } from "../json.js";

/** A cell's text, without quotes, escapes or padding. Only JSON has `null`, and `undefined` for a key that is missing. */
export type Cell = string | null | undefined;

export interface Column {
  /** A nested key is `a.b`, and a place in a list `[0]`. */
  readonly name: string;
  /** Whether its cells are surely its own. If not, state nothing about it. */
  readonly isOwn: boolean;
  /** Whether, besides, no other has its name, and equal texts are equal values, which `1` and `"1"` are not. */
  readonly isSure: boolean;
  /** Whether JSON has it without quotes, so that its numbers are surely numbers. */
  readonly isNumeric?: boolean;
}

/** CSV and its kin; cells between bars; columns lined up with spaces; JSON. */
export type Format = "delimited" | "bars" | "aligned" | "json";

/** The mildest doubt. Such a line holds no number, so sums are the same whether or not it is a row. */
export const MAY_BE_NOTE = "a row may be a note";

export interface Table {
  readonly format: Format;
  /** What the offsets and lines refer to. For a table within a string of JSON, that is the string's own text. */
  readonly text: string;
  /** Its path in JSON, as in `data.orders`. */
  readonly name: string;
  /** The line of the columns' names. JSON has none. */
  readonly header: Span | undefined;
  readonly columns: readonly Column[];
  /** Titles, rules, empty rows and a total are no rows. */
  readonly count: number;
  /** Why it is not sure which lines are rows. If there is a doubt, state no count. */
  readonly doubt: string | undefined;
  /** Rows are counted from 0. A row ends before its line end, and a member of an object starts at its key. */
  row(index: number): Span;
  /** The line on which a row starts, counted from 0. */
  line(index: number): number;
  /** In the order of the columns. They are read anew at each call, so that a large table takes little memory. */
  cells(index: number): Cell[];
}

/** The part of a table that says where its rows are. `bounds` holds each row's start and end in turn. */
export function rowsAt(text: string, bounds: readonly number[]): Pick<Table, "text" | "count" | "row" | "line"> {
  const lines: number[] = [];
  let [line, end] = [-1, -1];
  return {
    text,
    count: bounds.length / 2,
    row: (index) => ({ start: bounds[2 * index]!, end: bounds[2 * index + 1]! }),
    line(index) {
      while (lines.length <= index) {
        for (; end < bounds[2 * lines.length]!; line++) end = lineEnd(text, end + 1);
        lines.push(line);
      }
      return lines[index]!;
    },
  };
}

/** The cells of these columns, each from top to bottom. */
export function columnCells({ count, cells }: Table, columns: readonly number[]): Cell[][] {
  const all = columns.map(() => new Array<Cell>(count));
  for (let row = 0; row < count && all.length > 0; row++) {
    const own = cells(row);
    for (let at = 0; at < all.length; at++) all[at]![row] = own[columns[at]!];
  }
  return all;
}

/** So many cells are held at once, which takes about 30 MB. After four such lots, further columns are passed over. */
const CELLS_AT_ONCE = 800_000;
const MOST_LOTS = 4;

export function eachColumn(table: Table, visit: (cells: readonly Cell[], column: Column) => void): void {
  const size = Math.ceil(CELLS_AT_ONCE / table.count);
  for (let from = 0; from < Math.min(table.columns.length, MOST_LOTS * size); from += size) {
    const lot = [...table.columns.keys()].slice(from, from + size);
    for (const [at, cells] of columnCells(table, lot).entries()) visit(cells, table.columns[from + at]!);
  }
}
