// Which range of a long file to show: the one that holds most of what the agent has just been talking about.

import type { Range } from "../../cut/excerpt.js";
import { placesOf, WORTH_UNIT } from "../../cut/names.js";
import type { OpenText } from "../../scan/index.js";

/** The top of a file has its imports and its purpose, so it counts for most of one wanted name. */
const TOP_WORTH = 0.75 * WORTH_UNIT;
/** This share of the range stands before the first wanted line. */
const LEAD_SHARE = 0.15;

/** The best run of lines within `body` that fits `room`. Ranges are compared as if all were as many lines as the top. */
export function focusedRange(
  opened: OpenText,
  names: Int32Array,
  [first, end]: Range,
  room: number,
  wanted: ReadonlyMap<number, number>,
): Range {
  const from = (start: number): Range => [start, Math.min(end, opened.head(start, room))];
  const top = from(first);
  const height = top[1] - first;
  const places = placesOf(names, wanted).filter(({ line }) => line >= first && line < end);
  let most = places.reduce((sum, { line, worth }) => (line < top[1] ? sum + worth : sum), TOP_WORTH);
  let best: number | undefined;
  let [worth, behind, ahead] = [0, 0, 0];
  for (const { line } of places) {
    const start = Math.min(line - Math.floor(height * LEAD_SHARE), end - height);
    for (; ahead < places.length && places[ahead]!.line < start + height; ahead++) worth += places[ahead]!.worth;
    for (; behind < ahead && places[behind]!.line < start; behind++) worth -= places[behind]!.worth;
    if (worth > most) [best, most] = [line, worth];
  }
  if (best === undefined) return top;
  const range = from(Math.max(first, Math.min(opened.tail(best, room * LEAD_SHARE), opened.tail(end, room))));
  return range[1] > best ? range : top;
}
