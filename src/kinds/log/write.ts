// The chosen lines of a log, with a marker in each gap.
import { omitted } from "../../cut/excerpt.js";
import type { Preview } from "../../cut/preview.js";
import { FAILING } from "../../scan/flags.js";
import type { Scanner } from "../../scan/index.js";
import { marker } from "../../text/markers.js";
import type { Line } from "./lines.js";

/** Where a log is a digest of a longer one: the true index of each of its lines, and then the true count. */
export type Numbering = readonly number[];

export function write(
  scanner: Scanner,
  chosen: readonly Line[],
  lineCount: number,
  ref: string | undefined,
  numbering?: Numbering,
): Preview & { readonly lineCount: number } {
  const parts: string[] = [];
  const lines: number[] = [];
  const pinned: number[] = [];
  let refToGive = ref;
  let next = 0;

  function skipTo(index: number): void {
    const number = numbering ? numbering[index]! : index;
    if (number > next) {
      parts.push(marker(omitted(next, number), refToGive));
      lines.push(0);
      refToGive = undefined;
    }
    next = number + 1;
  }

  for (const { index, text, flags } of chosen) {
    skipTo(index);
    parts.push(text);
    lines.push(next);
    if (flags & FAILING) pinned.push(next);
  }
  skipTo(lineCount);
  if (refToGive !== undefined) {
    const end = parts.at(-1) === "" ? parts.length - 1 : parts.length;
    const what = chosen.some(({ oversize }) => oversize) ? "long lines cut" : "terminal codes and timestamps removed";
    parts.splice(end, 0, marker(what, refToGive));
    lines.splice(end, 0, 0);
  }
  const text = parts.join("\n");
  return { text, tokens: scanner.tokens(text), lines, pinned, lineCount: next - 1 };
}
