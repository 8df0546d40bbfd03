// A file that is too long: one unbroken range, because edits quote code, and an outline of the rest.

import { brief, clip } from "../../cutting/clip.js";
import { type Cut, excerpt, fitted, omitted, type Range } from "../../cutting/excerpt.js";
import { countLineEnds } from "../../cutting/lines.js";
import { lineRange, marker } from "../../cutting/markers.js";
import { countNames } from "../../cutting/names.js";
import type { Preview } from "../../cutting/preview.js";
import { lineNumberOf } from "../../harness/line-numbers.js";
import { unwrap } from "../../harness/wrapping.js";
import type { Scanner, Sheet } from "../../scan/index.js";
import { definitions } from "./definitions.js";
import { focusedRange } from "./focus.js";
import { mostUsed, OUTLINE_SHARE, outlineOf } from "./outline.js";

export interface FileCut extends Cut {
  /** The file, if the text is of exactly one. */
  readonly path?: string | undefined;
  /** The file's own number for the first line, if the call tells it. */
  readonly firstLine?: number | undefined;
  /** The identifiers that the agent is after, each with its worth. It is asked for only if the file is cut. */
  readonly wanted?: (() => ReadonlyMap<number, number>) | undefined;
}

/** A line of up to this many tokens is shown whole or not at all, however little room there is. */
const LONGEST_WHOLE_LINE = 60;

/** What to add to a line's index to get the file's own number, from numbered lines `from` and `to - 1` if they agree. */
function numberedOffset(sheet: Sheet, from: number, to: number): number | undefined {
  const [first, last] = [from, to - 1].map((index) => lineNumberOf(sheet.line(index)) - index);
  return first === last ? first : undefined;
}

export function capFile(scanner: Scanner, text: string, cut: FileCut): Preview | undefined {
  const { headerLines, footerLines, start, end } = unwrap(text);
  // Asking opens other texts, so it comes first.
  const wanted = cut.wanted?.() ?? new Map();
  const sheet = scanner.open(text);
  const bodyEnd = sheet.lineCount - footerLines;
  const footer = sheet.tokens(bodyEnd, sheet.lineCount);
  const header = sheet.tokens(0, headerLines);
  const defined = definitions(text.slice(start, end));
  const bodyRoom = (cut.maxTokens - header - footer) * (1 - OUTLINE_SHARE);
  const names = sheet.names();
  const focus = focusedRange(sheet, names, [headerLines, bodyEnd], bodyRoom, wanted);
  const shownNames = countNames(names, ...focus);
  const usedAbove = mostUsed(text, names, [headerLines, focus[0]], shownNames);
  const usedBelow = mostUsed(text, names, [focus[1], bodyEnd], shownNames);

  function describe(from: number, to: number, room: number): string {
    const told = cut.firstLine === undefined ? undefined : cut.firstLine - headerLines;
    const offset = cut.path === undefined ? undefined : (numberedOffset(sheet, from, to) ?? told);
    const range = offset === undefined ? "" : ` ${lineRange(from + offset, to - 1 + offset)}`;
    const place = cut.path === undefined ? "" : ` (${brief(cut.path, 200)}${range})`;
    const hidden = {
      used: to <= focus[0] ? usedAbove : usedBelow,
      definitions: defined
        .filter(({ line }) => line + headerLines >= from && line + headerLines < to)
        .map(({ name, line }) => ({ name, line: line + headerLines + (offset ?? 1) })),
      share: (to - from) / Math.max(to - from, bodyEnd - (focus[1] - focus[0])),
    };
    return `${omitted(from, to)}${place}${outlineOf(hidden, room)}`;
  }

  /** Where whole lines would leave most of the room unused, the next is oversize and its beginning is shown. */
  function intoLine(to: number, room: number): Preview {
    const line = sheet.line(to);
    const part = clip(scanner, line, room - sheet.tokens(0, to));
    const rest = to + 1 < bodyEnd ? ` and ${describe(to + 1, bodyEnd, room)}` : " omitted";
    const gap = marker(`the last ${line.length - part.length} characters of output line ${to + 1}${rest}`, cut.ref);
    const shown = [...text.split("\n", to), part, gap].join("\n") + text.slice(end);
    const numbers = Array.from({ length: countLineEnds(shown) + 1 }, (_, index) => (index < to ? index + 1 : 0));
    return { text: shown, tokens: scanner.tokens(shown), lines: numbers, pinned: [] };
  }

  return fitted(cut.maxTokens, (whole) => {
    const room = Math.max(0, whole - footer);
    const showing = (...kept: Range[]): Preview =>
      excerpt(scanner, sheet, [...kept, [bodyEnd, sheet.lineCount]], cut.ref, (from, to) => describe(from, to, room));
    if (focus[0] > headerLines && room > header) {
      return showing([0, headerLines], [focus[0], Math.min(bodyEnd, sheet.head(focus[0], room - header))]);
    }
    const to = Math.min(sheet.head(0, room), bodyEnd - 1);
    const isOversize = sheet.tokens(to, to + 1) > Math.max(room / 2, LONGEST_WHOLE_LINE);
    return isOversize && room > 0 && sheet.tokens(0, to) < room / 2 ? intoLine(to, room) : showing([0, to]);
  });
}
