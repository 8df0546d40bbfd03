// Which records differ from the rest: a rare value in a field that has few, a gap in a field that is filled, a number
// far above the others. It holds a bounded number of values, however many records it sees.

import { isNothing } from "../../parse/tables/header.js";
import type { Cell, Column } from "../../parse/tables/index.js";
import { brief } from "../../text/clip.js";
import { Amounts } from "./amounts.js";

/** A row of a table, or an item of JSON. */
export interface Row {
  /** Counted from 0. */
  readonly index: number;
  readonly start: number;
  readonly end: number;
}

interface Value {
  count: number;
  readonly rows: Row[];
}

interface Spelt extends Value {
  readonly cell: string | null;
  readonly sort: number;
}

interface Field extends Column {
  seen: number;
  /** Absent once the field has proved to hold too many different values for any to be odd. */
  values: Spelt[] | undefined;
  /** By the sort of value: nothing, a number, a negative number or text. */
  readonly sorts: Value[];
  readonly amounts: Amounts<Row>;
}

/** A field with more different values than this is a name or an amount, unless most records agree on one. */
const MOST_VALUES = 24;
/** The records that are remembered for each value. */
const EXAMPLES = 20;
/** A value is odd if at most this share of the records have it, and it is this much rarer than the commonest. */
const ODD_SHARE = 0.05;
const ODD_RATIO = 8;
/** The counts of a field's values are told if it has no more values than this, and for this many fields. */
const TOLD_VALUES = 6;
const TOLD_FIELDS = 3;
/** Nor are they told if a name or a value is longer than this. */
const TOLD_LENGTH = 40;

const [NOTHING, NUMBER, NEGATIVE, TEXT] = [0, 1, 2, 3];

function sortOf(cell: string | null): number {
  if (!cell) return NOTHING;
  const first = cell.charCodeAt(0);
  if (first >= 48 && first <= 57) return NUMBER;
  if (first === 45 && cell.length > 1) return NEGATIVE;
  return isNothing(cell) || cell === "[]" ? NOTHING : TEXT;
}

function add(value: Value, row: Row): void {
  if (value.count++ < EXAMPLES) value.rows.push(row);
}

const commonest = (values: readonly Value[]): number => values.reduce((most, { count }) => Math.max(most, count), 0);

function newField({ name, isSure }: Column): Field {
  const sorts = [NOTHING, NUMBER, NEGATIVE, TEXT].map(() => ({ count: 0, rows: [] }));
  return { name, isSure, seen: 0, values: [], sorts, amounts: new Amounts<Row>() };
}

/** Counts `cell` among the field's `values`, and returns its sort. */
function noteValue(field: Field, values: Spelt[], row: Row, cell: string | null): number {
  for (const value of values) {
    if (value.cell !== cell) continue;
    add(value, row);
    return value.sort;
  }
  const sort = sortOf(cell);
  if (values.length < MOST_VALUES) values.push({ count: 1, rows: [row], cell, sort });
  else if (commonest(values) < field.seen / 2) field.values = undefined;
  return sort;
}

function note(field: Field, row: Row, cell: string | null): void {
  field.seen++;
  const sort = field.values ? noteValue(field, field.values, row, cell) : sortOf(cell);
  add(field.sorts[sort]!, row);
  if (sort === NUMBER || sort === TEXT) field.amounts.note(row, cell!);
}

/** A text in quotes, unless it cannot be taken for another, nor for the punctuation around it. */
function spelt(cell: string | null): string {
  if (!cell) return cell === null ? "null" : "empty";
  const isPlain = cell === cell.trim() && cell !== "null" && cell !== "empty" && !/[,;:"()\p{C}]/u.test(cell);
  return isPlain ? cell : JSON.stringify(cell);
}

/** Whether a marker would show the words as they are. */
const survives = (words: string): boolean =>
  brief(words, TOLD_LENGTH) === words && !words.includes("[") && !words.includes("]");

export class Tally {
  #count = 0;
  readonly #fields: readonly Field[];
  /** How many cells each record has: one that lacks a member is odd too. */
  readonly #sizes = newField({ name: "", isSure: false });

  constructor(columns: readonly Column[]) {
    this.#fields = columns.map(newField);
  }

  add(row: Row, cells: readonly Cell[]): void {
    this.#count++;
    let size = 0;
    for (let at = 0; at < this.#fields.length; at++) {
      const cell = cells[at];
      if (cell === undefined) continue;
      note(this.#fields[at]!, row, cell);
      size++;
    }
    this.#sizes.seen++;
    if (this.#sizes.values) noteValue(this.#sizes, this.#sizes.values, row, String(size));
  }

  /** The odd records, in groups that are odd in the same way, the rarest first. */
  odd(): Row[][] {
    const count = this.#count;
    const groups: Value[] = [];
    for (const { values, sorts, seen, amounts } of [this.#sizes, ...this.#fields]) {
      for (const among of [values ?? [], sorts]) {
        // A field that few records have, such as `error`, makes all of them odd.
        const most = seen <= ODD_SHARE * count ? seen : Math.min(ODD_SHARE * count, commonest(among) / ODD_RATIO);
        groups.push(...among.filter((value) => value.count > 0 && value.count <= most));
      }
      groups.push(...amounts.odd(seen).map((row) => ({ count: 1, rows: [row] })));
    }
    return groups.sort((a, b) => a.count - b.count).map(({ rows }) => rows);
  }

  /** As in `status: 1600 paid, 400 refunded`, for fields that sort all the records into a few named groups. */
  counts(): string[] {
    const told: string[] = [];
    for (const { name, isSure, values, seen, sorts } of this.#fields) {
      if (!name || !isSure || !values || seen !== this.#count || sorts[TEXT]!.count === 0) continue;
      if (values.length < 2 || values.length > Math.min(TOLD_VALUES, seen / 3)) continue;
      if (![name, ...values.map(({ cell }) => cell)].map(spelt).every(survives)) continue;
      const each = values.toSorted((a, b) => b.count - a.count).map(({ cell, count }) => `${count} ${spelt(cell)}`);
      told.push(`${spelt(name)}: ${each.join(", ")}`);
    }
    return told.slice(0, TOLD_FIELDS);
  }
}
