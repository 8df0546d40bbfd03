// Answers a query of a table: the rows that match, or the figures of their groups.
import { upTo } from "../../kinds/records/profile.js";
import { minify } from "../../pack/json.js";
import { readColumn } from "../../parse/tables/column.js";
import { type Cell, columnCells, MAY_BE_NOTE, type Table } from "../../parse/tables/table.js";
import { mixedUnits } from "../../parse/tables/units.js";
import type { Values } from "../../parse/tables/values.js";
import { brief } from "../../text/clip.js";
import { marker } from "../../text/markers.js";
import { Advice, type Ask } from "./ask.js";
import { chooseTable, type FoundTable } from "./find.js";
import { writeGroups } from "./groups.js";
import { columnNamed, columnsNamed, columnsUnder, type Part, partsOf } from "./names.js";
import { firstOf, matching, orderOf, type Used } from "./rows.js";

const namesIn = (parts: readonly Part[]): string[] => parts.flatMap(({ name }) => name ?? []);

/** Whole rows are as the table has them. Chosen cells stand between bars, in quotes if they could be misread. */
function writeRows(table: Table, rows: readonly number[], names: readonly string[]): string[] {
  const { text, header, columns, format } = table;
  if (names.length === 0) {
    const lines = [...(header ? [header] : []), ...rows.map(table.row)].map(({ start, end }) => text.slice(start, end));
    return lines.map((line) => (format === "json" ? minify(line) : line.replace(/\r$/, "")));
  }
  const shown = names.flatMap((name) => {
    const within = columnsUnder(table, name);
    return within.length > 0 ? within : columnNamed(table, name);
  });
  const write = (cell: Cell = ""): string => (/[|\n\r]|^[\s"]|\s$/.test(`${cell}`) ? JSON.stringify(cell) : `${cell}`);
  const lines = [columns.map(({ name }) => name), ...rows.map(table.cells)];
  return lines.map((cells) => shown.map((at) => write(cells[at])).join(" | "));
}

/** `matcher` is what a search looks for besides, and `most` the limit where none is asked for. */
export function queryTable(
  tables: readonly FoundTable[],
  ask: Ask,
  section: string | undefined,
  matcher: RegExp | undefined,
  most: number,
): string {
  const tested = ask.where.map(({ column }) => column);
  const table = chooseTable(tables, section, (one) => {
    const names = [...tested, ...namesIn(Object.values(partsOf(one, ask)).flat())];
    return names.filter((name) => columnsNamed(one, name).length > 0).length;
  });
  const parts = partsOf(table, ask);
  const { groupBy, stats, sort, columns } = parts;
  const compared = [...tested, ...namesIn([...groupBy, ...stats, ...sort])];
  const places = [...new Set(compared.map((name) => columnNamed(table, name)))];
  const notes = new Set<string>();
  const used = columnCells(table, places).map((cells, index): Used => {
    const at = places[index]!;
    const name = brief(table.columns[at]!.name, 60) || `#${at + 1}`;
    let values: Values | undefined;
    return {
      name,
      cells,
      values: () => (values ??= readColumn(table, table.columns[at]!, cells)),
      note: (words) => notes.add(`${name}: ${words}`),
      isShared: (row) => table.isShared?.(row, at),
    };
  });
  const use = (name = ""): Used => used[places.indexOf(columnNamed(table, name))]!;

  const unsure = used.find((_, index) => !table.columns[places[index]!]!.isOwn);
  const doubt = table.doubt
    ? `it is not sure which lines are rows (${table.doubt})`
    : unsure && `it is not sure which cells belong to ${unsure.name}`;
  const computes = groupBy.length + stats.length > 0;
  const canAdd =
    table.doubt === MAY_BE_NOTE &&
    !unsure &&
    stats.length > 0 &&
    stats.every(({ name }) => name && use(name).values().type !== "text");
  if (doubt && computes && !canAdd)
    throw new Advice(`no figure is given, since ${doubt}; ask for the rows themselves with where, sort and columns`);
  for (const [index, { note, values }] of used.entries()) {
    if (!doubt && !table.columns[places[index]!]!.isSure && values().type === "text")
      note("values are compared by their JSON text");
  }

  let rows = upTo(table.count);
  if (matcher) rows = rows.filter((row) => matcher.test(table.text.slice(table.row(row).start, table.row(row).end)));
  // Orders come last, so that another condition can first choose one currency.
  for (const condition of ask.where.toSorted((a, b) => Number(/[<>]/.test(a.op)) - Number(/[<>]/.test(b.op))))
    rows = matching(use(condition.column), condition, rows);

  // Whether such a column is the unit of these numbers is not known: a quantity may stand beside a currency too.
  if (namesIn([...stats, ...sort]).some((name) => use(name).values().type === "numbers")) {
    for (const at of mixedUnits(table, rows)) {
      if (!namesIn(groupBy).some((name) => columnNamed(table, name) === at))
        notes.add(
          `these rows differ in ${brief(table.columns[at]!.name, 60)}, so amounts in it cannot be compared or added`,
        );
    }
  }

  const limit = ask.limit ?? most;
  const of = `${table.count} rows${tables.length > 1 && table.name ? ` of ${brief(table.name, 60)}` : ""}`;
  const head = [
    doubt
      ? `rows are not counted, ${canAdd ? "only their values" : "and some may be missed"}, since ${doubt}`
      : `${rows.length} of ${of} match`,
  ];
  let lines = computes ? writeGroups(rows, parts, use, limit, head, !doubt) : [];
  if (groupBy.length === 0 && (!computes || sort.length + columns.length > 0)) {
    if (computes) head.push("stats are of all that match");
    const orders = sort.map(({ name, sign }) => orderOf(use(name), sign!, rows));
    const written = writeRows(table, firstOf(rows, orders, limit, head), namesIn(columns));
    if (rows.length > 0) lines = lines.concat(written);
  }
  return [marker([...head, ...notes].join("; ")), ...lines].join("\n");
}
