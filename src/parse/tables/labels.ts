// Numbers that name a thing and measure nothing: `007` is not `7`, and version `3.10` comes after `3.9`.
import type { Column } from "./table.js";
import type { Labels, Values } from "./values.js";

const READ_AS: Readonly<Record<Labels, string>> = {
  codes: "read as codes, which are equal only if spelt alike and are ordered as numbers",
  versions: "read as versions, so 1.10 comes after 1.9",
};
export const NOT_VERSIONS = "read as decimals, not versions";

/** A zip code, a padded id, or a phone number with its country. */
const CODE = /^(?:0\d|\+\d{7,}$)/;
/** No part has a leading zero, so one amount such as `12.05` shows that its column holds none. */
const VERSION = /^v?(\d{1,4})(?:\.(0|[1-9]\d{0,3}))?(?:\.(0|[1-9]\d{0,3}))?$/;
/** Names settle only what the cells leave open. */
const VERSION_NAME = /(?:^|[^a-z])[vV]ersion|[a-z]Version|^VERSION/;
const MONEY_NAME = /price|amount|cost|total|balance/i;

/** A number that orders versions; NaN for any other text. */
export function versionKey(text: string): number {
  const [, major, minor = 0, patch = 0] = VERSION.exec(text) ?? [];
  return Number(major) * 1e8 + Number(minor) * 1e4 + Number(patch);
}

export function asLabels(values: Values, labels: Labels | undefined): Values {
  if (!labels) return values;
  const keys = labels === "codes" ? values.keys : values.keys.map((_, row) => versionKey(values.cells[row] ?? ""));
  const guess = [READ_AS[labels], ...(labels === "codes" && values.guess ? [values.guess] : [])].join("; ");
  return { ...values, type: "numbers", keys, labels, guess };
}

/** Whether one number has two lengths of fraction, as `250.0` and `250.00`. Amounts often mix `0` and `0.00`. */
function hasTwoSpellings(dotted: readonly string[]): boolean {
  const decimals = (cell: string): number => cell.length - cell.indexOf(".");
  if (dotted.every((cell) => decimals(cell) === decimals(dotted[0]!))) return false;
  const spellings = new Map<number, string>();
  for (const cell of dotted) if (cell.endsWith("0")) spellings.set(Number(cell), cell);
  return dotted.some((cell) => (spellings.get(Number(cell)) ?? cell) !== cell);
}

/** A column's values, read as labels if its cells show that they are. */
export function withLabels(values: Values, { name, isNumeric }: Column): Values {
  const { type, cells } = values;
  // Without such a name, a `v` or a cell of two parts, `3.4.24` may be a day.
  if (type === "text" && cells.every((cell) => !cell || VERSION.test(cell))) {
    const isSure = VERSION_NAME.test(name)
      ? cells.some(Boolean)
      : cells.some((cell) => /^v|^\d+\.\d+$/.test(cell ?? ""));
    return asLabels(values, isSure ? "versions" : undefined);
  }
  if (type !== "numbers" || isNumeric) return values;
  const read = cells.filter((_, row) => !Number.isNaN(values.keys[row])) as string[];
  const marked = read.filter((cell) => /^0\d|[^\d.]/.test(cell));
  if (marked.some((cell) => CODE.test(cell))) return asLabels(values, "codes");
  // A sign, a unit or a mark for thousands shows a quantity.
  if (values.hasDecimalComma || MONEY_NAME.test(name) || marked.length > 0) return values;

  const dotted = read.filter((cell) => cell.includes("."));
  const mayBeVersions = dotted.length > 0 && read.every((cell) => VERSION.test(cell));
  const hasShort = mayBeVersions && dotted.some((cell) => cell.at(-2) === ".");
  // Whoever prints 3.9 as a decimal prints 3.1 too, and never 3.10 or 3.9.2. Rates are often typed 0.5 and 0.10.
  const showsVersions =
    mayBeVersions &&
    (VERSION_NAME.test(name) ||
      (hasShort && dotted.some((cell) => cell.endsWith(".10") && cell !== "0.10")) ||
      cells.some((cell) => cell && VERSION.exec(cell)?.[3]));
  if (showsVersions) return asLabels(values, "versions");
  if (hasTwoSpellings(dotted)) return asLabels(values, "codes");
  if (!mayBeVersions || dotted.length < read.length) return values;
  const ordersMayDiffer = hasShort && dotted.some((cell) => cell.at(-2) !== ".");
  return { ...values, mayBeVersions, guess: ordersMayDiffer ? NOT_VERSIONS : values.guess };
}
