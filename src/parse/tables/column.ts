// A column's values, with what its table and its name add to its cells.
import { withLabels } from "./labels.js";
import type { Cell, Column, Table } from "./table.js";
import { readValues, type Values } from "./values.js";

export function readColumn({ format, header, text }: Table, column: Column, cells: readonly Cell[]): Values {
  const names = header ? text.slice(header.start, header.end) : "";
  // Whoever writes 987 beside 1.234 means thousands, unless JSON or a comma between the cells shows a decimal point.
  const usesPoint = format === "json" || (format === "delimited" && !/[;\t|]/.test(names));
  const values = readValues(cells, (mark, hasSmall) =>
    mark === "." ? hasSmall && !usesPoint : !hasSmall && names.includes(";"),
  );
  return withLabels(values, column);
}
