// A log that is too long: its head, its tail, and its failure lines with their context, wherever they stand.

import { GAP_TOKENS } from "../../cutting/excerpt.js";
import type { Preview } from "../../cutting/preview.js";
import type { Scanner, Sheet, Text } from "../../scan/index.js";
import { choose } from "./choose.js";
import { type Line, Log } from "./log.js";
import { FAILING } from "./worth.js";
import { type Numbering, write } from "./write.js";

export interface LogCut {
  readonly maxTokens: number;
  readonly ref?: string | undefined;
  readonly failures?: readonly string[] | undefined;
  readonly numbering?: Numbering | undefined;
}

/** One line gets at most this share of the room, unless room is left over. Higher, one line can crowd out a block. */
const LINE_SHARE = 0.25;
const LEAST_LINE = 60;

export function openLog(scanner: Scanner, sheet: Sheet, text: Text, { maxTokens, failures = [] }: LogCut): Log {
  const lineLimit = Math.max(maxTokens * LINE_SHARE, Math.min(LEAST_LINE, maxTokens / 2));
  return new Log(scanner, sheet, text, failures, Math.floor(lineLimit));
}

/** Room that is left over goes to the oversize lines. */
function widen(log: Log, chosen: readonly Line[], spare: number): boolean {
  const cut = chosen.filter(({ whole }) => whole !== undefined);
  let left = spare;
  cut.forEach((line, at) => {
    const before = line.tokens;
    log.resize(line, before + Math.floor(left / (cut.length - at)));
    left -= line.tokens - before;
  });
  return cut.length > 0;
}

export function capLog(scanner: Scanner, text: Text, cut: LogCut, sheet: Sheet = scanner.open(text)): Preview {
  const { maxTokens, ref, numbering } = cut;
  const log = openLog(scanner, sheet, text, cut);
  const chosen = choose(log, maxTokens - (ref === undefined ? 0 : scanner.tokens(`, ref ${ref}`)));
  let preview = write(log, chosen, ref, numbering);
  const spare = maxTokens - preview.tokens - GAP_TOKENS;
  if (spare > GAP_TOKENS && widen(log, chosen, spare)) preview = write(log, chosen, ref, numbering);
  // Lines were priced one by one and markers by guess, so the whole may still be a little over.
  while (preview.tokens > maxTokens && chosen.length > 0) {
    for (let over = preview.tokens - maxTokens; over > 0 && chosen.length > 0; ) over -= chosen.pop()!.tokens;
    preview = write(log, chosen, ref, numbering);
  }
  return preview;
}

function* failuresOf(
  scanner: Scanner,
  text: Text,
  failures: readonly string[],
  sheet = scanner.open(text),
): Generator<Line> {
  const log = openLog(scanner, sheet, text, { maxTokens: 2 * LEAST_LINE, failures });
  for (let at = 0; at < log.failures.length; at += 3) {
    const line = log.failures[at + 1]! & FAILING ? log.line(log.failures[at]!) : undefined;
    if (line?.signs) yield line;
  }
}

/** The numbers, from 1, of a text's failure lines. */
export function failureLines(scanner: Scanner, text: Text, failures: readonly string[], sheet?: Sheet): number[] {
  return [...failuresOf(scanner, text, failures, sheet)].map(({ index }) => index + 1);
}

/** How many failure lines are tried for one that says what failed. */
const FIRST_FEW = 20;
/** A heading such as `=== FAILURES ===`, or the first line of a traceback. */
const SAYS_NOTHING = /^[\W\d]*(?:failures?|errors?|fail(?:ed|ing)?|traceback \(.*)[\W\d]*$/i;

/** The first failure line that says what failed, cleaned. */
export function firstFailure(scanner: Scanner, text: string, failures: readonly string[]): string | undefined {
  let first: string | undefined;
  let tried = 0;
  for (const line of failuresOf(scanner, text, failures)) {
    const shown = line.whole ?? line.text;
    if (!SAYS_NOTHING.test(line.text)) return shown;
    first ??= shown;
    if (++tried === FIRST_FEW) break;
  }
  return first;
}
