// The chosen lines of a log, with a marker in each gap. Where failure lines are left out, the first marker says how many.
import type { Preview } from "../../cut/preview.js";
import { FAILING } from "../../scan/flags.js";
import type { Scanner } from "../../scan/index.js";
import { MARKER_START, marker, omitted } from "../../text/markers.js";
import type { Choice } from "./lines.js";

/** Where a log is a digest of a longer one: what is true of that one. */
export interface Origin {
  /** For each line of the digest: its index, and whether it was counted as a failure line. */
  readonly lines: readonly { readonly index: number; readonly fails: boolean }[];
  readonly lineCount: number;
  readonly failureCount: number;
  /** False where a line was too long to be read whole, and may be a failure line that was not counted. */
  readonly isExact: boolean;
}

export function write(
  scanner: Scanner,
  { lines: chosen, lineCount, failureCount }: Choice,
  ref: string | undefined,
  origin?: Origin,
  linesAbove = 0,
): Preview & { readonly lineCount: number } {
  const places = chosen.map(({ index, flags }) => origin?.lines[index] ?? { index, fails: (flags & FAILING) !== 0 });
  const pinned = places.filter(({ fails }) => fails).map(({ index }) => index + 1);
  const total = `${origin?.isExact === false ? "at least " : ""}${failureCount} failure line${failureCount === 1 ? "" : "s"}`;
  let count = pinned.length < failureCount ? `; this view shows ${pinned.length} of ${total}` : "";
  const parts: string[] = [];
  const lines: number[] = [];
  let refToGive = ref;
  let next = 0;

  function skipTo(index: number): void {
    if (index > next) {
      const words = omitted(linesAbove + next, linesAbove + index) + count;
      // Only a ref is the caller's text, which needs disarming.
      parts.push(refToGive === undefined ? `${MARKER_START} ${words}]` : marker(words, refToGive));
      lines.push(0);
      refToGive = undefined;
      count = "";
    }
    next = index + 1;
  }

  chosen.forEach(({ text }, at) => {
    skipTo(places[at]!.index);
    parts.push(text);
    lines.push(next);
  });
  skipTo(origin?.lineCount ?? lineCount);
  if (refToGive !== undefined) {
    const end = parts.at(-1) === "" ? parts.length - 1 : parts.length;
    const what = chosen.some(({ oversize }) => oversize) ? "long lines cut" : "terminal codes and timestamps removed";
    parts.splice(end, 0, marker(what, refToGive));
    lines.splice(end, 0, 0);
  }
  const text = parts.join("\n");
  return { text, tokens: scanner.tokens(text), lines, pinned, lineCount: next - 1 };
}
