// A search gives what holds the text, in the unit that the result is made of: records, rows, passages or lines.

import { htmlStart } from "../kinds/page/read.js";
import { tableFormat } from "../kinds/table/recognise.js";
import { minify } from "../pack/json.js";
import { isContainer, JsonText, type Span, stringAt } from "../parse/json.js";
import { MOST_LEVELS } from "../parse/paths.js";
import { isRepr, literalsOf } from "../parse/repr.js";
import { tablesOfLines } from "../parse/tables/index.js";
import { brief, prefix } from "../text/clip.js";
import { countLineEnds } from "../text/lines.js";
import { counted, excerpts, searchDoc } from "./search-doc.js";
import type { Source } from "./source.js";

/** A longer item of a list, or member of an object, is searched by its own parts. */
const LONGEST_ITEM = 12_000;
const LONGEST_MEMBER = 1000;

/** A phrase may run into a link, or out of one. */
const BETWEEN_WORDS = String.raw`(?:\]\([^\s()]*\))? +\[?`;

const escapeOf = (unit: string): string => `\\\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * A literal as a packed view shows it, which the original may have with more spaces or with JSON's escapes. In another
 * case, if the text does not hold it as it is.
 */
export function matcherOf(text: string, search: string): RegExp {
  const literal = prefix(search, 2000)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/": ?/g, '": ?')
    .replace(/\//g, "\\\\?/")
    .replace(/(?<=[^ :]) +/g, BETWEEN_WORDS)
    .replace(/[\u00a0-\uffff]/g, (unit) => `(?:${unit}|${escapeOf(unit)})`);
  return new RegExp(literal, new RegExp(literal).test(text) ? "" : "i");
}

/** A model searches for a word as it reads it, and JSON may spell it in escapes. */
const unescaped = (json: string): string =>
  json.replace(/\\\\|\\u([\da-f]{4})/gi, (all, unit?: string) =>
    unit ? String.fromCharCode(Number.parseInt(unit, 16)) : all,
  );

/** What is looked for, and in which result. */
export interface Search {
  readonly matcher: RegExp;
  readonly source: Source;
}

/** The lines that match, each after its number if `firstLine` is known. */
export function searchLines(
  text: string,
  { matcher, source }: Search,
  firstLine: number | undefined,
): string | undefined {
  return matcher.test(text) ? searchDoc(source.scanner, source.readLines(text), matcher, firstLine) : undefined;
}

function searchJson(json: JsonText, span: Span, name: string, search: Search, level: number): string[] {
  const { text } = json;
  const { matcher } = search;
  const isList = text[span.start] === "[";
  const [shown, within]: [string[], string[][]] = [[], []];
  let [count, matches] = [0, 0];
  json.children(span.start, (lead, start) => {
    const child = { start, end: json.end(start) };
    const inner =
      text[start] === '"' && (child.end - start > LONGEST_MEMBER || !isList) ? stringAt(text, child) : undefined;
    const isLong = child.end - start > (isList ? LONGEST_ITEM : LONGEST_MEMBER);
    const before = shown.length + within.length;
    count++;
    if (inner && (isLong || inner.includes("\n"))) {
      const hits = searchBody(inner, search, level + 1);
      if (hits.length > 0) within.push(hits);
    } else if (isLong && isContainer(text.charCodeAt(start))) {
      const hits = searchJson(
        json,
        child,
        isList ? name : text.slice(lead + 1, text.lastIndexOf('"', start)),
        search,
        level,
      );
      if (hits.length > 0) within.push(hits);
    } else {
      const raw = text.slice(lead, child.end);
      if (matcher.test(raw) || (raw.includes("\\u") && matcher.test(unescaped(raw))))
        shown.push(`${count}: ${minify(raw)}`);
    }
    matches += shown.length + within.length - before;
    return child.end;
  });
  const of = `${count} ${isList ? "items" : "keys"}${name && ` of ${brief(name, 40)}`}`;
  return [
    ...(shown.length > 0 ? [[counted(isList ? matches : shown.length, of), ...shown].join("\n")] : []),
    ...within.flat(),
  ];
}

/** Each table's rows that match, under its header and their count; then the other lines that match. */
function searchTable(text: string, matcher: RegExp, firstLine: number): string | undefined {
  const tables = tableFormat(text) ? tablesOfLines(text) : [];
  const others: string[] = [];
  let [next, nextLine] = [0, firstLine];
  const searchTo = (end: number): void => {
    for (const [at, line] of text.slice(next, end).split("\n").entries()) {
      if (line && matcher.test(line)) others.push(`${nextLine + at}: ${excerpts(line, matcher)}`);
    }
  };
  const found = tables.flatMap((table) => {
    const rows: string[] = [];
    for (let index = 0; index < table.count; index++) {
      const { start, end } = table.row(index);
      if (start > next + 1) searchTo(start);
      const [row, line] = [text.slice(start, end), firstLine + table.line(index)];
      if (matcher.test(row)) rows.push(`${line}: ${row}`);
      [next, nextLine] = [end, line + countLineEnds(row)];
    }
    if (rows.length === 0) return [];
    const count = table.doubt ? [] : [counted(rows.length, `${table.count} rows`)];
    return count.concat(table.header ? text.slice(table.header.start, table.header.end) : [], rows);
  });
  if (found.length === 0) return undefined;
  searchTo(text.length);
  return found.concat(others).join("\n");
}

/** What has no records, or none that match, gives nothing here. */
function searchRecords(text: string, search: Search, level: number, firstLine: number): string[] {
  if (level > MOST_LEVELS) return [];
  if (isRepr(text)) return literalsOf(text).flatMap(({ value }) => searchBody(value, search, level + 1));
  const json = new JsonText(text);
  const root = tableFormat(text) ? undefined : json.main();
  if (root && !root.isCutShort) {
    const around = searchLines(text.slice(0, root.start) + text.slice(root.end), search, undefined);
    return [...searchJson(json, root, "", search, level), ...(around ? [around] : [])];
  }
  const hits =
    htmlStart(text) < 0
      ? searchTable(text, search.matcher, firstLine)
      : searchDoc(search.source.scanner, search.source.readPage(text), search.matcher, undefined);
  return hits ? [hits] : [];
}

function searchBody(text: string, search: Search, level: number): string[] {
  const records = searchRecords(text, search, level, 1);
  return records.length > 0 ? records : [searchLines(text, search, 1) ?? []].flat();
}

export function searchText(search: Search): string[] {
  const { text, bodies, isFile, asLines } = search.source;
  const byLines = (): string[] => [searchLines(asLines(text), search, 1) ?? []].flat();
  // A file on one line, or in a wrapper of JSON, has no lines of its own to give.
  if (isFile && countLineEnds(text) > 20) return byLines();
  let [at, firstLine] = [0, 1];
  const hits = bodies.map((body) => {
    const start = text.indexOf(body, at);
    firstLine += countLineEnds(text.slice(at, start));
    at = start;
    return { records: searchRecords(body, search, 0, firstLine), body, firstLine };
  });
  if (hits.every(({ records }) => records.length === 0)) return byLines();
  return hits.flatMap(({ records, body, firstLine }) =>
    records.length > 0 ? records : (searchLines(body, search, firstLine) ?? []),
  );
}
