// Packs the data in a tool's text, wherever it stands: JSON, the rows of a table, long rules. Other lines stay.
import { countLineEnds } from "../../cutting/lines.js";
import type { Preview } from "../../cutting/preview.js";
import { JsonText } from "../../parse/json.js";
import type { Scanner } from "../../scan/index.js";
import { minify } from "./minify.js";
import { isRule, shortRule, unpadded } from "./padding.js";

export interface Packed {
  readonly text: string;
  /** For each line, the first line of the original that it shows. */
  readonly lines: readonly number[];
}

export interface Packing {
  /** How many levels of strings within JSON are packed too. */
  readonly levels: number;
  /** Whether fenced blocks are someone's code, to be left as written. */
  readonly hasCode?: boolean;
  /** Whether every line with a bar is a row, and not only those that begin with one. */
  readonly isTable?: boolean;
}

/** An envelope, the answer in it, and a response's body in that. */
export const STRING_LEVELS = 3;
/** A smaller saving, in characters, is not worth a change to the result. */
const LEAST_SAVING = 24;
/** A longer text is all but sure to be cut, and a cut packs what it shows. */
export const LONGEST_PACKED = 400_000;

const PADDING = /[|│] {2}| {2}[|│]|[=─━═-]{4}/;

/** A text with nothing to pack comes back as it is, and without `lines`. */
export function packData(text: string, { levels, hasCode, isTable }: Packing): Packed {
  const packAnswer = (inner: string): string => packData(inner, { levels: levels - 1, hasCode: true }).text;
  const source = new JsonText(text);
  let block = source.block(0);
  if (!block && !PADDING.test(text)) return { text, lines: [] };
  const shown: string[] = [];
  const lines: number[] = [];
  let inCode = false;
  for (let at = 0, number = 1; at <= text.length; number++) {
    while (block && block.start < at) block = source.block(block.end);
    const json = !inCode && block?.start === at ? text.slice(at, block.end) : "";
    const found = text.indexOf("\n", at + json.length);
    const end = found < 0 ? text.length : found;
    let line = text.slice(at + json.length, end);
    if (hasCode && /^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
    if (json) line = minify(json, levels > 0 ? packAnswer : undefined) + line;
    else if (!inCode && isRule(line)) line = shortRule(line);
    else if (!inCode && (isTable || /^[|│]/.test(line))) line = unpadded(line);
    shown.push(line);
    for (let more = countLineEnds(line); more >= 0; more--) lines.push(number);
    number += countLineEnds(json);
    at = end + 1;
  }
  return { text: shown.join("\n"), lines };
}

/** What `pack` returns: nothing, unless enough is saved. */
export function ifShorter(scanner: Scanner, original: string, { text, lines }: Packed): Preview | undefined {
  if (original.length - text.length < LEAST_SAVING) return undefined;
  return { text, tokens: scanner.tokens(text), lines, pinned: [], whole: true };
}
