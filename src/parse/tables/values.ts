// A column's cells as numbers or dates, read as people save them: `1.234,50 €`, `($91,000.00)`, `12%`, `2024-05-01T10:00Z`.
import { breakTie } from "./decimal.js";
import { isNothing } from "./header.js";
import type { Cell } from "./table.js";

/** Both are equal only where they are spelt alike. Codes are ordered as numbers, and versions part by part. */
export type Labels = "codes" | "versions";

export interface Values {
  readonly cells: readonly Cell[];
  /** What at least half of its filled cells are. */
  readonly type: "numbers" | "dates" | "text";
  /** Each cell's number or time; NaN where it has none. */
  readonly keys: Float64Array;
  /** Each number exactly, and its currency or unit if it has one. */
  readonly numerals: readonly (string | undefined)[];
  readonly units: ReadonlyMap<number, string>;
  readonly hasDecimalComma: boolean;
  /** What is assumed, as where no cell shows whether `1,234` has decimals. */
  readonly guess: string | undefined;
  /** Set where the numbers are no quantities. */
  readonly labels?: Labels;
  /** They are read as decimals, though nothing rules out versions. */
  readonly mayBeVersions?: boolean;
}

const LONGEST_NUMBER = 100;
/** Most numbers are such, and can be read in only one way. */
const PLAIN = /^-?\d+(?:\.(?:\d\d?|\d{4,}))?$/;
const NUMBER =
  /^([-+−(]?)([A-Z]{0,2}\p{Sc}|[A-Z]{3}(?=\s)|CHF|)\s?([-−(]?)([\d.,'’\s]*\d)([eE][-+]?\d{1,3})?\s?([\p{Sc}%]|[°\p{L}]{1,4}|)(\)?)$/u;
/** India groups by twos above the thousands. */
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*|(?:[,'’\s]\d{3})*)[,'’\s]\d{3})(?:\.\d+)?$/;

/** A numeral for each decimal mark that the cell may have. */
export interface Readings {
  readonly point: string | undefined;
  readonly comma: string | undefined;
  readonly unit: string;
}

export function readNumber(cell: string): Readings | undefined {
  const found = cell.length <= LONGEST_NUMBER && NUMBER.exec(cell.trim().replace(/^\*\*(.*)\*\*$/, "$1"));
  if (!found) return undefined;
  const [, before, currency, after, digits, exponent = "", unit, closing] = found;
  const sign = before! + after!;
  if (sign.length > 1 || (sign === "(") !== (closing === ")")) return undefined;
  const read = (own: string): string | undefined =>
    WITH_POINT.test(own)
      ? (sign && sign !== "+" ? "-" : "") + own.replace(/[^\d.]/g, "").replace(/^\./, "0.") + exponent.toLowerCase()
      : undefined;
  const swapped = digits!.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
  return { point: read(digits!), comma: read(swapped), unit: currency! + unit! };
}

const ISO_DATE =
  /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?)?$/;

/** In milliseconds, or NaN. A time without a zone counts as UTC, and so does any if `asWritten`. */
export function timeOf(cell: Cell, asWritten = false): number {
  const [, year, month, day = 1, hour = 0, minute = 0, second = 0, sign, hours = 0, minutes = 0] =
    ISO_DATE.exec(cell ?? "") ?? [];
  const ahead = asWritten ? 0 : (sign === "-" ? -1 : 1) * (60 * +hours + +minutes);
  return +month! > 12 ? Number.NaN : Date.UTC(+year!, +month! - 1, +day, +hour, +minute - ahead) + 1000 * +second;
}

/** Among numbers and dates, `N/A` and the like are empty too. */
export const isEmpty = (cell: Cell): boolean => !cell || isNothing(cell.trim());

/** `guessComma` decides where no cell does, from the mark that they have and whether some have none. */
export function readValues(cells: readonly Cell[], guessComma: (mark: string, hasSmall: boolean) => boolean): Values {
  const keys = new Float64Array(cells.length).fill(Number.NaN);
  const numerals = new Array<string | undefined>(cells.length);
  const units = new Map<number, string>();
  /** The rows that can be read in two ways. */
  const open: number[] = [];
  let [filled, read, dates, points, commas, hasSmall] = [0, 0, 0, 0, 0, false];
  const set = (row: number, numeral: string): void => {
    numerals[row] = numeral;
    keys[row] = Number(numeral);
    read++;
  };
  for (let row = 0; row < cells.length && filled - read - dates - open.length <= cells.length / 2; row++) {
    const cell = cells[row];
    if (cell && cell.length <= LONGEST_NUMBER && PLAIN.test(cell)) {
      set(row, cell);
      if (cell.includes(".")) points++;
      else hasSmall ||= keys[row] !== 0 && Math.abs(keys[row]!) < 1000;
    } else if (isEmpty(cell)) continue;
    else if (cell![4] === "-" && ISO_DATE.test(cell!)) dates++;
    else {
      const { point, comma, unit } = readNumber(cell!) ?? {};
      if (unit) units.set(row, unit);
      if (point && comma && point !== comma) open.push(row);
      else if (point ?? comma) set(row, (point ?? comma)!);
      if (point && !comma) points++;
      if (comma && !point) commas++;
      hasSmall ||= point === comma && Math.abs(Number(point)) < 1000 && Number(point) !== 0;
    }
    filled++;
  }

  let hasDecimalComma = commas > points;
  let guess: string | undefined;
  if (open.length > 0 && points + commas === 0) {
    const mark = cells[open[0]!]!.includes(",") ? "," : ".";
    hasDecimalComma = guessComma(mark, hasSmall);
    if (mark === "," || hasDecimalComma)
      guess = `"${mark}" read as ${(mark === ",") === hasDecimalComma ? "decimals" : "thousands"}`;
  }
  // Where cells disagree on the mark, those that fit both stay unread.
  if (!points || !commas)
    for (const row of open) set(row, readNumber(cells[row]!)![hasDecimalComma ? "comma" : "point"]!);

  const type = 2 * Math.max(read, dates) < Math.max(1, filled) ? "text" : dates > read ? "dates" : "numbers";
  if (type === "dates") for (let row = 0; row < cells.length; row++) keys[row] = timeOf(cells[row]);
  return { cells, type, keys, numerals, units, hasDecimalComma, guess };
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Orders two rows that both have a number or a date. */
export const compareRows = ({ type, keys, numerals, labels, cells }: Values, a: number, b: number): number =>
  keys[a]! - keys[b]! ||
  (type === "numbers" && labels !== "versions" ? breakTie(numerals[a]!, numerals[b]!) : 0) ||
  (labels ? compareText(cells[a]!, cells[b]!) : 0);

/** The units of these rows' numbers. With more than one, they cannot be compared or added. */
export function unitsOf({ units, keys }: Values, rows: readonly number[]): string[] {
  if (units.size === 0) return [];
  const found = new Set<string>();
  for (const row of rows) if (keys[row]) found.add(units.get(row) ?? "");
  // A sheet may give the currency on only some rows. A bare 512 among sizes in K is another matter.
  if ([...found].some((unit) => /\p{Sc}/u.test(unit))) found.delete("");
  return [...found];
}
