// What the cuts that keep raw lines share: from ranges of lines to a preview that fits.
import type { OpenText, Scanner } from "../scan/index.js";
import { lineRange, marker } from "../text/markers.js";
import type { Preview } from "./preview.js";

/** Lines `from` up to but not including `to`, counted from 0. */
export type Range = readonly [from: number, to: number];

export interface Cut {
  readonly maxTokens: number;
  readonly ref: string;
}

/** About what a gap's marker costs, for a first guess at what fits. */
export const GAP_TOKENS = 14;

export function omitted(from: number, to: number): string {
  return `output ${lineRange(from + 1, to)} omitted`;
}

/**
 * The kept ranges, with a marker in each gap. The first marker carries the ref, and `words` may say more of a gap.
 * A gap that is smaller than its marker is not made.
 */
export function excerpt(
  scanner: Scanner,
  opened: OpenText,
  kept: readonly Range[],
  ref: string,
  words: (from: number, to: number) => string = omitted,
): Preview {
  const shown: string[] = [];
  const lines: number[] = [];
  let refToGive: string | undefined = ref;
  let next = 0;
  for (const [from, to] of [...kept.toSorted((a, b) => a[0] - b[0]), [opened.lineCount, opened.lineCount] as const]) {
    if (from > next) {
      const gap = marker(words(next, from), refToGive);
      if (opened.head(next, scanner.tokens(gap)) < from) {
        shown.push(gap);
        lines.push(0);
        refToGive = undefined;
        next = from;
      }
    }
    if (next < to) shown.push(opened.lines(next, to));
    while (next < to) lines.push(++next);
  }
  const text = shown.join("\n");
  return { text, tokens: scanner.tokens(text), lines, pinned: [] };
}

/** Markers are priced only once they are written, so a cut tries again with less room until it fits, if it ever does. */
export function fitted(maxTokens: number, attempt: (room: number) => Preview): Preview | undefined {
  let room = maxTokens;
  for (let tries = 0; ; tries++) {
    const preview = attempt(room);
    if (preview.tokens <= maxTokens) return preview;
    if (room === 0) return undefined;
    room = Math.max(0, room - Math.min(preview.tokens - maxTokens, room >> 1) - (4 << tries));
  }
}
