// JSON without the white space between its tokens. Characters are only ever removed: numbers, escapes and the order of
// keys stay as they were written. So do strings, but for the text blocks of an MCP result that are themselves JSON.
import { JsonText, skipSpace, stringEnd } from "../parse/json.js";

/** Takes the characters from `from` up to `to` out. */
type Remove = (from: number, to: number) => void;

/** What stands before the string of a text block, in JSON and as Python prints it. */
const TEXT_BLOCK = /"type"\s*:\s*"text",\s*"text"\s*:\s*$/;
const PRINTED_BLOCK = /\(type='text', text=(?=['"])/g;
const BLOCK_WITHIN = 80;
/** A proxy's envelope around a server's, and the answer in that. */
const MOST_LEVELS = 3;
/** The pieces are joined this often, so that their number does not grow with the text. */
const PIECES = 4096;

const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "'": "'", "\\": "\\" };

/**
 * Finds the spaces in the string that opens at `start`, if all of it is JSON. An escape that cannot matter to JSON's
 * structure is read as a question mark.
 */
function spacesInString(text: string, start: number, levels: number, remove: Remove): number {
  const offsets: number[] = [];
  let value = "";
  let at = start + 1;
  for (; at < text.length && text[at] !== text[start]; at += text[at] === "\\" ? 2 : 1) {
    offsets.push(at);
    value += text[at] === "\\" ? (ESCAPED[text[at + 1]!] ?? "?") : text[at];
  }
  offsets.push(Math.min(at, text.length));
  const first = skipSpace(value, 0);
  const end = "[{".includes(value[first] ?? " ") ? new JsonText(value).end(first) : 0;
  // A client may have cut the result short, and the string with it.
  const isJson =
    end < 0 ? at >= text.length && ~end >= value.length - 1 : end > 0 && skipSpace(value, end) === value.length;
  if (isJson) spacesIn(value, levels - 1, (from, to) => remove(offsets[from]!, offsets[to]!));
  return at + 1;
}

function spacesIn(json: string, levels: number, remove: Remove): void {
  for (let at = 0; at < json.length; ) {
    const start = at;
    at = skipSpace(json, at);
    if (at > start) remove(start, at);
    else if (json[at++] === '"') {
      const mayHoldJson = levels > 0 && (json[at] === "{" || json[at] === "[");
      if (mayHoldJson && TEXT_BLOCK.test(json.slice(Math.max(0, start - BLOCK_WITHIN), start))) {
        at = spacesInString(json, start, levels, remove);
      } else {
        const end = stringEnd(json, start);
        at = end < 0 ? json.length : end;
      }
    }
  }
}

function without(text: string, find: (remove: Remove) => void): string {
  let written = "";
  let pieces: string[] = [];
  let copied = 0;
  find((from, to) => {
    if (pieces.push(text.slice(copied, from)) >= PIECES) [written, pieces] = [written + pieces.join(""), []];
    copied = to;
  });
  return written + pieces.join("") + text.slice(copied);
}

/** `json` may be a part of a document, or cut short. With `inBlocks`, the JSON in its text blocks is packed too. */
export function minify(json: string, inBlocks = false): string {
  return without(json, (remove) => spacesIn(json, inBlocks ? MOST_LEVELS : 0, remove));
}

/** An MCP result as Python prints it, with the JSON in its text blocks packed. */
export function minifyPrinted(text: string): string {
  return without(text, (remove) => {
    for (PRINTED_BLOCK.lastIndex = 0; PRINTED_BLOCK.test(text); ) {
      PRINTED_BLOCK.lastIndex = spacesInString(text, PRINTED_BLOCK.lastIndex, MOST_LEVELS, remove);
    }
  });
}
