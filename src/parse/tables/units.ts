// A column that gives the currency or unit of the numbers beside it, as in `price: {amount, currency}`.
import { isFigure } from "./header.js";
import type { Table } from "./table.js";

/** Either its name or its first cell shows it. */
const NAME = /(?:currency|ccy|uom|(?<!business.?)units?)(?:.?(?:code|name|of.*))?$/i;
const CELL = /^(?:USD|EUR|GBP|JPY|[$€£]|kg)$/;

/** The places of the columns of units that have more than one in these rows. */
export function mixedUnits(table: Table, rows: readonly number[]): number[] {
  const first = table.cells(rows[0] ?? 0);
  return table.columns.flatMap(({ name }, at) => {
    if (!NAME.test(name) && !CELL.test(first[at] ?? "")) return [];
    const units = new Set(rows.map((row) => table.cells(row)[at]));
    return [...units].filter((unit) => unit && !isFigure(unit)).length > 1 ? at : [];
  });
}
