// From the names that a model types to a table's columns.
import type { Table } from "../../parse/tables/index.js";
import { brief } from "../../text/clip.js";
import { Advice, type Ask } from "./ask.js";

const MOST_LISTED = 80;

/** A text without its case, links and punctuation. */
export const loosely = (name: string): string =>
  name.replace(/\]\(\S{0,500}\)|[^\p{L}\p{M}\p{N}\p{Sc}\p{So}+%#-]/gu, "").toLowerCase();

export function listed(names: readonly string[], most = MOST_LISTED, length = 60): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return (
    names
      .slice(0, most)
      .map((name, at) => brief(name, length) || `#${at + 1}`)
      .join(", ") + more
  );
}

/** The columns that fit a name best: as it is, by place as in `#3`, loosely, or as the end of a nested key. */
export function columnsNamed({ columns }: Table, given: string): number[] {
  const bare = (name: string): string => loosely(name).replaceAll("-", "");
  const wanted = bare(given) || undefined;
  const tests: ((name: string, at: number) => boolean)[] = [
    (name, at) => name === given || given === `#${at + 1}`,
    (name) => bare(name) === wanted,
    (name) => bare(name.split(".").at(-1)!) === wanted,
  ];
  const found = tests.map((test) => columns.flatMap(({ name }, at) => (test(name, at) ? at : [])));
  return found.find(({ length }) => length > 0) ?? [];
}

/** The keys within an object of JSON. */
export const columnsUnder = ({ columns, format }: Table, key: string): number[] =>
  columns.flatMap(({ name }, at) => (format === "json" && name.startsWith(`${key}.`) ? at : []));

export function columnNamed(table: Table, given: string): number {
  const names = table.columns.map(({ name }) => name);
  const found = columnsNamed(table, given);
  const label = `"${brief(given, 60)}"`;
  // A key that holds an object in some records and null in others has cells only for the null.
  const within = columnsUnder(table, names[found[0]!] ?? given);
  const choices = found.length > 1 ? found.map((at) => `#${at + 1} for ${names[at]}`) : within.map((at) => names[at]!);
  if (choices.length > 0) throw new Advice(`${label} may mean several columns; ask for ${listed(choices)}`);
  if (found.length === 0) throw new Advice(`no column is called ${label}; the columns are ${listed(names)}`);
  return found[0]!;
}

/** A column, a word such as `count`, or both, as in `sum(amount)` and `month(day)`. */
export interface Part {
  readonly name?: string | undefined;
  readonly word?: string | undefined;
  /** -1 to sort from the greatest. */
  readonly sign?: number;
}

const PERIOD = /^(?:year|month|day|date)$/i;
export const FIGURE = /^(?:count|rows|sum|total|mean|avg|average|least|min|greatest|max)$/i;

export type Parts = Readonly<Record<"groupBy" | "stats" | "sort" | "columns", readonly Part[]>>;

export function partsOf(table: Table, ask: Ask): Parts {
  const has = (name: string): boolean => table.columns.some((column) => column.name === name);
  const bare = (given: string): string =>
    has(given) ? given : given.replace(/^-|[ :](?:asc|desc)(?:ending)?$/gi, "").trim();
  /** `a, b` is two names, unless a column is called so. */
  const apart = (names: readonly string[]): string[] =>
    names.flatMap((name) =>
      has(bare(name)) ? name : name.split(",").flatMap((part) => part.trim().replace(/^\*$/, "") || []),
    );
  function call(given: string, words: RegExp): Part {
    const [, word = "", name] = /^([a-z]+)(?:[( _]\*?(.*?)\)?)?$/i.exec(given) ?? [];
    if (columnsNamed(table, given).length > 0 || !words.test(word) || (words === PERIOD && !name))
      return { name: given };
    return { word: word.toLowerCase(), name: name || undefined };
  }
  const groupBy = apart(ask.groupBy).map((given) => call(given, PERIOD));
  const stats = apart(ask.stats).map((given) => call(given, FIGURE));
  function sortKey(name: string): Part {
    if (groupBy.length === 0) return { name };
    // Among groups `count` is their size, unless a column of that name is asked for too.
    if (FIGURE.test(name) && ![...groupBy, ...stats].some((part) => part.name === name))
      return { word: name.toLowerCase() };
    return (
      groupBy.find((part) => [part.word, part.name, `${part.word}(${part.name})`].includes(name)) ?? call(name, FIGURE)
    );
  }
  const sort = apart(ask.sort).map((given) => {
    return { ...sortKey(bare(given)), sign: !has(given) && /^-|[ :]desc(?:ending)?$/i.test(given) ? -1 : 1 };
  });
  return { groupBy, stats, sort, columns: apart(ask.columns).map((name) => ({ name })) };
}
