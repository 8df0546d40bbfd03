// A file that is too long keeps one unbroken range, because edits quote code, its two ends, and an outline of the rest.
import { ANCHORS } from "../../cut/choose.js";
import { type Doc, lineColumns, type Pass, type Range } from "../../cut/doc.js";
import { bestNames, countNames, spellName } from "../../cut/names.js";
import { BANNER, nest } from "../../cut/outline.js";
import { brief } from "../../text/clip.js";
import { lineRange } from "../../text/markers.js";
import type { Context } from "../kind.js";
import { definitions } from "./definitions.js";

/** An outline takes up to this share of a cut's room. More of it shows less of the file. */
const OUTLINE_SHARE = 0.1;
const ENTRY_TOKENS = 7;
const MAX_DEFINITIONS = 40;
/** How many of the hidden part's most used identifiers follow the definitions. */
const MAX_USED = 20;

/** Lines that were asked about and lie outside the range get a little room, so that the agent sees where to read on. */
const ASKED: Pass = { take: "asked", share: 0.05, most: 100, least: 0.7 };

/** At most `count` of the items, evenly spaced. */
function spread<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}

export function readFile(text: string, { scanner, action, numberPrefix, linesAbove = 0 }: Context): Doc {
  const lines = lineColumns(scanner, text);
  // An excerpt need not explain its indentation, only which of several files it is of.
  nest(lines.parents, (line) => (BANNER.test(lines.head(line)) ? 0 : undefined));
  const path = action.verb === "read" && action.paths.length === 1 ? action.paths[0] : undefined;

  /** What to add to the index of a line in the gap to get the file's own number for it, where that is sure. */
  function offsetOf([from, to]: Range): number | undefined {
    if (path === undefined) return undefined;
    const [first, last] = [from, to - 1].map((line) => Number(numberPrefix?.exec(lines.head(line))?.[1]) - line);
    // Tools differ in whether an offset counts from 0.
    return first === last ? first : action.isShell || action.firstLine === 1 ? action.firstLine : undefined;
  }

  let defined: ReturnType<typeof definitions> | undefined;
  let names: Int32Array | undefined;
  let all: Map<number, number> | undefined;

  /** For example ` (a.ts lines 90-400); outline parse:120 Cart:188; uses lineTotal`. */
  function write(gaps: readonly Range[], room: number): string[] {
    defined ??= definitions(text, action.paths);
    names ??= scanner.open(text).names();
    all ??= countNames(names);
    const hiddenLines = gaps.reduce((sum, [from, to]) => sum + to - from, 0);
    return gaps.map((gap) => {
      const [from, to] = gap;
      const offset = offsetOf(gap);
      const range = offset === undefined ? "" : ` (${brief(path!, 200)} ${lineRange(from + offset, to - 1 + offset)})`;
      const entries = (most: number): number =>
        Math.floor(((to - from) / hiddenLines) * Math.min(most, room / ENTRY_TOKENS));
      const listed = spread(
        defined!.filter(({ line }) => line >= from && line < to),
        entries(MAX_DEFINITIONS),
      );
      const outline = listed.map(({ name, line }) => `${name}:${line + (offset ?? linesAbove + 1)}`).join(" ");
      const rank = (hash: number, uses: number): number => (uses > 1 && uses === all!.get(hash) ? uses : 0);
      const used = (entries(MAX_USED) > 0 ? bestNames(countNames(names!, from, to), 2 * MAX_USED, rank) : [])
        .map((hash) => spellName(text, names!, hash))
        .filter((name) => !listed.some((entry) => entry.name === name))
        .slice(0, entries(MAX_USED))
        .join(" ");
      return `${range}${outline && `; outline ${outline}`}${used && `; uses ${used}`}`;
    });
  }

  // A call that asks for a range has said where to look.
  const isRanged = (action.firstLine ?? 1) > 1 || action.verb === "edit";
  return {
    ...lines,
    quotes: true,
    passes: [...ANCHORS, ASKED, { take: isRanged ? "run" : "window" }],
    notes: { share: OUTLINE_SHARE, write },
  };
}
