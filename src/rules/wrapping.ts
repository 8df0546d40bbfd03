// What a harness puts around a tool's output: an exit-code header, a "use offset" footer, blocks of its own. It stays.
import { countLineEnds } from "../text/lines.js";
import { blockAfter, blockBefore, unclosedBlock } from "./blocks.js";

const HEADER =
  /(?:(?:exit code|wall time|chunk id|script (?:completed|failed|running)|process (?:exited|running)|original token count|total output lines|output:|observation:|found \d+ |here's the (?:result|content)|the file .{1,400} has been (?:updated|edited))[^\n]{0,400}|<(?!html|template)[a-z_-]{1,60}>(?:[^\n]{0,400}<\/[a-z_-]{1,60}>)?\r?|\r?)\n/iy;
const FOOTER =
  /^(?:\s*|<\/(?!html|template)[\w-]+>\s*|<(?:note|important)>.*|(?:\.\.\. )?[[(].*\b(?:offset|truncated|showing|end of file|exit code|more lines|working directory|interpreter)\b.*|(?:command exited|exit code).*)$/is;

/** The lines of a header, or those between two blocks of a footer, are no longer than this: more is output. */
const MAX_LINES_LENGTH = 1200;
/** On each side. Looking for one may read the whole text. */
const MAX_BLOCKS = 8;

export interface Wrapping {
  /** The offsets between which the tool's own output stands. */
  readonly start: number;
  readonly end: number;
  readonly headerLines: number;
  readonly footerLines: number;
}

function endOfOutput(text: string): number {
  if (!text.includes("\n")) return text.length; // Minified data is one line, and `lastIndexOf` is slow to learn that.
  let end = text.length;
  for (let earliest = end - MAX_LINES_LENGTH, looks = MAX_BLOCKS; end > 0; ) {
    const lineEnd = text.lastIndexOf("\n", end - 1);
    const line = text.slice(lineEnd + 1, end);
    const block = /[-=#*\]>]\r?$/.test(line.slice(-2)) && looks-- > 0 ? blockBefore(text, end) : -1;
    if (block >= 0) earliest = block - MAX_LINES_LENGTH;
    else if (lineEnd < Math.max(0, earliest) || !FOOTER.test(line)) break;
    end = block >= 0 ? block : lineEnd;
  }
  return end;
}

function startOfOutput(text: string, end: number): number {
  let start = 0;
  for (let limit = MAX_LINES_LENGTH, looks = MAX_BLOCKS; start < limit; ) {
    const block = "<[-=#*".includes(text[start] ?? " ") && looks-- > 0 ? blockAfter(text, start) : -1;
    HEADER.lastIndex = start;
    if (block >= 0 && block < end) {
      start = block;
      limit = start + MAX_LINES_LENGTH;
    } else if (HEADER.test(text) && HEADER.lastIndex <= end) start = HEADER.lastIndex;
    else break;
  }
  return start;
}

/** A result is recognised, packed, cut and compared in turn, so the latest answer is kept, unless it holds much memory. */
const MAX_REMEMBERED = 100_000;
let latest: { readonly text: string; readonly wrapping: Wrapping } | undefined;

export function unwrap(text: string): Wrapping {
  if (latest?.text === text) return latest.wrapping;
  let end = endOfOutput(text);
  const start = startOfOutput(text, end);
  const unclosed = unclosedBlock(text, start, end);
  if (unclosed > start) end = unclosed;
  const wrapping = { start, end, headerLines: countLineEnds(text, 0, start), footerLines: countLineEnds(text, end) };
  if (text.length <= MAX_REMEMBERED) latest = { text, wrapping };
  return wrapping;
}
