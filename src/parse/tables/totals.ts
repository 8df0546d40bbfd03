// A row that sums up the others is no row. It is known by its label, and in any language by its arithmetic.
import { isFigure } from "./header.js";

/** A column whose sum has passed the last row's value by this row is added no further, unless it has negative numbers. */
const ROWS_TO_GIVE_UP = 50;
/** With fewer numbers above it, a cell may well equal their sum by chance. */
const LEAST_ADDED = 3;

export function hasTotalLabel(cells: readonly string[]): boolean {
  const label = cells.find(Boolean) ?? "";
  return (
    label.length < 40 && /^(?:.*\s|\W*)(?:sub-?)?totals?\W*$|^\W*(?:sum|summe|gesamt|average|mean)\W*$/i.test(label)
  );
}

function numberOf(cell: string, decimalMark: string): number {
  return Number(cell.replace(/[^\d-]/g, (sign) => (sign === decimalMark ? "." : ""))) || 0;
}

/** Whether a cell of `last` is the sum of its column in the `count` rows above, with either decimal mark. */
export function sumsUp(last: readonly string[], count: number, cellsOf: (index: number) => readonly string[]): boolean {
  let sums = last.flatMap((cell, column) =>
    isFigure(cell)
      ? [".", ","].map((mark) => ({ column, mark, total: numberOf(cell, mark), sum: 0, added: 0, mayFall: false }))
      : [],
  );
  for (let index = 0; index < count && sums.length > 0; index++) {
    const cells = cellsOf(index);
    for (const one of sums) {
      const number = numberOf(cells[one.column] ?? "", one.mark);
      one.sum += number;
      if (number !== 0) one.added++;
      one.mayFall ||= number < 0;
    }
    if (index >= ROWS_TO_GIVE_UP)
      sums = sums.filter(({ total, sum, mayFall }) => total && (mayFall || sum <= 1.01 * total));
  }
  return sums.some(({ total, sum, added }) => added >= LEAST_ADDED && Math.abs(sum - total) < 1e-7 * Math.abs(total));
}
