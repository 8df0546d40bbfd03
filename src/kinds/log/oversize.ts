// A line that is too long for its room is cut around what matters in it: its start, its first failure, its end.

import type { Scanner } from "../../scan/index.js";
import { prefix } from "../../text/clip.js";
import { marker } from "../../text/markers.js";

const EARLIER_CUT = /\[pinfold: (\d+) characters omitted\]/g;
/** A stretch shorter than this, in characters, is no longer than the marker that would replace it. */
const LEAST_GAP = 40;
/** The first guess at how much text a token is. */
const CHARACTERS_A_TOKEN = 6;
/** No text runs longer than this for one token, so a longer line is known to be oversize without pricing it. */
export const MAX_CHARACTERS_A_TOKEN = 16;

/** A stream cuts an endless line again and again, and the count must still be of the true line. */
function gapFor(hidden: string): string {
  if (hidden.length < LEAST_GAP) return hidden;
  let count = hidden.length;
  for (const [cut, characters] of hidden.matchAll(EARLIER_CUT)) count += Number(characters) - cut.length;
  return marker(`${count} characters omitted`);
}

/** About `length` characters of the line. */
export function cutToLength(line: string, focus: number | undefined, length: number): string {
  const edge = Math.floor(length / (focus === undefined ? 2 : 5));
  const spans = [
    [0, edge],
    ...(focus === undefined ? [] : [[focus - edge, focus + 2 * edge]]),
    [line.length - edge, line.length],
  ];
  let shown = "";
  let next = 0;
  for (const span of spans) {
    const [from, to] = span.map((at) => prefix(line, Math.max(next, at)).length) as [number, number];
    if (to === from && to < line.length) continue;
    shown += gapFor(line.slice(next, from)) + line.slice(from, to);
    next = to;
  }
  return shown;
}

export function cutLine(scanner: Scanner, line: string, focus: number | undefined, maxTokens: number): string {
  if (line.length <= maxTokens * MAX_CHARACTERS_A_TOKEN && scanner.tokens(line) <= maxTokens) return line;
  for (let length = Math.min(line.length, maxTokens * CHARACTERS_A_TOKEN); ; ) {
    const shown = cutToLength(line, focus, length);
    const tokens = scanner.tokens(shown);
    if (tokens <= maxTokens || length === 0) return shown;
    length = Math.max(0, Math.floor((0.98 * length * maxTokens) / tokens) - 4);
  }
}
