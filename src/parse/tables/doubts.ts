// What tells a row from a total, a note or a header that has as many cells.
import { areNames, type Header, isFigure, isNothing } from "./header.js";
import { MAY_BE_NOTE } from "./table.js";
import { hasTotalLabel } from "./totals.js";

/** A column with more different values than this does not sort the rows into groups. */
const MOST_GROUPS = 50;

export const filled = (cells: readonly string[]): number => cells.reduce((count, cell) => count + (cell ? 1 : 0), 0);

const isWord = (cell = ""): boolean => !isFigure(cell) && !isNothing(cell);

/**
 * Why a line with a row's cells may yet be no row. `isData` says that it has a figure where the first rows do, and
 * `isLikeRows` that it has a word which rows have in the same column.
 */
export function doubtOfRow(
  header: Header,
  cells: readonly string[],
  isData: boolean,
  isLikeRows: boolean,
): string | undefined {
  const { names, width, figures, dialect } = header;
  const first = cells[0]!;
  if (hasTotalLabel(cells) || (figures[0] === 0 && isWord(first))) return "a row may be a total";
  if (first === "" && dialect.format !== "delimited") return "a line may continue the row above";
  if (
    cells.length !== width &&
    !(isData && (dialect.format === "aligned" || !figures.some((at) => isWord(cells[at]))))
  ) {
    return "a line has another number of cells";
  }
  if (isData) return undefined;
  if (2 * filled(cells) <= width || !cells.some((cell) => /[^\s.…·-]/.test(cell)))
    return cells.some(isFigure) ? "a row may be a note or a total" : MAY_BE_NOTE;
  const isHeader =
    cells.some((cell, at) => cell && cell === names[at]) || (figures.length > 0 && !isLikeRows && areNames(cells));
  return isHeader ? "a row may be a header" : undefined;
}

/**
 * Whether some column has few values, each in several rows, and none of them its name. In a table without figures,
 * that shows that the first line is a header and that no other is.
 */
export function hasGroups({ names }: Header, count: number, cellsOf: (index: number) => readonly string[]): boolean {
  let columns = names.map((name, at) => ({ name, at, counts: new Map<string, number>() }));
  for (let index = 0; index < count && columns.length > 0; index++) {
    const cells = cellsOf(index);
    for (const { at, counts } of columns) counts.set(cells[at]!, (counts.get(cells[at]!) ?? 0) + 1);
    columns = columns.filter(({ counts }) => counts.size <= MOST_GROUPS);
  }
  return columns.some(({ name, counts }) => !counts.has(name) && [...counts.values()].every((rows) => rows > 1));
}
