// A log whose lines are cleaned and priced only when they are asked for: most never are.

import { countLineEnds } from "../../cutting/lines.js";
import { ERROR, RED, VERDICT } from "../../scan/failure-words.js";
import type { Scanner, Sheet, Text } from "../../scan/index.js";
import { findWords } from "../../scan/js/failures.js";
import { likeness } from "../../scan/js/repeats.js";
import { decode } from "../../scan/scanner.js";
import { clean, hasFrames, stampLength } from "./clean.js";
import { indentOf, isPassing } from "./line-kinds.js";
import { cutLine, focusOf } from "./oversize.js";

export interface Line {
  readonly index: number;
  /** Cleaned, and cut if it is oversize. */
  text: string;
  tokens: number;
  /** The cleaned line, if `text` is only a part of it. */
  readonly whole: string | undefined;
  /** -1 if it is blank. */
  readonly indent: number;
  readonly passing: boolean;
  readonly signs: number;
  readonly likeness: number;
  kept: boolean;
}

/** No text runs longer than this for one token, so a longer line is known to be oversize without pricing it. */
const MAX_CHARACTERS_A_TOKEN = 16;
/** The caller's own words count for more than any of the built-in ones. */
const CALLERS_SIGNS = VERDICT | ERROR;

function withCallersWords(sheet: Sheet, text: string, words: readonly string[]): Int32Array {
  const found = sheet.failures();
  const signs = new Map<number, number>();
  for (let at = 0; at < found.length; at += 3) signs.set(found[at]!, found[at + 1]!);
  for (const word of words) {
    for (let at = text.indexOf(word), line = 0, counted = 0; at >= 0; line++) {
      line += countLineEnds(text, counted, at);
      signs.set(line, (signs.get(line) ?? 0) | CALLERS_SIGNS);
      counted = text.indexOf("\n", at) + 1;
      at = counted === 0 ? -1 : text.indexOf(word, counted);
    }
  }
  const lines = [...signs.keys()].sort((a, b) => a - b);
  return Int32Array.from(lines.flatMap((line) => [line, signs.get(line)!, sheet.likeness(line)]));
}

function signsOfText(text: string, words: readonly string[]): number {
  let all = words.some((word) => text.includes(word)) ? CALLERS_SIGNS : 0;
  findWords(text, (_, signs) => {
    all |= signs;
    return true;
  });
  return all;
}

export class Log {
  /** As `Sheet.failures` gives them. */
  readonly failures: Int32Array;
  private readonly lines = new Map<number, Line>();

  constructor(
    readonly scanner: Scanner,
    readonly sheet: Sheet,
    text: Text,
    private readonly words: readonly string[],
    /** A line over this many tokens is cut to it. */
    private readonly lineLimit: number,
  ) {
    this.failures = words.length > 0 ? withCallersWords(sheet, decode(text), words) : sheet.failures();
  }

  private signsOf(index: number): number {
    const { failures } = this;
    let low = 0;
    for (let high = failures.length / 3; low < high; ) {
      const middle = (low + high) >> 1;
      if (failures[3 * middle]! < index) low = middle + 1;
      else high = middle;
    }
    return 3 * low < failures.length && failures[3 * low] === index ? failures[3 * low + 1]! : 0;
  }

  isKept(index: number): boolean {
    return this.lines.get(index)?.kept === true;
  }

  /** Shows `maxTokens` of an oversize line. */
  resize(line: Line, maxTokens: number): void {
    const whole = line.whole!;
    const fits = whole.length <= maxTokens * MAX_CHARACTERS_A_TOKEN && this.scanner.tokens(whole) < maxTokens;
    line.text = fits
      ? whole
      : cutLine(this.scanner, whole, line.signs ? focusOf(whole, this.words) : undefined, maxTokens - 1);
    line.tokens = this.scanner.tokens(line.text) + 1;
  }

  line(index: number): Line {
    let line = this.lines.get(index);
    if (line) return line;
    const { scanner, sheet, lineLimit } = this;
    const raw = sheet.line(index);
    const stamp = stampLength(raw);
    const text = clean(raw, stamp);
    const indent = indentOf(text);
    let tokens = lineLimit + 1;
    if (text.length <= lineLimit * MAX_CHARACTERS_A_TOKEN) {
      // Most lines lose at most a timestamp and a carriage return, and are priced where they stand.
      tokens = raw.length - stamp - text.length <= 1 ? sheet.tokensAfter(index, stamp) : scanner.tokens(text) + 1;
    }
    let signs = this.signsOf(index);
    // What the scan found may have stood in a progress frame that is gone.
    const framed = text.length + 1 < raw.length && hasFrames(raw) && raw.indexOf("\r") <= raw.length - text.length;
    if (framed && signs) signs &= RED | signsOfText(text, this.words);
    const passing =
      indent >= 0 && !(signs & VERDICT && this.words.some((word) => text.includes(word))) && isPassing(text);
    const whole = tokens > lineLimit ? text : undefined;
    line = {
      index,
      text,
      tokens,
      whole,
      indent,
      passing,
      signs: passing ? 0 : signs,
      likeness: framed ? likeness(text, 0, text.length) : sheet.likeness(index),
      kept: false,
    };
    if (whole !== undefined) this.resize(line, lineLimit);
    this.lines.set(index, line);
    return line;
  }
}
