// A search of a text as its kind reads it, so that each hit stands under the headings that it has in a view.

import { type Doc, textOf, unitAt } from "../cut/doc.js";
import { headingLineOf } from "../kinds/page/passages.js";
import type { Scanner } from "../scan/index.js";
import { prefix } from "../text/clip.js";
import { marker } from "../text/markers.js";

/** How much of a long line a search shows on each side of its match, in characters. */
const AROUND_MATCH = 300;
/** A hit brings this many of its headings, the nearest ones, and so many characters of each. */
const MOST_HEADINGS = 6;
const LONGEST_HEADING = 200;

/** A short line whole, and a long one around each match. */
export function excerpts(line: string, matcher: RegExp): string {
  const parts: string[] = [];
  let done = 0;
  for (const { index, 0: match } of line.matchAll(new RegExp(matcher, `${matcher.flags}g`))) {
    if (index + match.length <= done) continue;
    const from = prefix(line, Math.max(0, index - AROUND_MATCH)).length;
    done = prefix(line, index + match.length + AROUND_MATCH).length;
    parts.push(`${from > 0 ? "…" : ""}${line.slice(from, done)}${done < line.length ? "…" : ""}`);
  }
  return parts.join("\n");
}

export const counted = (count: number, of: string): string =>
  marker(`${count} of ${of} ${count === 1 ? "matches" : "match"}`);

/**
 * Hits are `12: text` and their headings `9- text`, as in grep, with `firstLine` for the first line. The text of an
 * HTML page has no lines of its own, so there each hit is a whole passage.
 */
export function searchDoc(
  scanner: Scanner,
  doc: Doc,
  matcher: RegExp,
  firstLine: number | undefined,
): string | undefined {
  const { text, starts, parents, frame } = doc;
  const places = { starts: frame ? starts : scanner.open(text).starts() };
  const count = places.starts.length - 1;
  const label = (at: number, sign: string): string =>
    frame ? `passage ${at + 1}${sign} ` : firstLine === undefined ? "" : `${firstLine + at}${sign} `;

  const shown: string[] = [];
  let [hits, last] = [0, -1];
  for (let at = 0; at < count; at++) {
    const own = frame ? textOf(doc, at).trimEnd() : text.slice(places.starts[at], places.starts[at + 1]! - 1);
    if (!matcher.test(own)) continue;
    const headings: string[] = [];
    for (
      let above = parents[unitAt(doc, places.starts[at]!)]!;
      above >= 0 && headings.length < MOST_HEADINGS;
      above = parents[above]!
    ) {
      const place = unitAt(places, starts[above]!);
      if (place <= last) break;
      const heading = frame ? headingLineOf(textOf(doc, above)) : textOf(doc, above).split("\n", 1)[0]!;
      headings.unshift(
        label(place, "-") + prefix(heading, LONGEST_HEADING) + (heading.length > LONGEST_HEADING ? "…" : ""),
      );
    }
    shown.push(...headings, label(at, ":") + (frame ? own : excerpts(own, matcher)));
    [hits, last] = [hits + 1, at];
  }
  if (hits === 0) return undefined;
  return [...(hits > 1 || frame ? [counted(hits, `${count} ${frame ? "passages" : "lines"}`)] : []), ...shown].join(
    "\n",
  );
}
