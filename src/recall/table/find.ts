// The tables in a result, and the one that a query means.
import { htmlStart, readPage } from "../../kinds/page/read.js";
import { type PlacedTable, type Table, tablesIn, tablesOfLines } from "../../parse/tables/index.js";
import { firstRecord } from "../../parse/tables/records.js";
import { brief } from "../../text/clip.js";
import type { Source } from "../source.js";
import { Advice } from "./ask.js";
import { listed, loosely } from "./names.js";

export interface FoundTable extends PlacedTable {
  /** Whether a cell of an HTML table also stands for another row or column. */
  isShared?(row: number, column: number): boolean;
}

/** A heading, or a run of lines that begin with a bar. */
const BLOCK = /^#{1,6} (.*)|^(?: *\|.*(?:\r?\n|$))+/gm;
const MOST_LISTED = 12;

/** The Markdown tables of a document, each named by the heading above it. */
function tablesOfPage(whole: string): FoundTable[] {
  const { text, repeated = [] } = htmlStart(whole) < 0 ? { text: whole } : readPage(whole);
  const tables: FoundTable[] = [];
  let name = "";
  for (const { 0: block, 1: heading, index } of text.matchAll(BLOCK)) {
    name = heading ?? name;
    const own = /^.*\r?\n *\|[ :]*-/.test(block) ? tablesOfLines(block) : [];
    const last = tables.at(-1);
    if (own.length === 0 && heading === undefined && last?.name === name)
      tables[tables.length - 1] = { ...last, doubt: "more rows may follow after other lines" };
    // A repeated cell is known by where its row starts, and by the bars before it.
    const copies = new Set(
      repeated.flatMap((at) => {
        if (at < index || at >= index + block.length) return [];
        const start = text.lastIndexOf("\n", at) + 1;
        return `${start - index} ${text.slice(start, at).split(/(?<!\\)\|/).length - 2}`;
      }),
    );
    for (const table of own) {
      const isShared = (row: number, column: number): boolean =>
        copies.has(`${table.row(row).start} ${column}`) || table.cells(row)[column + 1] === "(as left)";
      tables.push({ ...table, name, ...(copies.size > 0 && { isShared }) });
    }
  }
  return tables;
}

const isDocument = (text: string): boolean => htmlStart(text) >= 0 || /^ *\|[ :]*-[-:| ]*\r?$/m.test(text);

export function tablesOf({ text, bodies, numberPrefix }: Source, section?: string): FoundTable[] {
  const parts = bodies.map((body) => (numberPrefix ? body.replace(new RegExp(numberPrefix, "gm"), "") : body));
  const found = tablesIn(parts, section, (own) => (isDocument(own) ? tablesOfPage(own) : []));
  // Some servers give each record a block of its own.
  return bodies.length > 1 && firstRecord(text) === 0 ? [...tablesOfLines(text), ...found] : found;
}

/** An envelope may hold its table twice, as text and as structure. */
function isCopy(a: Table, b: Table): boolean {
  const spelt = ({ columns, count, cells }: Table): string =>
    JSON.stringify([columns, Array.from({ length: count }, (_, row) => cells(row))]);
  return a.count === b.count && spelt(a) === spelt(b);
}

/** By its name or number, and then by `fit`, which counts the asked columns that a table has. */
export function chooseTable(
  all: readonly FoundTable[],
  section: string | undefined,
  fit: (table: Table) => number,
): FoundTable {
  const wanted = loosely(section ?? "");
  const number = Number(/^(?:table)?#?(\d+)$/.exec(wanted)?.[1]);
  const tests: ((table: Table, at: number) => boolean)[] = [
    ({ name }) => name === section,
    (_, at) => !section || at + 1 === number,
    ({ name }) => loosely(name) === wanted,
    ({ name }) => loosely(name.split(".").at(-1)!) === wanted,
    ({ name }) => loosely(name).includes(wanted),
    ({ name }) => all.length === 1 && !name && !/\d/.test(wanted),
  ];
  const named = tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? [];
  // Of two that fit equally well, a list is meant rather than the details of its records.
  const rank = (table: FoundTable): number => 2 * fit(table) - (table.isDetail ? 1 : 0);
  const best = named.reduce((most, table) => Math.max(most, rank(table)), -1);
  const key = named.find((table) => rank(table) === best)?.key;
  const [first, ...others] = named.filter(
    (table) => rank(table) === best || (key && table.key === key && (fit(table) > 0 || best < 1)),
  );
  if (first && others.every((other) => isCopy(first, other))) return first;
  const choices = (first ? [first, ...others] : [...all]).sort((a, b) => b.count - a.count);
  const described = choices.slice(0, MOST_LISTED).map((table) => {
    const size = table.doubt ? "" : `${table.count} rows of `;
    const columns = listed(
      table.columns.map(({ name }) => name),
      8,
    );
    return `"${all.indexOf(table) + 1}" for ${table.name && `${brief(table.name, 60)}, `}${size}${columns}`;
  });
  const more = choices.length > MOST_LISTED ? `; ${choices.length - MOST_LISTED} more are smaller` : "";
  throw new Advice(`say which table with section: ${described.join("; ")}${more}`);
}
