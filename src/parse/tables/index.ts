// The tables and lists of records in a text.
import { isContainer, type Span } from "../json.js";
import { eachPlace, MOST_FIELDS, type Place, type Position } from "../paths.js";
import { firstHeader } from "./header.js";
import { printedTables } from "./printed.js";
import { childrenTable, firstRecord, linesTable } from "./records.js";
import type { Table } from "./table.js";

export type { Cell, Column, Table } from "./table.js";

export type PlacedTable = Table & Partial<Position>;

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

const tableOf = (places: readonly Place[]): PlacedTable => ({
  ...childrenTable(places[0]!.json, places, places[0]![places[1] ? "pattern" : "path"]),
  key: places[0]!.key,
  isDetail: places.every((place) => place.isDetail),
});

/**
 * Every table in the parts of a result, in their JSON and in its strings. The lists that sibling records hold under
 * one key are one table. Of those, the one at the path `wanted` is one more. `tablesOfPage` reads a document.
 */
export function tablesIn(
  parts: readonly string[],
  wanted?: string,
  tablesOfPage?: (text: string) => Table[],
): PlacedTable[] {
  const found: (PlacedTable | Place[])[] = [];
  const groups = new Map<string, Place[]>();
  /** The keys of tables. A list too short to be one still counts beside one of its name. */
  const keys = new Set<string | undefined>();
  eachPlace(parts, {
    text(text, isJson, position) {
      const ofPage = isJson ? undefined : tablesOfPage?.(text);
      const tables = ofPage?.[0] ? ofPage : tablesOfLines(text);
      for (const table of tables)
        found.push(tables === ofPage ? table : { ...table, ...position, name: position.path });
      return tables[0];
    },
    value(place) {
      const { json, start, children, pattern } = place;
      if (!areRecords(json.text, start, children)) return;
      if (holdsRecords(json.text, start, children)) keys.add(place.key);
      const id = json.text[start]! + pattern;
      if (place.path === wanted) found.push([place]);
      const group = groups.get(id);
      if (group?.[0]?.json === json) group.push(place);
      else found.push(groups.set(id, [place]).get(id)!);
    },
  });
  return found.flatMap((one) => (Array.isArray(one) ? (keys.has(one[0]!.key) ? tableOf(one) : []) : one));
}
