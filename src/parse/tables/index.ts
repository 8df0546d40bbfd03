// The tables and lists of records in a text.
import { isContainer, type Span } from "../json.js";
import { eachPlace, MOST_FIELDS, type Place, type Position } from "../paths.js";
import { firstHeader } from "./header.js";
import { printedTables } from "./printed.js";
import { childrenTable, firstRecord, linesTable } from "./records.js";
import type { Table } from "./table.js";

export type { Cell, Column, Table } from "./table.js";

export interface PlacedTable extends Table, Pick<Position, "key" | "isDetail"> {
  /** How many lists its rows are from. */
  readonly lists?: number;
}

const areRecords = (text: string, start: number, children: readonly Span[]): boolean =>
  children.length > 0 &&
  (text[start] === "["
    ? isContainer(text.charCodeAt(children[0]!.start))
    : children.every(({ end }) => text[end - 1] === "}"));

/** Whether a query can be made of the children of the list or object at `start`. */
export const holdsRecords = (text: string, start: number, children: readonly Span[]): boolean =>
  children.length > (text[start] === "[" ? 1 : MOST_FIELDS) && areRecords(text, start, children);

/** The tables whose rows are the text's own lines: printed ones, and JSON lines. */
export function tablesOfLines(text: string): Table[] {
  const record = firstRecord(text);
  if (record !== undefined) return [linesTable(text, record)];
  const header = firstHeader(text);
  return header ? printedTables(text, header) : [];
}

function tableOf(places: readonly Place[]): PlacedTable {
  const { json, path, pattern, key = "" } = places[0]!;
  const starts = places.map(({ start }) => start);
  const table = childrenTable(json, starts, places.length > 1 ? pattern : path);
  return { ...table, key, lists: places.length, isDetail: places.every(({ isDetail }) => isDetail) };
}

/**
 * Every table in a text: also the lists of records in its JSON, and the tables in that JSON's strings. The lists that
 * the records of a list hold under one key are one table. Of those, the one at the path `wanted` is one more.
 */
export function tablesIn(text: string, path = "", wanted?: string): PlacedTable[] {
  const found: (PlacedTable | Place[])[] = [];
  const groups = new Map<string, Place[]>();
  /** The last steps of the tables' paths. A list too short to be a table still counts beside one of its name. */
  const names = new Set<string>();
  const nameOf = ({ pattern }: Place): string => pattern.slice(pattern.lastIndexOf(".") + 1).replace(/^#.*/, "#");
  const asked: Place[] = [];
  const visit = (place: Place): void => {
    const { json, start, children, pattern } = place;
    if (!areRecords(json.text, start, children)) return;
    if (holdsRecords(json.text, start, children)) names.add(nameOf(place));
    const id = json.text[start] + pattern;
    const group = groups.get(id);
    if (group?.[0]?.json === json) group.push(place);
    else found.push(groups.set(id, [place]).get(id)!);
    if (place.path === wanted && pattern !== wanted) asked.push(place);
  };
  eachPlace(text, { path }, visit, (own, position) => {
    const tables = tablesOfLines(own);
    for (const table of tables) found.push({ ...table, ...position, name: position.path });
    return tables.length > 0;
  });
  const tables = found.flatMap((one) => {
    if (!Array.isArray(one)) return one;
    return names.has(nameOf(one[0]!)) || (one.length > 1 && one[0]!.json.text[one[0]!.start] === "[")
      ? tableOf(one)
      : [];
  });
  return asked[0] && !tables.some(({ name }) => name === wanted) ? [...tables, tableOf(asked)] : tables;
}
