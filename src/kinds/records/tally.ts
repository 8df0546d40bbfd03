// Which records differ from the rest: a rare value in a field that has few, a gap in a field that is filled, a number
// far above the others. It holds a bounded number of values, however many records it sees.
import { brief } from "../../text/clip.js";
import { Amounts } from "./amounts.js";

/** A row of a table, or an item of JSON. */
export interface Row {
  /** Counted from 0. */
  readonly index: number;
  readonly start: number;
  end: number;
}

interface Value {
  count: number;
  readonly rows: Row[];
}

interface Spelt extends Value {
  readonly key: string;
  readonly fingerprint: number;
  readonly sort: number;
}

export interface Field {
  readonly name: string;
  seen: number;
  /** Absent once the field has proved to hold too many different values for any to be odd. */
  values: Spelt[] | undefined;
  /** By the sort of value: nothing, a number, a negative number or text. */
  readonly sorts: Value[];
  readonly amounts: Amounts<Row>;
}

/** A field with more different values than this is a name or an amount, unless most records agree on one. */
const MOST_VALUES = 24;
const MOST_FIELDS = 200;
/** The records that are remembered for each value. */
const EXAMPLES = 20;
/** A value is odd if at most this share of the records have it, and it is this much rarer than the commonest. */
const ODD_SHARE = 0.05;
const ODD_RATIO = 8;
/** The counts of a field's values are told if it has no more values than this, and for this many fields. */
const TOLD_VALUES = 6;
const TOLD_FIELDS = 3;
/** Values that agree in this many characters count as one. */
const VALUE_LENGTH = 40;

const [NOTHING, NUMBER, NEGATIVE, TEXT] = [0, 1, 2, 3];

function sortOf(text: string, start: number, end: number): number {
  const first = text.charCodeAt(start);
  if (first >= 48 && first <= 57) return NUMBER;
  if (first === 45 && end - start > 1) return NEGATIVE;
  const mayBeNothing = end - start <= 2 ? first !== 123 : end - start <= 4 && (first | 32) === 110;
  return mayBeNothing && /^(?:null|none|nan|n\/a|""|-|)$/i.test(text.slice(start, end)) ? NOTHING : TEXT;
}

function add(value: Value, row: Row): void {
  if (value.count++ < EXAMPLES) value.rows.push(row);
}

const commonest = (values: readonly Value[]): number => values.reduce((most, { count }) => Math.max(most, count), 0);

/** Tells most of a field's few values apart, for much less than a map's hash of every character costs. */
function fingerprintOf(key: string): number {
  const { length } = key;
  return length < 2
    ? length && key.charCodeAt(0)
    : length + 64 * key.charCodeAt(length >> 1) + 4096 * key.charCodeAt(length - 2);
}

/** Counts `key` among the field's `values`, and returns its sort. */
function noteValue(field: Field, values: Spelt[], row: Row, key: string): number {
  const fingerprint = fingerprintOf(key);
  for (const value of values) {
    if (value.fingerprint !== fingerprint || value.key !== key) continue;
    add(value, row);
    return value.sort;
  }
  const sort = sortOf(key, 0, key.length);
  if (values.length < MOST_VALUES) values.push({ count: 1, rows: [row], key, fingerprint, sort });
  else if (commonest(values) < field.seen / 2) field.values = undefined;
  return sort;
}

export class Tally {
  readonly #fields = new Map<number, Field>();

  field(id: number): Field | undefined {
    return this.#fields.get(id);
  }

  /** A field without a name is left out of `counts`. */
  addField(id: number, name: string): Field | undefined {
    if (this.#fields.size === MOST_FIELDS) return undefined;
    const sorts = [NOTHING, NUMBER, NEGATIVE, TEXT].map(() => ({ count: 0, rows: [] }));
    const field = { name, seen: 0, values: [], sorts, amounts: new Amounts<Row>() };
    this.#fields.set(id, field);
    return field;
  }

  /** Notes that `row` has the value which stands in `text` from `start` to `end`. */
  note(field: Field | undefined, row: Row, text: string, start = 0, end = text.length): void {
    if (!field) return;
    field.seen++;
    const sort = field.values
      ? noteValue(field, field.values, row, text.slice(start, Math.min(end, start + VALUE_LENGTH)))
      : sortOf(text, start, end);
    add(field.sorts[sort]!, row);
    if (sort === NUMBER || sort === TEXT) field.amounts.note(row, text, start, end);
  }

  /** The odd records among `count`, in groups that are odd in the same way, the rarest first. */
  odd(count: number): Row[][] {
    const groups: Value[] = [];
    for (const { values, sorts, seen, amounts } of this.#fields.values()) {
      for (const among of [values ?? [], sorts]) {
        // A field that few records have, such as `error`, makes all of them odd.
        const most = seen <= ODD_SHARE * count ? seen : Math.min(ODD_SHARE * count, commonest(among) / ODD_RATIO);
        groups.push(...among.filter((value) => value.count > 0 && value.count <= most));
      }
      groups.push(...amounts.odd(seen).map((row) => ({ count: 1, rows: [row] })));
    }
    return groups.sort((a, b) => a.count - b.count).map(({ rows }) => rows);
  }

  /** As in `status: 1600 paid, 400 refunded`, for fields that sort all `count` records into a few named groups. */
  counts(count: number): string[] {
    const told: string[] = [];
    for (const { name, values, seen, sorts } of this.#fields.values()) {
      if (!name || !values || seen !== count || sorts[TEXT]!.count === 0) continue;
      const entries = values.toSorted((a, b) => b.count - a.count);
      const isExact = entries.every(({ key }) => key.length < VALUE_LENGTH && !/^[[{]/.test(key));
      if (!isExact || values.length < 2 || values.length > Math.min(TOLD_VALUES, count / 3)) continue;
      const each = entries.map(({ key, count }) => `${count} ${key.replaceAll('"', "").toWellFormed() || "empty"}`);
      told.push(`${brief(name, VALUE_LENGTH)}: ${each.join(", ")}`);
    }
    return told.slice(0, TOLD_FIELDS);
  }
}
