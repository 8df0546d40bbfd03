// The part of a recalled text that was asked for, a page at a time.
import { brief, clip, prefix } from "../cutting/clip.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import { unwrap } from "../harness/wrapping.js";
import { isJson, stringEnd } from "../kinds/json/spans.js";
import type { Scanner } from "../scan/index.js";

/** Kept free for the marker that ends a page. */
const MARKER_TOKENS = 40;
/** How much of a long line a search shows on each side of its match, in characters. */
const AROUND_MATCH = 300;

/**
 * A log or a file that came inside JSON is cut by its own lines, and its markers count those. So lines past the JSON's
 * own, and a search that hits there, mean the long strings within.
 */
export function textsMeant(text: string, lines: readonly [number, number] | undefined, search = ""): string[] {
  const { start, end } = unwrap(text);
  const json = text.slice(start, end);
  const own = countLineEnds(text) + 1;
  if ((lines && lines[1] <= own) || !isJson(json)) return [text];
  const inner: string[] = [];
  for (let at = json.indexOf('"'); at >= 0; ) {
    const after = stringEnd(json, at);
    const string: string = JSON.parse(json.slice(at, after));
    if (countLineEnds(string) + 1 >= Math.max(own + 1, lines?.[0] ?? 0) && string.includes(search)) inner.push(string);
    at = json.indexOf('"', after);
  }
  return inner.length > 0 ? inner : [text];
}

export function selectLines(text: string, [first, last]: readonly [number, number]): string {
  return text
    .split("\n", Math.min(last, text.length + 1))
    .slice(first - 1)
    .join("\n");
}

function aroundMatch(line: string, at: number, length: number): string {
  const from = prefix(line, Math.max(0, at - AROUND_MATCH)).length;
  const to = prefix(line, at + length + AROUND_MATCH).length;
  return `${from > 0 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`;
}

/** The lines that hold `search`, each after its number. If none does, those that hold it in another case. */
export function searchLines(text: string, search: string, firstLine: number): string {
  const literal = search.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(literal, text.includes(search) ? "" : "i");
  const hits = text.split("\n").flatMap((line, index) => {
    const at = line.search(pattern);
    return at < 0 ? [] : `${firstLine + index}: ${aroundMatch(line, at, search.length)}`;
  });
  return hits.length > 0
    ? hits.join("\n")
    : marker(`no line holds "${brief(search, 80)}"; search for a shorter literal, or ask for lines`);
}

/** From character `offset` on: whole lines if any fits, and a marker that says how to go on. */
export function page(scanner: Scanner, text: string, offset: number, maxTokens: number, ref: string): string {
  if (offset > 0 && offset >= text.length)
    return marker(`offset ${offset} is past the end, which is at ${text.length}`, ref);
  const from = prefix(text, offset).length;
  const rest = text.slice(from);
  if (maxTokens === Number.POSITIVE_INFINITY || clip(scanner, rest, maxTokens).length === rest.length) return rest;

  const fitting = clip(scanner, rest, Math.max(8, maxTokens - MARKER_TOKENS));
  const lineEnd = rest.lastIndexOf("\n", fitting.length);
  const [shown, next] = lineEnd > 0 ? [rest.slice(0, lineEnd), lineEnd + 1] : [fitting, fitting.length];
  if (next === rest.length) return rest;
  const left = countLineEnds(rest, next, rest.length - 1) + 1;
  return `${shown}\n${marker(`${left} more line${left === 1 ? "" : "s"}; ask again with offset ${from + next}`, ref)}`;
}
