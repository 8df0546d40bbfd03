// A column that gives the currency or unit of the numbers beside it, as in `price: {amount, currency}`.
import { isFigure } from "./header.js";
import { columnCells, type Table } from "./table.js";

/** Either its name or a cell shows it. What stands before the match is the object that it is part of. */
const NAME = /[^.]*(?:currency|ccy|uom|(?<!business.?|[a-z])units?)(?:[\W_]?(?:code|name|symbol|of.*))?$/i;
const CELL = /^(?:USD|EUR|GBP|JPY|CHF|CNY|INR|[$€£¥]|kg|lbs?)$/i;
/** So many rows, spread over the table, are looked at. */
const SAMPLE = 40;

export interface UnitColumn {
  readonly name: string;
  /** How the names of the columns that it may apply to begin. */
  readonly scope: string;
  /** Its different values in the rows. */
  readonly units: readonly string[];
}

/** The columns of units that have more than one in these rows. */
export function mixedUnits(table: Table, rows: readonly number[]): UnitColumn[] {
  const sample = rows.filter((_, at) => at % Math.ceil(rows.length / SAMPLE) === 0).map(table.cells);
  return table.columns.flatMap(({ name }, at) => {
    const seen = sample.flatMap((cells) => cells[at] || []);
    const named = NAME.exec(name.slice(0, 200).replace(/(?<=[a-z])(?=Unit)/, "_"));
    if (seen.some(isFigure) || !(named || seen.some((cell) => CELL.test(cell)))) return [];
    const [cells] = columnCells(table, [at]);
    const units = [...new Set(rows.flatMap((row) => cells![row] || []))];
    const scope = table.format === "json" ? name.slice(0, named?.index ?? name.lastIndexOf(".") + 1) : "";
    return units.length > 1 ? { name, scope, units } : [];
  });
}
