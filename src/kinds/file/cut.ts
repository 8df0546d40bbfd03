// A file that is too long: one unbroken range, because edits quote code, its two ends, and an outline of the rest.

import { excerpt, fitted, omitted } from "../../cut/excerpt.js";
import { underBanners } from "../../cut/headings.js";
import { countNames } from "../../cut/names.js";
import type { Preview } from "../../cut/preview.js";
import { reportedFailures, Selection } from "../../cut/selection.js";
import { lineNumberOf } from "../../rules/line-numbers.js";
import type { OpenText } from "../../scan/index.js";
import { brief } from "../../text/clip.js";
import { lineRange } from "../../text/markers.js";
import type { Context } from "../kind.js";
import { definitions } from "./definitions.js";
import { focusedRange } from "./focus.js";
import { mostUsed, OUTLINE_SHARE, outlineOf } from "./outline.js";

/** A line of up to this many tokens is shown whole or not at all, however little room there is. */
const LONGEST_WHOLE_LINE = 60;

/** What to add to a line's index to get the file's own number, from numbered lines `from` and `to - 1` if they agree. */
function numberedOffset(opened: OpenText, from: number, to: number): number | undefined {
  const [first, last] = [from, to - 1].map((index) => lineNumberOf(opened.line(index)) - index);
  return first === last ? first : undefined;
}

/** Gives `undefined` where an oversize line, as of a minified file, would leave most of the room unused. */
export function cutFile(text: string, maxTokens: number, context: Context): Preview | undefined {
  const { scanner, ref, action, linesAbove = 0 } = context;
  const path = action.verb === "read" && action.paths.length === 1 ? action.paths[0] : undefined;
  // A call that asks for a range has said where to look.
  const wanted = (action.firstLine ?? 1) === 1 && action.verb !== "edit" ? context.wanted() : new Map();
  const opened = scanner.open(text);
  const { lineCount } = opened;
  const names = opened.names();
  const focus = focusedRange(opened, names, [0, lineCount], maxTokens * (1 - OUTLINE_SHARE), wanted);
  const blocking = focus[1] < lineCount ? opened.tokens(focus[1], focus[1] + 1) : 0;
  if (blocking > Math.max(maxTokens / 2, LONGEST_WHOLE_LINE) && opened.tokens(...focus) < maxTokens / 2)
    return undefined;

  const defined = definitions(text);
  const shownNames = countNames(names, ...focus);
  const hiddenLines = lineCount - (focus[1] - focus[0]);
  const failures = reportedFailures(text);
  const headingOf = underBanners(text);

  function describe(from: number, to: number, room: number): string {
    const offset = path === undefined ? undefined : (numberedOffset(opened, from, to) ?? action.firstLine);
    const range = offset === undefined ? "" : ` ${lineRange(from + offset, to - 1 + offset)}`;
    const place = path === undefined ? "" : ` (${brief(path, 200)}${range})`;
    const hidden = {
      used: mostUsed(text, names, [from, to], shownNames),
      definitions: defined
        .filter(({ line }) => line >= from && line < to)
        .map(({ name, line }) => ({ name, line: line + (offset ?? linesAbove + 1) })),
      share: (to - from) / Math.max(to - from, hiddenLines),
    };
    return `${omitted(from, to)}${place}${outlineOf(hidden, room)}`;
  }

  return fitted(maxTokens, (room) => {
    const kept = new Selection(opened, room * (1 - OUTLINE_SHARE), headingOf);
    kept.takeAnchors(failures);
    kept.takeRun(focus[0], lineCount);
    return excerpt(scanner, opened, kept.ranges(), ref, (from, to) => describe(from, to, room));
  });
}
