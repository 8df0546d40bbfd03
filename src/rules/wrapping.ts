// What a harness puts around a tool's output: an exit-code header, a "use offset" footer, blocks of its own. It stays.
import { countLineEnds } from "../text/lines.js";
import { blockAfter, blockBefore, unclosedBlock } from "./blocks.js";
import { anyOf, lazily, type Rule } from "./rule.js";

/** How a header's line begins, in any case. */
export const HEADERS: readonly Rule[] = [
  { source: "Claude Code, Codex", pattern: /exit code/, example: "Exit code 1" },
  {
    source: "Codex",
    pattern: /wall time|chunk id|original token count|total output lines|output:/,
    example: "Output:",
  },
  { source: "Codex", pattern: /process (?:exited|running)/, example: "Process exited with code 0" },
  { source: "Codex's scripts", pattern: /script (?:completed|failed|running)/, example: "Script completed" },
  { source: "SWE-agent", pattern: /observation:/, example: "Observation: ok" },
  { source: "Claude Code, opencode", pattern: /found \d+ /, example: "Found 3 files" },
  { source: "SWE-agent, Moatless", pattern: /here's the (?:result|content)/, example: "Here's the result of running" },
  {
    source: "Claude Code",
    pattern: /the file .{1,400} has been (?:updated|edited)/,
    example: "The file a has been updated",
  },
];

/** How a footer's line begins, in any case. */
export const FOOTERS: readonly Rule[] = [
  { source: "SWE-agent", pattern: /<(?:note|important)>/, example: "<IMPORTANT><NOTE>The above file" },
  { source: "pi, Claude Code", pattern: /command exited|exit code/, example: "Command exited with code 2" },
];

/** Words that make a last line in brackets a footer. */
export const NOTES: readonly Rule[] = [
  { source: "pi", pattern: /offset|more lines/, example: "[15 more lines in file. Use offset=121 to continue]" },
  {
    source: "opencode, Claude Code",
    pattern: /truncated|showing|end of file/,
    example: "(End of file - total 34 lines)",
  },
  {
    source: "OpenHands",
    pattern: /exit code|working directory|interpreter/,
    example: "[Current working directory: /app]",
  },
];

// A blank line belongs to either, and so does a line of tags: mini-swe-agent's `<output>`, opencode's `<path>a</path>`.
const TAG_LINE = String.raw`<(?!html|template)[a-z_-]{1,60}>(?:[^\n]{0,400}</[a-z_-]{1,60}>)?\r?`;
const END_TAG = String.raw`</(?!html|template)[\w-]+>\s*`;
const header = lazily(() => String.raw`(?:${anyOf(HEADERS)}[^\n]{0,400}|${TAG_LINE}|\r?)\n`, "iy");
const footer = lazily(
  () => String.raw`^(?:\s*|${END_TAG}|${anyOf(FOOTERS)}.*|(?:\.\.\. )?[[(](?!pinfold:).*\b${anyOf(NOTES)}\b.*)$`,
  "is",
);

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
    else if (lineEnd < Math.max(0, earliest) || !footer().test(line)) break;
    end = block >= 0 ? block : lineEnd;
  }
  return end;
}

function startOfOutput(text: string, end: number): number {
  const headerLine = header();
  let start = 0;
  for (let limit = MAX_LINES_LENGTH, looks = MAX_BLOCKS; start < limit; ) {
    const block = "<[-=#*".includes(text[start] ?? " ") && looks-- > 0 ? blockAfter(text, start) : -1;
    headerLine.lastIndex = start;
    if (block >= 0 && block < end) {
      start = block;
      limit = start + MAX_LINES_LENGTH;
    } else if (headerLine.test(text) && headerLine.lastIndex <= end) start = headerLine.lastIndex;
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
