// The twin of assembly/text.ts and assembly/controls.ts: the open text, which stays a string.
import { BAR, CARET, COMMA, ESCAPE, LINE_FEED, RETURN, SPACE, ZERO } from "../../../assembly/portable/units.ts";
import { codes } from "../codes.js";

export let text = "";
/** The offset of each line, then the text's length plus one. */
let starts: Int32Array = new Int32Array(0);
let lines = 0;
let ofUnit: Uint8Array = new Uint8Array(0);

/** Gives the number of lines. */
export function load(next: string): number {
  ofUnit = codes().ofUnit;
  text = next;
  let found = new Int32Array(2 + (next.length >> 5));
  let count = 1;
  for (let at = next.indexOf("\n"); at >= 0; at = next.indexOf("\n", at + 1)) {
    if (count + 1 === found.length) {
      const longer = new Int32Array(2 * found.length);
      longer.set(found);
      found = longer;
    }
    found[count++] = at + 1;
  }
  found[count] = next.length + 1;
  starts = found;
  lines = count;
  return count;
}

export function codeAt(at: number): number {
  if (at < 0 || at >= text.length) return LINE_FEED;
  const unit = text.charCodeAt(at);
  return unit < 0x80 ? unit : ofUnit[unit]!;
}

export const lineCount = (): number => lines;
export const startOf = (line: number): number => starts[line]!;

export function findEither(from: number, to: number, one: number, other: number): number {
  const units = text;
  for (let at = from; at < to; at++) {
    const unit = units.charCodeAt(at);
    if (unit === one || unit === other) return at;
  }
  return to;
}

export function pastBlanks(from: number, to: number): number {
  const units = text;
  for (let at = from; at < to; at++) {
    const unit = units.charCodeAt(at);
    if (unit > SPACE || unit === ESCAPE) return at;
  }
  return to;
}

export function pastParameters(from: number): number {
  let at = from;
  while ((codeAt(at) & 0xf0) === ZERO) at++;
  return at;
}

export function findReturn(from: number, to: number): number {
  const at = from < to ? text.slice(from, to).indexOf("\r") : -1;
  return at < 0 ? to : from + at;
}

export function findLastReturn(from: number, to: number): number {
  if (findReturn(from, to) === to) return from - 1;
  let at = to - 1;
  while (text.charCodeAt(at) !== RETURN) at--;
  return at;
}

export function findWordEnd(from: number, to: number): number {
  const units = text;
  for (let at = from; at < to; at++) {
    const unit = units.charCodeAt(at);
    if (unit <= SPACE || unit === COMMA || unit === BAR || unit === CARET) return at;
  }
  return to;
}
