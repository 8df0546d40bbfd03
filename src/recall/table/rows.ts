// Which rows meet a condition, and their order.
import { spelt } from "../../kinds/records/profile.js";
import { breakTie } from "../../parse/tables/decimal.js";
import type { Cell } from "../../parse/tables/index.js";
import { NOT_VERSIONS, versionKey } from "../../parse/tables/labels.js";
import {
  compareRows,
  compareText,
  isEmpty,
  readNumber,
  timeOf,
  unitsOf,
  type Values,
} from "../../parse/tables/values.js";
import { brief } from "../../text/clip.js";
import { Advice, type Condition } from "./ask.js";
import { listed, loosely } from "./names.js";

/** A column that a query uses. `note` adds to what the answer says of it. */
export interface Used {
  readonly name: string;
  readonly cells: readonly Cell[];
  values(): Values;
  note(words: string): void;
  isShared?(row: number): boolean | undefined;
}

const quoted = (cell: Cell): string => brief(spelt(cell), 60);
/** `03/04/2024`, `4 March 2024`, `Mar 4, 2024` and `1.2.10`, whose order as text is the wrong one. */
const NO_ORDER = /^(?:\d{1,3}[./-]\d+[./-]\d+(?:[ ,]|$)|(?:\w+, )?(?:\d\d? \w{3,9}|\w{3,9} \d\d?,?) \d{4}\b)/;

/** Tells of the cells in these rows that are not read. */
export function noteUnread({ values, note }: Used, rows: readonly number[]): void {
  const { cells, keys, type, guess } = values();
  const unread = rows.filter((row) => Number.isNaN(keys[row]) && !isEmpty(cells[row]));
  if (guess) note(guess);
  if (unread.length > 0) note(`${unread.length} could not be read as ${type}, such as ${quoted(cells[unread[0]!])}`);
}

/** Refuses a column whose cells in these rows have no true order. */
function checkOrder(column: Used, rows: readonly number[]): void {
  const { name, cells, values, note } = column;
  const instead = "narrow the rows with contains";
  if (values().type !== "text") {
    const units = unitsOf(values(), rows);
    if (units.length > 1) throw new Advice(`${name} mixes units (${listed(units.map(spelt), 8)}); ${instead}`);
    noteUnread(column, rows);
  } else if (NO_ORDER.test(cells.find(Boolean) ?? "")) {
    throw new Advice(`${name} holds neither numbers nor ISO dates, so its order is not known; ${instead}`);
  } else note("compared as text");
}

/** The model's value as a numeral, if it is a number in the column's unit. */
function numeralFor(
  { name, cells, values }: Used,
  value: string | number,
  rows: readonly number[],
): string | undefined {
  if (typeof value === "number") return String(value);
  const { point, comma, unit = "" } = readNumber(value) ?? {};
  const own = unitsOf(values(), rows)[0];
  if (unit && unit !== own && (own || !/\p{Sc}/u.test(unit))) return undefined;
  if (!point || !comma || point === comma || !values().hasDecimalComma) return point ?? comma;
  if (cells.includes(value)) return comma;
  throw new Advice(`${name} has decimal commas; write ${value} with no thousands mark, and not with three decimals`);
}

/** How each row compares with a value: NaN where it has none. */
type Comparison = (row: number) => number;

function numberComparison(column: Used, value: string | number, rows: readonly number[]): Comparison | undefined {
  const { keys, numerals, labels } = column.values();
  if (labels === "versions") {
    const key = versionKey(String(value));
    return Number.isNaN(key) ? undefined : (row) => keys[row]! - key;
  }
  const numeral = numeralFor(column, value, rows);
  const key = Number(numeral);
  return numeral ? (row) => (keys[row] === key ? breakTie(numerals[row]!, numeral) : keys[row]! - key) : undefined;
}

function comparison(column: Used, value: string | number, rows: readonly number[]): Comparison | undefined {
  const { type, keys, cells, labels, mayBeVersions } = column.values();
  const text = String(value);
  if (type === "text") return undefined;
  if (type === "numbers") {
    const compare = numberComparison(column, value, rows);
    if (!compare) return undefined;
    const differsAsVersion = (row: number): boolean =>
      Math.abs(Math.sign(versionKey(cells[row] ?? "") - versionKey(text)) - Math.sign(compare(row))) > 0;
    if (mayBeVersions && rows.some(differsAsVersion)) column.note(NOT_VERSIONS);
    if (!labels || !cells.includes(text)) return compare;
    return (row) => (compare(row) === 0 ? compareText(cells[row]!, text) : compare(row));
  }
  // A day or a month is all of that day or month.
  if (/^\d{4}(?:-\d\d){0,2}$/.test(text))
    return (row) => (Number.isNaN(keys[row]) ? Number.NaN : compareText(cells[row]!.slice(0, text.length), text));
  const time = timeOf(text);
  if (Number.isNaN(time)) return undefined;
  return /:.*[-+ZC]/.test(text) ? (row) => keys[row]! - time : (row) => timeOf(cells[row], true) - time;
}

/** Tells which other spellings of a number were taken for it, and which were not. */
function noteSpellings(
  { cells, values, note }: Used,
  text: string,
  compare: Comparison,
  rows: readonly number[],
): void {
  const spellings = (test: (row: number) => boolean): string =>
    listed([...new Set(rows.filter((row) => cells[row] !== text && test(row)).map((row) => cells[row]))].map(spelt), 4);
  const taken = spellings((row) => compare(row) === 0);
  const left =
    values().labels && spellings((row) => compare(row) !== 0 && Number(cells[row] || Number.NaN) === Number(text));
  if (taken) note(`${quoted(text)} is taken for ${taken}`);
  if (left) note(`${quoted(text)} is not taken for ${left}`);
}

/** What tells `10.0.1.11` from `10.0.11.1`, once their punctuation is gone. */
const numbersIn = (text: string): string => String(text.match(/\d+/g));

function equalTo(column: Used, value: string | number, rows: readonly number[]): (row: number) => boolean {
  const { cells, values, note } = column;
  const text = String(value);
  const compare = /\d/.test(text) && unitsOf(values(), rows).length < 2 && comparison(column, value, rows);
  if (compare) {
    noteUnread(column, rows);
    if (values().type === "numbers") noteSpellings(column, text, compare, rows);
    return (row) => compare(row) === 0 || cells[row] === text;
  }
  if (text && cells.includes(text)) return (row) => cells[row] === text;
  if (/^(?:null|empty|missing|)$/i.test(text))
    return values().type === "text" ? (row) => !cells[row] || cells[row] === "NULL" : (row) => isEmpty(cells[row]);
  const wanted = loosely(text) || text;
  const like = new Set(
    [...new Set(cells)].filter((cell) => cell && loosely(cell) === wanted && numbersIn(cell) === numbersIn(text)),
  );
  const has = like.size > 0 ? `taken for ${listed([...like].map(spelt), 4)}` : "in no cell; try contains or groupBy";
  note(`${quoted(text)} is ${has}`);
  return (row) => like.has(cells[row]);
}

export function matching(column: Used, { op, values: wanted }: Condition, rows: readonly number[]): number[] {
  const { name, cells, values } = column;
  if (op === "contains") {
    const parts = wanted.map((value) => String(value).toLowerCase());
    return rows.filter((row) => parts.some((part) => cells[row]?.toLowerCase().includes(part)));
  }
  if (op === "=" || op === "!=") {
    const tests = wanted.map((value) => equalTo(column, value, rows));
    return rows.filter((row) => tests.some((test) => test(row)) === (op === "="));
  }
  checkOrder(column, rows);
  const text = String(wanted[0]).toLowerCase();
  const { type } = values();
  // As text, 9 would be more than 10.
  const compare =
    type === "text" && !readNumber(text)
      ? (row: number) => (cells[row] ? compareText(cells[row].toLowerCase(), text) : Number.NaN)
      : comparison(column, wanted[0]!, rows);
  if (!compare)
    throw new Advice(
      `${name} holds ${type} such as ${quoted(cells.find(Boolean))}, which has no order with ${quoted(text)}; give a value like that, or use contains`,
    );
  if (values().labels) noteSpellings(column, text, compare, rows);
  const [sign, orEqual] = [op[0] === "<" ? -1 : 1, op.length > 1];
  return rows.filter((row) => (orEqual ? sign * compare(row) >= 0 : sign * compare(row) > 0));
}

export type Order = (a: number, b: number) => number;

/** Rows without a value come last, whichever way the order goes. */
export function orderOf(column: Used, sign: number, rows: readonly number[]): Order {
  checkOrder(column, rows);
  const values = column.values();
  if (values.type !== "text") {
    const lacks = (row: number): number => Number(Number.isNaN(values.keys[row]));
    return (a, b) => (lacks(a) || lacks(b) ? lacks(a) - lacks(b) : sign * compareRows(values, a, b));
  }
  const texts = values.cells.map((cell) => cell?.toLowerCase() ?? "");
  return (a, b) => Number(!texts[a]) - Number(!texts[b]) || sign * compareText(texts[a]!, texts[b]!);
}

/** The first `limit` in an order, without sorting all. Equals keep their places. `head` is told what is left out. */
export function firstOf(all: readonly number[], orders: readonly Order[], limit: number, head: string[]): number[] {
  const order: Order = (a, b) => orders.reduce((result, one) => result || one(a, b), 0);
  let kept: number[] = [];
  let next: number | undefined;
  for (const row of all) {
    if ((next !== undefined && order(row, next) >= 0) || kept.push(row) < 4 * limit) continue;
    kept = kept.sort(order).slice(0, limit + 1);
    next = kept[limit];
  }
  if (kept.sort(order).length > limit) {
    const ties = orders.length > 0 && order(kept[limit - 1]!, kept[limit]!) === 0;
    head.push(`limit shows the first ${limit}${ties ? ", and the next ties with the last" : ""}`);
  }
  return kept.slice(0, limit);
}
