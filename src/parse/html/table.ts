// Where each cell of a table stands, and whether the table holds data at all or only lays out the page.
import { childrenOf, type Element, roomAfter } from "./elements.js";

export interface Row {
  readonly element: Element;
  readonly group: Element;
  /** For each column, the cell that covers it. */
  readonly cells: readonly (Element | undefined)[];
}

/** In a table without headers, a cell of more characters than this is a part of the page. */
const LONGEST_CELL = 1500;
/** A grid may have this many places for each cell. Past that, spans and short rows could make it quadratic. */
const MOST_PLACES = 100;

/** The rows of a table of data. `isGone` says whether the row or cell at the end of a path takes no place on the screen. */
export function gridOf(table: Element, isGone: (...path: Element[]) => boolean): Row[] | undefined {
  const all = childrenOf(table).flatMap((group) => childrenOf(group, "tr").map((element) => ({ element, group })));
  const own = all.flatMap(({ element }) => childrenOf(element));
  const isLayout = own.every(({ name }) => name !== "th") && own.some((cell) => roomAfter(cell, LONGEST_CELL) < 0);
  if (isLayout || table.attributes.role === "presentation") return undefined;

  let places = MOST_PLACES * own.length;
  const starts = new Set<number>();
  /** For each column, the cell that last covered it, and the row before which that cell ends. */
  let above: { cell: Element; end: number }[] = [];
  let shown = 0;
  const rows: Row[] = [];
  for (const { element, group } of all) {
    if (group !== rows.at(-1)?.group) above = [];
    const isShown = !isGone(group, element);
    const cells = isShown ? above.map(({ cell, end }) => (end > shown ? cell : undefined)) : [];
    let column = 0;
    for (const cell of childrenOf(element).filter((one) => !isGone(group, element, one))) {
      const [width, height] = [cell.attributes.colspan, cell.attributes.rowspan].map((span) =>
        Number.parseInt(span!, 10),
      );
      const end = shown + (height === 0 ? all.length : Math.max(1, height || 1));
      while (cells[column]) column++;
      starts.add(column);
      for (const last = column + Math.min(Math.max(1, width || 1), MOST_PLACES); column < last; column++) {
        cells[column] = cell;
        if (isShown && (above[column]?.end ?? 0) <= end) above[column] = { cell, end };
      }
    }
    if (isShown) shown++;
    places -= cells.length;
    if (places < 0) return undefined;
    rows.push({ element, group, cells });
  }
  // A column in which no cell begins, as under `colspan="100"`, has no width.
  const columns = [...starts].sort((a, b) => a - b);
  if (columns.length * rows.length > MOST_PLACES * own.length) return undefined;
  if (columns.length < 2 && own[0]?.name !== "th") return undefined;
  return rows
    .filter(({ cells }) => cells.some(Boolean))
    .map((row) => ({ ...row, cells: columns.map((at) => row.cells[at]) }));
}
