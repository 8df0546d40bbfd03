// The kept units, with a marker in each gap. The first marker carries the ref, and says how partial the view is.
import { countLineEnds } from "../text/lines.js";
import { lineRange, marker, omitted } from "../text/markers.js";
import type { Context } from "./context.js";
import { CALLERS, type Doc, FAILURE, ITEM, type Range, textOf, unitCount } from "./doc.js";
import type { Preview } from "./preview.js";
import { GAP_TOKENS } from "./selection.js";

/** A gap of more characters than this costs more than its marker, without being priced. */
const LONGEST_CHEAP_GAP = 300;

function gapsBetween(doc: Doc, kept: readonly Range[], { scanner }: Context): Range[] {
  const isWorthHiding = (gap: Range): boolean => {
    const text = textOf(doc, ...gap);
    return doc.isWorthHiding?.(gap) ?? (text.length > LONGEST_CHEAP_GAP || scanner.tokens(text) > GAP_TOKENS);
  };
  return [...kept, [unitCount(doc)]]
    .map(([to], at): Range => [kept[at - 1]?.[1] ?? 0, to!])
    .filter((gap) => gap[0] < gap[1] && isWorthHiding(gap));
}

/** "30 of 210 hits", if some with this flag are hidden. */
function shownOf({ flags }: Doc, gaps: readonly Range[], flag: number, noun: string): string[] {
  const countIn = ([from, to]: Range): number => {
    let count = 0;
    for (let unit = from; unit < to; unit++) if (flags[unit]! & flag) count++;
    return count;
  };
  const [all, hidden] = [countIn([0, flags.length]), gaps.reduce((sum, gap) => sum + countIn(gap), 0)];
  return hidden > 0 ? [`${all - hidden} of ${all} ${noun}`] : [];
}

function summaryOf(doc: Doc, gaps: readonly Range[]): string {
  // In quoted source or prose, only the caller's own words are sure to be failures.
  const countsFailures = !doc.quotes || doc.flags.some((flag) => flag & CALLERS);
  const counts = [
    ...(doc.noun ? shownOf(doc, gaps, ITEM, doc.noun) : []),
    ...(countsFailures
      ? shownOf(doc, gaps, FAILURE, doc.isLines || !doc.quotes ? "failure lines" : "passages with failures")
      : []),
  ];
  return counts.length > 0 ? `; this view shows ${counts.join(", and ")}` : "";
}

/** The last of the gaps that share the marker of gap `at`. */
function lastSharing({ isSample, flags }: Doc, gaps: readonly Range[], at: number): number {
  let last = at;
  const areItems = (from: number, to: number): boolean => flags.subarray(from - 1, to + 1).every((flag) => flag & ITEM);
  while (isSample && last + 1 < gaps.length && areItems(gaps[last]![1], gaps[last + 1]![0])) last++;
  return last;
}

/** After "omitted", where gaps `at` to `last` share a marker. */
function butFor(doc: Doc, gaps: readonly Range[], at: number, last: number): string {
  let shown = 0;
  for (let next = at; next < last; next++) shown += countLineEnds(textOf(doc, gaps[next]![1], gaps[next + 1]![0]));
  return shown > 0 ? ` but for the next ${shown} shown, picked from among them` : "";
}

/** `notesFor` says more of each gap. */
export function render(
  doc: Doc,
  kept: readonly Range[],
  context: Context,
  notesFor?: (gaps: readonly Range[]) => readonly string[],
): Preview {
  const { text, starts, flags, frame } = doc;
  const { scanner, linesAbove = 0 } = context;
  const count = unitCount(doc);
  const gaps = gapsBetween(doc, kept, context);
  const notes = notesFor?.(gaps) ?? [];
  const pieces = frame ? [frame.before + marker(frame.note, context.ref)] : [];
  const lines: number[] = [];
  const pinned: number[] = [];
  const beginsLine = (unit: number): boolean => unit === 0 || unit === count || text[starts[unit]! - 1] === "\n";
  const lineEndsIn = (from: number, to: number): number =>
    doc.isLines ? to - from - Number(to === count) : countLineEnds(textOf(doc, from, to));
  /** The line, from 0, on which the next unit starts. */
  let line = 0;

  function show(from: number, to: number): void {
    if (from === to) return;
    const [first, firstIndex] = [line, lines.length];
    for (let unit = from; unit < to; unit++) {
      if (flags[unit]! & FAILURE && !frame) pinned.push(line + 1);
      line += lineEndsIn(unit, unit + 1);
    }
    const endsLine = to < count && beginsLine(to);
    pieces.push(text.slice(starts[from], starts[to]! - Number(endsLine)));
    for (let number = first + 1; number <= line + Number(!endsLine); number++) lines.push(number);
    // A part of a line is none.
    if (!beginsLine(from)) lines[firstIndex] = 0;
    if (!beginsLine(to)) lines[lines.length - 1] = 0;
  }

  let last = -1;
  gaps.forEach(([from, end], at) => {
    show(gaps[at - 1]?.[1] ?? 0, from);
    const first = line;
    line += lineEndsIn(from, end);
    if (at <= last) return;
    last = lastSharing(doc, gaps, at);
    const to = gaps[last]![1];
    const isWholeLines = !frame && beginsLine(from) && beginsLine(to);
    const which = isWholeLines
      ? omitted(linesAbove + first, linesAbove + line + (last > at ? lineEndsIn(end, to) : 0) + Number(to === count))
      : `${lineRange(from + 1, to).replace("line", "passage")} omitted`;
    const ref = at === 0 && !frame ? context.ref : undefined;
    pieces.push(
      marker(which + butFor(doc, gaps, at, last) + (notes[at] ?? "") + (at === 0 ? summaryOf(doc, gaps) : ""), ref),
    );
    lines.push(0);
  });
  show(gaps.at(-1)?.[1] ?? 0, count);

  const shown = pieces.join("\n") + (frame?.after ?? "");
  const numbers = frame ? new Array<number>(countLineEnds(shown) + 1).fill(0) : lines;
  return { text: shown, tokens: scanner.tokens(shown), lines: numbers, pinned, whole: gaps.length === 0 && !frame };
}
