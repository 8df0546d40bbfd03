// Where the values of a JSON text stand, read without building them. Cutting by offsets leaves all that survives as it
// was written: its key order, and integers that a JavaScript number cannot hold.
// An end that is negative is a fault: `~end` is where reading stopped, which is the text's length if it was cut short.
import { jsonIn } from "../check.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Block extends Span {
  readonly isCutShort: boolean;
}

/** Reads one child, whose key begins at `lead` (in a list, that is `start`), and returns its end. */
export type ReadChild = (lead: number, start: number) => number;

/** Deeper JSON is treated as text, so that cutting it cannot exhaust the stack. */
const MAX_DEPTH = 100;
/** The end of a value that takes this share of the text is remembered, so that no descent reads it again. */
const LARGE_SHARE = 1 / 64;

const [QUOTE, COMMA, COLON, BACKSLASH, BRACKET, BRACE] = [34, 44, 58, 92, 91, 123];
/** `]` and `}` both stand this far after what they close. */
const TO_CLOSING = 2;

const BYTE_ORDER_MARK = 0xfeff;
const NEXT_BLOCK = /\n[[{]/g;

export const isContainer = (code: number): boolean => code === BRACKET || code === BRACE;

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code !== 32 && code !== 10 && code !== 13 && code !== 9) break;
    at++;
  }
  return at;
}

/** The offset after the string whose opening quote is at `start`. */
export function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text.charCodeAt(quote - 1 - slashes) === BACKSLASH) slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return ~text.length;
}

/** The text that a string stands for, unless it breaks JSON's rules. */
export function stringAt(text: string, { start, end }: Span): string | undefined {
  return jsonIn(text.slice(start, end)) as string | undefined;
}

/** Python writes the last three, and calls it JSON. */
const WORDS = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];

function scalarEnd(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isDigit = code >= 48 && code <= 57;
    if (!isDigit && code !== 45 && (at === start || (code !== 46 && code !== 43 && (code | 32) !== 101))) break;
  }
  if (at > start && text.charCodeAt(at - 1) !== 45) return at;
  if (at === text.length) return ~at;
  for (const word of WORDS) if (text.startsWith(word, start)) return start + word.length;
  return WORDS.some((word) => word.startsWith(text.slice(start))) ? ~text.length : ~start;
}

export class JsonText {
  readonly text: string;
  readonly #ends = new Map<number, number>();
  #depth = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** The offset after the value that begins at `start`. */
  end(start: number): number {
    const code = this.text.charCodeAt(start);
    if (code === QUOTE) return stringEnd(this.text, start);
    if (!isContainer(code)) return scalarEnd(this.text, start);
    const known = this.#ends.get(start);
    if (known !== undefined) return known;
    if (this.#depth === MAX_DEPTH) return ~start;
    this.#depth++;
    const end = this.children(start);
    this.#depth--;
    if (end - start > this.text.length * LARGE_SHARE) this.#ends.set(start, end);
    return end;
  }

  /** Goes through the list or object that begins at `start`, and returns its end. */
  children(start: number, read?: ReadChild): number {
    const { text } = this;
    const opening = text.charCodeAt(start);
    let at = skipSpace(text, start + 1);
    if (text.charCodeAt(at) === opening + TO_CLOSING) return at + 1;
    for (;;) {
      const lead = at;
      if (opening === BRACE) {
        at = text.charCodeAt(at) === QUOTE ? stringEnd(text, at) : ~at;
        if (at < 0) return at;
        at = skipSpace(text, at);
        if (text.charCodeAt(at) !== COLON) return ~at;
        at = skipSpace(text, at + 1);
      }
      at = read ? read(lead, at) : this.end(at);
      if (at < 0) return at;
      at = skipSpace(text, at);
      const code = text.charCodeAt(at);
      if (code !== COMMA) return code === opening + TO_CLOSING ? at + 1 : ~at;
      at = skipSpace(text, at + 1);
    }
  }

  /** The first list or object that begins a line from `from` up to `to`. It may be cut short by the text's end. */
  block(from: number, to = this.text.length): Block | undefined {
    const { text } = this;
    for (let at = from; at <= to; ) {
      const start = text.charCodeAt(at) === BYTE_ORDER_MARK ? at + 1 : at;
      if (isContainer(text.charCodeAt(start)) && (at === 0 || text.charCodeAt(at - 1) === 10)) {
        const end = this.end(start);
        at = end < 0 ? ~end : end;
        if (end >= 0 || at === text.length) return { start, end: at, isCutShort: end < 0 };
      }
      NEXT_BLOCK.lastIndex = at;
      if (!NEXT_BLOCK.test(text)) break;
      at = NEXT_BLOCK.lastIndex - 1;
    }
    return undefined;
  }

  /** The block that is most of the text. Before it may stand a line of introduction, and after it one of advice. */
  main(): Block | undefined {
    const half = this.text.length / 2;
    let block = this.block(0, half);
    while (block && block.end - block.start < half) block = this.block(block.end, half);
    return block;
  }
}
