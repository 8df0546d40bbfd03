// A state as what changed in it: the new lines where they stand, each under its own parents, and a marker for the rest.

import { indentOf, nest } from "../../cut/outline.js";
import { brief } from "../../text/clip.js";
import { lineRange, marker } from "../../text/markers.js";
import { matchLines } from "./match.js";

/** A stretch of unchanged lines shorter than this, in characters, is shown: it is no longer than its marker. */
const LEAST_GAP = 80;
/** A model cannot hold more separate changes than this against the earlier state. */
const MAX_CHANGES = 40;
const QUOTE_LENGTH = 70;

export interface Comparison {
  /** How a marker names the earlier state. */
  readonly earlier: string;
  readonly ref: string;
  /** The state just before, where that was itself shown as changes. A reader has it freshest in mind. */
  readonly previous: string | undefined;
  /** Lines that are shown even if they are unchanged, counted from 0. */
  readonly shown: readonly number[];
}

export function goneMarker(before: readonly string[], from: number, to: number): string {
  const [first, last] = [from, to - 1].map((line) => `"${brief(before[line]!, QUOTE_LENGTH)}"`);
  return marker(
    to - from === 1 ? `no longer here: ${first}` : `no longer here: ${to - from} lines, ${first} to ${last}`,
  );
}

/** The changes of the previous state that no longer hold: the lines that are back, and the new ones that went again. */
function undoneSince(previous: readonly string[], before: readonly string[], lines: readonly string[]) {
  const [then, first, now] = [new Set(previous), new Set(before), new Set(lines)];
  return {
    back: lines.flatMap((line, at) => (then.has(line) ? [] : at)),
    gone: previous.filter((line) => !first.has(line) && !now.has(line)),
  };
}

/** `undefined` where too much has changed. */
export function changesOf(
  earlierText: string,
  text: string,
  { earlier, ref, shown, previous }: Comparison,
): string | undefined {
  const [before, lines] = [earlierText.split("\n"), text.split("\n")];
  const matches = matchLines(before, lines);
  const parents = nest(new Int32Array(lines.length), (line) => indentOf(lines[line]!));
  const kept = new Uint8Array(lines.length + 1);
  const keep = (line: number): void => {
    for (let at = line; at >= 0 && at < lines.length && !kept[at]; at = parents[at]!) kept[at] = 1;
  };
  /** By the line that they stood before. */
  const gone = new Map<number, string>();
  let changes = 0;
  for (let line = 0, next = 0, firstNew = 0; line <= lines.length; line++) {
    const match = line < lines.length ? matches[line]! : before.length;
    if (match < 0) keep(line);
    else {
      if (match > next) gone.set(firstNew, goneMarker(before, next, match));
      // Lines that went without a trace are placed by the line that they followed.
      if (match > next && firstNew === line) keep(line - 1);
      if (match > next || firstNew < line) changes++;
      [next, firstNew] = [match + 1, line + 1];
    }
  }
  if (changes > MAX_CHANGES) return undefined;
  for (const line of shown) keep(line);
  const undone = previous === undefined ? undefined : undoneSince(previous.split("\n"), before, lines);
  for (const line of undone?.back ?? []) keep(line);

  const parts: string[] = [];
  let isExplained = false;
  for (let line = 0; line <= lines.length; ) {
    if (gone.has(line)) parts.push(gone.get(line)!);
    let end = line + 1;
    while (!kept[line] && end < lines.length && !kept[end] && !gone.has(end)) end++;
    const stretch = lines.slice(line, end).join("\n");
    if (kept[line] || stretch.length < LEAST_GAP) {
      if (line < lines.length) parts.push(stretch);
    } else {
      const shift = matches[line]! - line;
      const moved = shift === 0 ? "" : ` (was ${lineRange(line + 1 + shift, end + shift)})`;
      const words = `output ${lineRange(line + 1, end)} omitted: unchanged${moved}`;
      parts.push(isExplained ? marker(words) : marker(`${words} since ${earlier}; every change is shown`, ref));
      isExplained = true;
    }
    line = end;
  }
  if (undone?.gone.length) parts.push(goneMarker(undone.gone, 0, undone.gone.length));
  return isExplained ? parts.join("\n") : undefined;
}
