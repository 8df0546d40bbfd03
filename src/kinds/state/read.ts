// A snapshot that the window cannot hold keeps its dialogs, the parts that were asked about, and as much of its top as fits.
import { type Doc, lineColumns, URGENT, unitCount } from "../../cut/doc.js";
import { elementsUpTo, indentOf, nest } from "../../cut/outline.js";
import type { Context } from "../kind.js";
import { leadingLines } from "./snapshot.js";

/** What stands in front of the page, has the focus, or tells of an action's outcome. */
const IN_FRONT = /^[^"]{0,300}(?:\b(?:alert)?dialog\b|\balert\b|modal)|\[active\]|\bfocused\b/i;
/** A line brings the largest element around it that has at most this many lines: its row, with the row's buttons. */
const AROUND_LINES = 16;
const DIALOG_LINES = 80;

export function readState(text: string, { scanner }: Context): Doc {
  const lines = lineColumns(scanner, text);
  const { parents, flags, head } = lines;
  nest(parents, (line) => indentOf(head(line)));
  const rowAround = elementsUpTo(lines, AROUND_LINES);
  return {
    ...lines,
    quotes: true,
    passes: [
      { take: "head", share: 0.25, within: [0, leadingLines(text)] },
      { take: "tail", share: 0.1, most: 0 },
      { take: "urgent", share: 0.4 },
      { take: "failures", share: 0.15 },
      { take: "asked", share: 0.6 },
      { take: "run" },
    ],
    around(line) {
      if (!(flags[line]! & URGENT)) return rowAround(line);
      let end = line + 1;
      while (end < line + DIALOG_LINES && parents[end]! >= line) end++;
      return [line, end];
    },
    mark() {
      for (let line = 0; line < unitCount(lines); line++) if (IN_FRONT.test(head(line))) flags[line]! |= URGENT;
    },
  };
}
