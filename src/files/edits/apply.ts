// Tries one edit on one text.
import { countLineEnds } from "../../text/lines.js";
import type { Quote } from "./quote.js";

/**
 * - `missing`: the quoted text is not in the file. Blocks and hunks must quote whole lines.
 * - `ambiguous`: it stands more than once. A hunk's correct line number settles this, and an envelope takes the first
 *   place after the previous hunk.
 * - `whitespace`: it differs only in spaces or line endings, which some tools forgive.
 * - `no-file`, `exists`: the edit changes a file that is not there, or creates one that is.
 * - `malformed`: a block or hunk is broken, or the text holds none.
 */
export type EditProblem = "missing" | "ambiguous" | "whitespace" | "no-file" | "exists" | "malformed";

export interface Attempt {
  readonly problem?: EditProblem;
  /** Where the quoted text begins, from 1: each place if there are several, the near miss for `whitespace`. */
  readonly lines: number[];
  readonly message: string;
  /** The file after the edit, if it applies. */
  readonly text?: string;
  /** Where the new text ends in it. */
  readonly end?: number;
}

/** Places past this many are not counted. */
const MOST_PLACES = 20;

const lineAt = (text: string, offset: number): number => countLineEnds(text, 0, offset) + 1;

/** -1 past the end. */
function offsetOf(text: string, line: number): number {
  let offset = 0;
  for (let left = line - 1; left > 0; left--) {
    offset = text.indexOf("\n", offset) + 1;
    if (offset === 0) return -1;
  }
  return offset;
}

function placesOf(text: string, { before, wholeLines, line }: Quote): number[] {
  const stated = line === undefined ? -1 : offsetOf(text, line);
  if (stated >= 0 && text.startsWith(before, stated)) return [stated];
  const places: number[] = [];
  for (let at = text.indexOf(before); at >= 0 && places.length < MOST_PLACES; at = text.indexOf(before, at + 1)) {
    if (!wholeLines || at === 0 || text[at - 1] === "\n") places.push(at);
  }
  return places;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}

/** The line at which the quote stands if all whitespace is ignored. */
function looseLine(text: string, { before, wholeLines }: Quote): number | undefined {
  const lines = text.split("\n").map(squeezed);
  const [all, quoted] = [lines.join(""), squeezed(before)];
  const starts = new Map([[all.length, lines.length]]);
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    if (line !== "") starts.set(offset, index + 1);
    offset += line.length;
  }
  for (let at = quoted ? all.indexOf(quoted) : -1; at >= 0; at = all.indexOf(quoted, at + 1)) {
    if (wholeLines && !(starts.has(at) && starts.has(at + quoted.length))) continue;
    while (!starts.has(at)) at--;
    return starts.get(at);
  }
  return undefined;
}

function whyNotFound(text: string, quote: Quote): Attempt {
  const line = looseLine(text, quote);
  if (line !== undefined) {
    const what =
      text.includes("\r\n") === quote.before.includes("\r\n") || !quote.before.includes("\n")
        ? "whitespace"
        : "whitespace (its line endings differ)";
    return { problem: "whitespace", lines: [line], message: `the quoted text is at line ${line}, but for ${what}` };
  }
  const known = new Set(text.split("\n").map(squeezed));
  const isAbsent = (quoted: string): boolean =>
    !known.has(squeezed(quoted)) && (quote.wholeLines || !text.includes(quoted.trim()));
  const absent = quote.before.split("\n").find((quoted) => quoted.trim() !== "" && isAbsent(quoted));
  const message = absent
    ? `the file has no line ${JSON.stringify(absent.trim().slice(0, 120))}`
    : "the quoted lines do not stand together in the file";
  return { problem: "missing", lines: [], message };
}

function insert(text: string, { after, line }: Quote): Attempt {
  if (line === undefined && text !== "") {
    return { problem: "exists", lines: [], message: "an edit that quotes nothing creates a file, and this one exists" };
  }
  const at = offsetOf(text, line ?? 1);
  if (at < 0) return { problem: "missing", lines: [], message: `the file ends before line ${line}` };
  return { lines: [line ?? 1], message: "applies", text: text.slice(0, at) + after + text.slice(at) };
}

/** A hunk of an envelope, looked for from offset `from` on. One that quotes nothing is added at the file's end. */
function placeInOrder(text: string, { before, inOrder }: Quote, from: number): number | Attempt {
  let start = from;
  for (const wanted of inOrder!.below) {
    let line: string | undefined;
    while (line !== wanted && start < text.length) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      line = text.slice(start, end).trim();
      start = end;
    }
    const message = `the file has no whole line ${JSON.stringify(wanted.slice(0, 120))} for the hunk's @@ to name`;
    if (line !== wanted) return { problem: "missing", lines: [], message };
  }
  if (before === "") return text.length;
  const found = `\n${text}`.indexOf(
    `\n${before}`,
    inOrder!.atEnd ? Math.max(start, text.length - before.length) : start,
  );
  if (found >= 0) return found;
  const message = "the quoted text stands above where the hunk says; a file's hunks must be in order";
  return `\n${text}`.includes(`\n${before}`) ? { problem: "missing", lines: [], message } : -1;
}

/** `from` is where the edit before it ended, in the same file. */
export function attempt(file: string, quote: Quote, from = 0): Attempt {
  const { before, after, wholeLines } = quote;
  // Lines are quoted with their break and without a byte order mark; a file may lack the one and have the other.
  const bare = wholeLines && !before.startsWith("\uFEFF") ? file.replace(/^\uFEFF/, "") : file;
  const padding = wholeLines && bare !== "" && !bare.endsWith("\n") ? (bare.includes("\r\n") ? "\r\n" : "\n") : "";
  const text = bare + padding;
  if (before === "" && !quote.inOrder) return insert(text, quote);

  const place = quote.inOrder && placeInOrder(text, quote, quote.inOrder.isFirst ? 0 : from);
  if (typeof place === "object") return place;
  const places = place === undefined ? placesOf(text, quote) : place < 0 ? [] : [place];
  const lines = places.map((at) => lineAt(text, at));
  const [at] = places;
  if (at === undefined) return whyNotFound(text, quote);
  if (quote.everywhere) return { lines, message: "applies", text: text.split(before).join(after) };
  if (places.length > 1) {
    return {
      problem: "ambiguous",
      lines,
      message: `the quoted text stands at lines ${lines.join(", ")}; quote more of it`,
    };
  }
  const edited = text.slice(0, at) + after + text.slice(at + before.length);
  if (quote.deletes && edited.trim() !== "") {
    return { problem: "missing", lines, message: "the diff deletes the file, but quotes only a part of it" };
  }
  return {
    lines,
    message: "applies",
    ...(before !== "" && { end: at + after.length }),
    text: padding && edited.endsWith(padding) ? edited.slice(0, -padding.length) : edited,
  };
}
