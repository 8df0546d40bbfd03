// A search gives what holds the text, in the unit that the result is made of: records, rows, passages or lines.

import { htmlStart, readPage } from "../kinds/page/read.js";
import { tableFormat } from "../kinds/table/recognise.js";
import { minify } from "../pack/json.js";
import { isContainer, JsonText, type Span, stringAt } from "../parse/json.js";
import { isRepr, literalsOf } from "../parse/repr.js";
import { tablesOfLines } from "../parse/tables/index.js";
import { brief, prefix } from "../text/clip.js";
import { countLineEnds } from "../text/lines.js";
import { marker } from "../text/markers.js";
import { MOST_LEVELS, type Source } from "./source.js";

/** How much of a long line a search shows on each side of its match, in characters. */
const AROUND_MATCH = 300;
/** A longer item of a list, or member of an object, is searched by its own parts. */
const LONGEST_ITEM = 12_000;
const LONGEST_MEMBER = 1000;

const escapeOf = (unit: string): string => `\\\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * A literal as a packed view shows it, which the original may have with more spaces or with JSON's escapes. In another
 * case, if the text does not hold it as it is.
 */
export function matcherOf(text: string, search: string): RegExp {
  const literal = prefix(search, 2000)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/": ?/g, '": ?')
    .replace(/(?<=[^ :]) +/g, " +")
    .replace(/[\u00a0-\uffff]/g, (unit) => `(?:${unit}|${escapeOf(unit)})`);
  return new RegExp(literal, new RegExp(literal).test(text) ? "" : "i");
}

/** A short line whole, and a long one around each match. */
function excerpts(line: string, matcher: RegExp): string[] {
  const parts: string[] = [];
  let done = 0;
  for (const { index, 0: match } of line.matchAll(new RegExp(matcher, `${matcher.flags}g`))) {
    if (index + match.length <= done) continue;
    const from = prefix(line, Math.max(0, index - AROUND_MATCH)).length;
    done = prefix(line, index + match.length + AROUND_MATCH).length;
    parts.push(`${from > 0 ? "…" : ""}${line.slice(from, done)}${done < line.length ? "…" : ""}`);
  }
  return parts;
}

const counted = (count: number, of: string): string => marker(`${count} of ${of} ${count === 1 ? "matches" : "match"}`);

/** The lines that match, each after its number if `firstLine` is known. */
export function searchLines(text: string, matcher: RegExp, firstLine: number | undefined): string | undefined {
  const lines = text.split("\n");
  const hits = lines.flatMap((line, index) => {
    const number = firstLine === undefined ? "" : `${firstLine + index}: `;
    return matcher.test(line) ? number + excerpts(line, matcher).join("\n") : [];
  });
  return hits.length > 1 ? [counted(hits.length, `${lines.length} lines`), ...hits].join("\n") : hits[0];
}

/** A model searches for a word as it reads it, and JSON may spell it in escapes. */
const unescaped = (json: string): string =>
  json.replace(/\\\\|\\u([\da-f]{4})/gi, (all, unit?: string) =>
    unit ? String.fromCharCode(Number.parseInt(unit, 16)) : all,
  );

function searchJson(json: JsonText, span: Span, name: string, matcher: RegExp, level: number): string[] {
  const { text } = json;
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
      const hits = searchBody(inner, matcher, level + 1, 1);
      if (hits.length > 0) within.push(hits);
    } else if (isLong && isContainer(text.charCodeAt(start))) {
      const hits = searchJson(
        json,
        child,
        isList ? name : text.slice(lead + 1, text.lastIndexOf('"', start)),
        matcher,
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
      if (line && matcher.test(line)) others.push(`${nextLine + at}: ${excerpts(line, matcher).join("\n")}`);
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

function searchHtml(html: string, matcher: RegExp): string | undefined {
  const { text, passages } = readPage(html);
  const hits = passages.flatMap(({ index, start, end }) => {
    const passage = text.slice(start, end).trimEnd();
    return matcher.test(passage) ? `passage ${index + 1}: ${passage}` : [];
  });
  return hits.length > 0 ? [counted(hits.length, `${passages.length} passages`), ...hits].join("\n") : undefined;
}

/** What has no records, or none that match, gives nothing here. */
function searchRecords(text: string, matcher: RegExp, level: number, firstLine: number): string[] {
  if (level > MOST_LEVELS) return [];
  if (isRepr(text)) return literalsOf(text).flatMap(({ value }) => searchBody(value, matcher, level + 1, 1));
  const json = new JsonText(text);
  const root = tableFormat(text) ? undefined : json.main();
  if (root && !root.isCutShort) {
    const around = searchLines(text.slice(0, root.start) + text.slice(root.end), matcher, undefined);
    return [...searchJson(json, root, "", matcher, level), ...(around ? [around] : [])];
  }
  const hits = htmlStart(text) < 0 ? searchTable(text, matcher, firstLine) : searchHtml(text, matcher);
  return hits ? [hits] : [];
}

function searchBody(text: string, matcher: RegExp, level: number, firstLine: number): string[] {
  const records = searchRecords(text, matcher, level, firstLine);
  return records.length > 0 ? records : [searchLines(text, matcher, firstLine) ?? []].flat();
}

export function searchText({ text, bodies, isFile, asLines }: Source, matcher: RegExp): string[] {
  const lines = searchLines(asLines(text), matcher, 1);
  // A file on one line, or in a wrapper of JSON, has no lines of its own to give.
  if (isFile && countLineEnds(text) > 20) return lines ? [lines] : [];
  let [at, firstLine] = [0, 1];
  const hits = bodies.map((body) => {
    const start = text.indexOf(body, at);
    firstLine += countLineEnds(text.slice(at, start));
    at = start;
    return { records: searchRecords(body, matcher, 0, firstLine), body, firstLine };
  });
  if (hits.every(({ records }) => records.length === 0)) return lines ? [lines] : [];
  return hits.flatMap(({ records, body, firstLine }) =>
    records.length > 0 ? records : (searchLines(body, matcher, firstLine) ?? []),
  );
}
