// The tables and lists of records in a text.
import { isContainer, JsonText, type Span, skipSpace, stringAt } from "../json.js";
import { isRepr, literalsOf } from "../repr.js";
import { firstHeader } from "./header.js";
import { printedTables } from "./printed.js";
import { childrenTable, firstRecord, linesTable } from "./records.js";
import type { Table } from "./table.js";

export type { Cell, Column, Table } from "./table.js";

/** A shorter string of JSON is not searched for tables. */
const LEAST_STRING = 100;
/** An item that takes this share of its list may be an envelope, and is searched too. */
const LARGE_ITEM = 0.1;
/** Nor are strings within more strings than this. */
const MOST_LEVELS = 4;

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
  const found: Table[][] = [];
  if (text[start] === "{") {
    json.children(start, (lead, value) => {
      const key = stringAt(text, { start: lead, end: json.end(lead) }) ?? "";
      const member = { start: value, end: json.end(value) };
      found.push(tablesInValue(json, member, name ? `${name}.${key}` : key, level));
      return member.end;
    });
  } else if (text[start] === "[") {
    const list = childrenTable(json, start, name);
    if (list.count > 1 && isContainer(text.charCodeAt(skipSpace(text, start + 1)))) found.push([list]);
    for (let index = 0; index < list.count; index++) {
      const item = list.row(index);
      if (item.end - item.start >= LARGE_ITEM * (end - start)) found.push(tablesInValue(json, item, name, level));
    }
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
