// The tables and lists of records in a text.
import { isContainer, JsonText, type Span, stringAt } from "../json.js";
import { isRepr, literalsOf } from "../repr.js";
import { firstHeader } from "./header.js";
import { printedTables } from "./printed.js";
import { childrenTable, firstRecord, linesTable } from "./records.js";
import type { Table } from "./table.js";

export type { Cell, Column, Table } from "./table.js";

/** A shorter string of JSON is not searched for tables. */
const LEAST_STRING = 100;
/** An item that takes this share of its list may be an envelope, and is searched too. */
export const LARGE_ITEM = 0.1;
/** Nor are strings within more strings than this. */
const MOST_LEVELS = 4;

/** An object with more members than this, each of them an object, is records by their ids. */
const MOST_FIELDS = 20;

/** Whether a query can be made of the children of a list or an object. */
export function holdsRecords({ text, count, row }: Table, isList: boolean): boolean {
  if (isList) return count > 1 && isContainer(text.charCodeAt(row(0).start));
  for (let index = 0; index < count; index++) if (text[row(index).end - 1] !== "}") return false;
  return count > MOST_FIELDS;
}

/** The tables whose rows are the text's own lines: printed ones, and JSON lines. */
export function tablesOfLines(text: string): Table[] {
  const record = firstRecord(text);
  if (record !== undefined) return [linesTable(text, record)];
  const header = firstHeader(text);
  return header ? printedTables(text, header) : [];
}

function tablesInValue(json: JsonText, { start, end }: Span, name: string, level: number): Table[] {
  const { text } = json;
  if (text[start] === '"') {
    const inner = end - start >= LEAST_STRING && level < MOST_LEVELS ? stringAt(text, { start, end }) : undefined;
    return inner ? tablesIn(inner, level + 1).map((table) => ({ ...table, name: table.name || name })) : [];
  }
  const isList = text[start] === "[";
  if (!isList && text[start] !== "{") return [];
  const members: [lead: number, value: number, end: number][] = [];
  if (!isList) json.children(start, (lead, value) => members[members.push([lead, value, json.end(value)]) - 1]![2]);
  const list = isList || members.length > MOST_FIELDS ? childrenTable(json, start, name) : undefined;
  const found: Table[][] = list && holdsRecords(list, isList) ? [[list]] : [];
  const least = isList || found.length > 0 ? LARGE_ITEM * (end - start) : 0;
  for (const [lead, value, last] of members) {
    if (last - value < least) continue;
    const key = stringAt(text, { start: lead, end: json.end(lead) }) ?? "";
    found.push(tablesInValue(json, { start: value, end: last }, name ? `${name}.${key}` : key, level));
  }
  for (let index = 0; isList && index < list!.count; index++) {
    const item = list!.row(index);
    if (item.end - item.start >= least) found.push(tablesInValue(json, item, name, level));
  }
  return found.flat();
}

/** Every table in a text, in order: also the lists of records in its JSON, and the tables in that JSON's strings. */
export function tablesIn(text: string, level = 0): Table[] {
  if (isRepr(text))
    return level < MOST_LEVELS ? literalsOf(text).flatMap(({ value }) => tablesIn(value, level + 1)) : [];
  const tables = tablesOfLines(text);
  if (tables.length > 0) return tables;
  const json = new JsonText(text);
  const root = json.main();
  return root && !root.isCutShort ? tablesInValue(json, root, "", level) : [];
}
