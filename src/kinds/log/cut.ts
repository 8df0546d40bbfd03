// A log that is too long: its head, its tail, and its failure lines with their context, wherever they stand.
// assembly/portable/log/ chooses the lines.

import { HAS_RETURNS } from "../../../assembly/portable/log/record.ts";
import type { Preview } from "../../cut/preview.js";
import { decode, type OpenText, type Scanner, type Text } from "../../scan/index.js";
import { withLineEnds } from "./line-ends.js";
import { type Choice, type Line, linesOf, numbersOf, readingOf } from "./lines.js";
import { cutLine } from "./oversize.js";
import { type Origin, write } from "./write.js";

export interface LogCut {
  readonly maxTokens: number;
  readonly ref?: string | undefined;
  readonly failures?: readonly string[] | undefined;
  /** What the user asked. A line with a rare id or name from it is kept. */
  readonly question?: string | undefined;
  /** The lines of the result above this text, which its markers count too. */
  readonly linesAbove?: number | undefined;
  readonly origin?: Origin | undefined;
}

/** One line gets at most this share of the room, unless room is left over. Higher, one line can crowd out a block. */
const LINE_SHARE = 0.25;
const LEAST_LINE = 60;
/** Less room than this left over is not worth handing out. */
const LEAST_SPARE = 28;

export const lineLimitOf = (maxTokens: number): number =>
  Math.floor(Math.max(maxTokens * LINE_SHARE, Math.min(LEAST_LINE, maxTokens / 2)));

/** The lines to keep, in order. Oversize ones are still whole. */
export function chooseLines(scanner: Scanner, text: Text, cut: LogCut, log: OpenText = scanner.open(text)): Choice {
  const { maxTokens, ref, failures = [], question, origin } = cut;
  const room = maxTokens - (ref === undefined ? 0 : scanner.tokens(`, ref ${ref}`));
  const records = log.cutLog(readingOf(text, failures, lineLimitOf(maxTokens), question), room, !origin);
  if (records[0] === HAS_RETURNS) return chooseLines(scanner, withLineEnds(scanner, decode(text)), cut);
  return { lines: linesOf(log, records.subarray(1), failures), lineCount: log.lineCount, failureCount: records[0]! };
}

/** Cuts each oversize line to `maxTokens`, and hands `spare` out among them. */
export function cutOversize(scanner: Scanner, lines: readonly Line[], maxTokens: number, spare = 0): readonly Line[] {
  let count = lines.reduce((sum, { oversize }) => sum + Number(oversize), 0);
  if (count === 0) return lines;
  let left = spare;
  return lines.map((line) => {
    if (!line.oversize) return line;
    const text = cutLine(scanner, line.text, line.focus, maxTokens - 1 + Math.floor(left / count--));
    if (spare > 0) left -= Math.max(0, scanner.tokens(text) + 1 - maxTokens);
    return { ...line, text, oversize: text !== line.text };
  });
}

/** Drops the least wanted lines, `tokens` worth of them. */
function without(scanner: Scanner, lines: readonly Line[], tokens: number): readonly Line[] {
  let left = tokens;
  let rank = 0;
  for (const line of lines.toSorted((a, b) => b.rank - a.rank)) {
    rank = line.rank;
    left -= scanner.tokens(line.text) + 1;
    if (left <= 0) break;
  }
  return lines.filter((line) => line.rank < rank);
}

/** Its line numbers count the lines of `withLineEnds`. */
export function capLog(scanner: Scanner, text: Text, cut: LogCut, log?: OpenText): Preview & Pick<Choice, "lineCount"> {
  const { maxTokens, ref, origin } = cut;
  const chosen = chooseLines(scanner, text, cut, log);
  const written = (lines: readonly Line[], failureCount = origin?.failureCount ?? chosen.failureCount) =>
    write(scanner, { lines, lineCount: chosen.lineCount, failureCount }, ref, origin, cut.linesAbove);
  let lines = cutOversize(scanner, chosen.lines, lineLimitOf(maxTokens));
  let preview = written(lines);
  const spare = maxTokens - preview.tokens;
  if (spare > LEAST_SPARE && lines !== chosen.lines) {
    lines = cutOversize(scanner, chosen.lines, lineLimitOf(maxTokens), spare - LEAST_SPARE / 2);
    preview = written(lines);
  }
  // Lines were priced one by one and markers by guess, so the whole may still be a little over.
  while (preview.tokens > maxTokens && lines.length > 0) {
    lines = without(scanner, lines, preview.tokens - maxTokens);
    preview = written(lines);
  }
  // Where only a marker is left, and its count of failures does not fit.
  return preview.tokens > maxTokens ? written(lines, 0) : preview;
}

const EVERY_LINE = 2 ** 31 - 1;

/** The numbers, from 1, of a text's failure lines, as line feeds divide it. */
export function failureLines(scanner: Scanner, text: Text, failures: readonly string[]): number[] {
  return numbersOf(scanner.open(text).failureLines(readingOf(text, failures, LEAST_LINE), EVERY_LINE));
}

/** The first `most` failure lines, as a cut would show them. */
export function failureTexts(scanner: Scanner, text: string, failures: readonly string[], most = EVERY_LINE): string[] {
  const lined = withLineEnds(scanner, text);
  const log = scanner.open(lined);
  return linesOf(log, log.failureLines(readingOf(lined, failures, LEAST_LINE), most), failures).map(({ text }) => text);
}

/** How many failure lines are tried for one that says what failed. */
const FIRST_FEW = 20;
/** A heading such as `=== FAILURES ===`, or the first line of a traceback. */
const SAYS_NOTHING = /^[\W\d]*(?:failures?|errors?|fail(?:ed|ing)?|traceback \(.*)[\W\d]*$/i;

/** The first failure line that says what failed, cleaned. */
export function firstFailure(scanner: Scanner, text: string, failures: readonly string[]): string | undefined {
  const lines = failureTexts(scanner, text, failures, FIRST_FEW);
  return lines.find((line) => !SAYS_NOTHING.test(line)) ?? lines[0];
}
