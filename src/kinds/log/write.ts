// The chosen lines of a log, in order, with a marker in each gap.
import { GAP_TOKENS, omitted } from "../../cutting/excerpt.js";
import { marker } from "../../cutting/markers.js";
import type { Preview } from "../../cutting/preview.js";
import type { Line, Log } from "./log.js";
import { FAILING } from "./worth.js";

/** Where a log is a digest of a longer one: the true index of each of its lines, and then the true count. */
export type Numbering = readonly number[];

/** The lines of a gap, if they cost no more than its marker would. */
function smallGap(log: Log, from: number, to: number): Line[] | undefined {
  if (to - from > GAP_TOKENS / 2) return undefined;
  const lines: Line[] = [];
  for (let index = from, tokens = 0; index < to; index++) {
    const line = log.line(index);
    tokens += line.tokens;
    if (tokens >= GAP_TOKENS) return undefined;
    lines.push(line);
  }
  return lines;
}

export function write(log: Log, chosen: readonly Line[], ref: string | undefined, numbering?: Numbering): Preview {
  const { lineCount } = log.sheet;
  const parts: string[] = [];
  const lines: number[] = [];
  const pinned: number[] = [];
  let refToGive = ref;
  let next = 0;
  let nextNumber = 0;

  function skipTo(index: number): void {
    const number = numbering ? numbering[index]! : index;
    if (number > nextNumber) {
      parts.push(marker(omitted(nextNumber, number), refToGive));
      lines.push(0);
      refToGive = undefined;
    }
    next = index + 1;
    nextNumber = number + 1;
  }

  function show({ index, text, signs }: Line): void {
    skipTo(index);
    parts.push(text);
    lines.push(nextNumber);
    if (signs & FAILING) pinned.push(nextNumber);
  }

  function fillUpTo(index: number): void {
    if (index > next && !numbering) for (const line of smallGap(log, next, index) ?? []) show(line);
  }

  for (const index of new Int32Array(chosen.map((line) => line.index)).sort()) {
    fillUpTo(index);
    show(log.line(index));
  }
  fillUpTo(lineCount);
  skipTo(lineCount);
  if (refToGive !== undefined) {
    const end = parts.at(-1) === "" ? parts.length - 1 : parts.length;
    const what = chosen.some(({ text, whole = text }) => whole !== text)
      ? "long lines cut"
      : "terminal codes and timestamps removed";
    parts.splice(end, 0, marker(what, refToGive));
    lines.splice(end, 0, 0);
  }
  const text = parts.join("\n");
  return { text, tokens: log.scanner.tokens(text), lines, pinned };
}
