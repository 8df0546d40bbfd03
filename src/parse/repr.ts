// An MCP result as Python prints it: `content=[TextContent(type='text', text='…')] isError=False`.
import type { Span } from "./json.js";

export interface Literal extends Span {
  /** The text that it stands for. */
  readonly value: string;
  /** Whether the result ends inside it. */
  readonly isCutShort: boolean;
}

const OPENING = /\(type='text', text=(?=['"])/g;
const AT_START = /^[^\n]{0,200}\(type='text', text=['"]/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|([nrt\\'"]))/g;
const LETTERS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export const isRepr = (text: string): boolean => text.slice(0, 220).includes("(type=") && AT_START.test(text);

function decode(sequence: string, byte?: string, unit?: string, point?: string, letter?: string): string {
  if (letter) return LETTERS[letter] ?? letter;
  const character = String.fromCodePoint(Number.parseInt((byte ?? unit ?? point)!, 16));
  // Controls and halves of a pair are safer spelt out.
  return /\p{C}/u.test(character) ? sequence : character;
}

/** The string of each text block. */
export function literalsOf(text: string): Literal[] {
  const literals: Literal[] = [];
  for (OPENING.lastIndex = 0; OPENING.test(text); ) {
    const start = OPENING.lastIndex;
    let at = start + 1;
    while (at < text.length && text[at] !== text[start]) at += text[at] === "\\" ? 2 : 1;
    const end = Math.min(at + 1, text.length);
    literals.push({
      start,
      end,
      value: text.slice(start + 1, at).replace(ESCAPE, decode),
      isCutShort: at >= text.length,
    });
    OPENING.lastIndex = end;
  }
  return literals;
}

/** The result with each literal's new text between triple quotes, where it needs no escapes. */
export function withLiterals(
  text: string,
  literals: readonly Literal[],
  write: (value: string, index: number) => string,
): string {
  let written = "";
  let next = 0;
  for (const [index, { start, end, value, isCutShort }] of literals.entries()) {
    written += `${text.slice(next, start)}'''\n${write(value, index)}${isCutShort ? "" : "\n'''"}`;
    next = end;
  }
  return written + text.slice(next);
}
