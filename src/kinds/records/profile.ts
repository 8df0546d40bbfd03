// What is said of all the rows, by a marker and by recall, so that a model does not count or average those that it sees.
import type { Term } from "../../cut/terms.js";
import { readColumn } from "../../parse/tables/column.js";
import { meanOf, sumOf } from "../../parse/tables/decimal.js";
import type { Cell, Column, Table } from "../../parse/tables/table.js";
import { compareRows, isEmpty, unitsOf, type Values } from "../../parse/tables/values.js";
import type { Scanner } from "../../scan/index.js";
import { brief } from "../../text/clip.js";

/** The counts of a column's values are told if it has no more values than this, and no name or value is longer. */
const TOLD_VALUES = 8;
const TOLD_LENGTH = 40;
/** Past this many, different values are not counted. */
const COUNTED_VALUES = 1000;
/** The sum of such a column means nothing. */
const ID = /(?:\b|_)(?:id|zip|postcode|code|sku|phone|version)$/i;

/** A text in quotes, unless it cannot be taken for another, nor for the punctuation around it. */
export function spelt(cell: Cell): string {
  if (!cell) return cell === undefined ? "missing" : cell === null ? "null" : "empty";
  const isPlain = cell === cell.trim() && !/^(?:null|empty|missing|different values)$|^[-\d]|[,;:"()\p{C}]/u.test(cell);
  return isPlain ? cell : JSON.stringify(cell);
}

/** Whether a marker would show the words as they are. */
const survives = (words: string): boolean => brief(words, TOLD_LENGTH) === words && !/[[\]]/.test(words);

export const upTo = (length: number, from = 0): number[] =>
  new Array<number>(length).fill(from).map((_, at) => from + at);

export type Figures = Partial<
  Record<"count" | "sum" | "mean" | "least" | "greatest" | "unit" | "empty" | "unread", string>
>;

/** Of a column of numbers or dates, in these rows. Numbers of several units have only their count. */
export function figuresOf(values: Values, rows: readonly number[], adds = true): Figures {
  const { cells, keys, numerals, type, labels } = values;
  const read = rows.filter((row) => !Number.isNaN(keys[row]));
  const empty = rows.filter((row) => Number.isNaN(keys[row]) && isEmpty(cells[row])).length;
  const units = unitsOf(values, read);
  const figures: Figures = { count: `${read.length}` };
  if (units.length > 1) figures.unit = "mixed";
  else if (read.length > 0) {
    if (type === "numbers" && adds && labels !== "versions") {
      figures.sum = sumOf(read.map((row) => numerals[row]!));
      figures.mean = meanOf(figures.sum, read.length);
    }
    const end = (sign: number): string =>
      (type === "dates" || labels ? cells : numerals)[
        read.reduce((a, b) => (sign * compareRows(values, b, a) > 0 ? b : a))
      ]!;
    Object.assign(figures, { least: end(-1), greatest: end(1) }, units[0] && { unit: units[0] });
  }
  const unread = rows.length - read.length - empty;
  return Object.assign(figures, empty && { empty: `${empty}` }, unread && { unread: `${unread}` });
}

/** As in `sum 41.50, mean 8.3, least 2`. */
export const inWords = (figures: Figures): string[] => Object.entries(figures).map((pair) => pair.join(" "));

/** As in `1600 paid, 400 refunded`, or else how many different values the cells have. */
export function tallyOf(cells: readonly Cell[], most = Number.POSITIVE_INFINITY): string[] {
  const counts = new Map<Cell, number>();
  for (const cell of cells) if (counts.set(cell, (counts.get(cell) ?? 0) + 1).size > most) return [];
  const values = [...counts.keys()];
  if (counts.size <= TOLD_VALUES && values.map(spelt).every(survives))
    return [...counts].sort((a, b) => b[1] - a[1]).map(([cell, rows]) => `${rows} ${spelt(cell)}`);
  const blanks = values.filter((cell) => !cell).map((cell) => `${counts.get(cell)} ${spelt(cell)}`);
  return [`${counts.size - blanks.length} different values`, ...blanks];
}

/** As in `amount: sum 41.50, mean 8.3, least 2, greatest 19`, where that is sure and says something. `adds` allows a sum. */
export function profileOf(table: Table, column: Column, cells: readonly Cell[], adds: boolean): string[] {
  const { name, isSure, isOwn } = column;
  if (table.doubt || !isOwn || !name || brief(name, TOLD_LENGTH) !== name) return [];
  const present = cells.reduce((count, cell) => count + Number(cell !== undefined), 0);
  if (present < 2 || table.columns.filter((other) => other.name === name).length > 1) return [];
  const values = readColumn(table, column, cells);
  const isText = values.type === "text" || values.labels !== undefined;
  const tally = isSure ? tallyOf(cells, Math.min(cells.length / 3, isText ? COUNTED_VALUES : TOLD_VALUES)) : [];
  // Where every value is told, no guess is needed.
  const hasFigures = !isText && (values.guess ? tally.length === 0 : tally.length !== 1);
  const isId = ID.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_"));
  const { count: _, ...figures } = hasFigures ? figuresOf(values, upTo(cells.length), adds && !isId) : ({} as Figures);
  const words = [...inWords(figures), ...(hasFigures && values.guess ? [values.guess] : []), ...tally];
  return words.length > 0 ? [`${spelt(name)}: ${words.join(", ")}`] : [];
}

export const HOW_TO_QUERY = "recall computes on all with where, sort, limit, columns, groupBy, stats";

/** The columns' profiles that fit, in their order. Those that the question names go first, and those that say little last. */
export function fittingProfile(
  profile: readonly string[],
  room: number,
  terms: readonly Term[],
  scanner: Scanner,
): string {
  const rank = (words: string): number =>
    terms.some(({ stem }) => words.split(":", 1)[0]!.toLowerCase().includes(stem))
      ? 0
      : words.includes(", ") && !/ missing| different /.test(words)
        ? 1
        : 2;
  let left = room;
  const fitting = profile
    .toSorted((a, b) => rank(a) - rank(b))
    .filter((words) => {
      const price = scanner.tokens(words) + 1;
      if (price > left) return false;
      left -= price;
      return true;
    });
  return fitting.length > 0 ? ` (${profile.filter((words) => fitting.includes(words)).join("; ")})` : "";
}
