// A table as a database client prints it, without the padding that aligns its columns and with short rules.
import { isRule } from "../parse/rule.js";
import type { Spelling } from "./spelling.js";

const BAR = /[|│]/;
/** Where a rule crosses a column. A Markdown table has none, and is a document that may be edited. */
const CROSSING = /-\+-|─┼─/;
/** A title above the table, or a count of rows below it. With more text around it, a table is part of a document. */
const MOST_OTHER_LINES = 3;
const NUMBER = /^(?:[-+$€£]?[\d.,]+(?:e[-+]?\d+)?|NULL)?$/;

const cellsOf = (row: string): string[] => row.split(BAR);
const widthsOf = (row: string): string =>
  String(cellsOf(row.slice(0, row.search(/[|│][^|│]*$/))).map(({ length }) => length));

/** For each column, whether it holds numbers that end at one place. In any other, a leading space may be data. */
function rightAligned(rows: readonly string[]): boolean[] {
  const widths = cellsOf(rows[0]!).map(() => -1);
  const aligned = widths.map(() => true);
  for (const row of rows) {
    cellsOf(row).forEach((cell, column) => {
      const value = cell.trim();
      if (!value) return;
      const width = cell.trimEnd().length;
      if (widths[column]! < 0) widths[column] = width;
      aligned[column] &&= width === widths[column] && NUMBER.test(value);
    });
  }
  return aligned;
}

/** Only for one table, all of whose rows have their bars in the same columns: there the padding is sure to be padding. */
export function packTable(text: string): Spelling | undefined {
  if (!CROSSING.test(text)) return undefined;
  const lines = text.split("\n").filter((line) => line.trim());
  const others = lines.filter((line) => !isRule(line));
  const [header, ...rows] = others.filter((line) => BAR.test(line));
  if (rows.length === 0 || others.length - 1 - rows.length > MOST_OTHER_LINES) return undefined;
  const widths = widthsOf(header!);
  if (rows.some((row) => widthsOf(row) !== widths)) return undefined;
  const aligned = rightAligned(rows);

  function unpadded(line: string): string {
    if (isRule(line) && !BAR.test(line)) return line.replace(/([-=─━═])\1{3,}/g, "$1$1$1");
    if (!BAR.test(line)) return line;
    let column = 0;
    return line.replace(/([^|│]*)([|│]|$)/g, (_, cell: string, bar: string) => {
      const flush = aligned[column++] || line === header ? cell.replace(/^ +/, " ") : cell;
      return flush.slice(0, flush.search(/(?<! ) *$/) + 1) + bar;
    });
  }
  return { respell: (given) => given.map(unpadded) };
}
