// The part of a recalled text that was asked for, a page at a time.

import type { Scanner } from "../scan/index.js";
import { clip, prefix } from "../text/clip.js";
import { countLineEnds } from "../text/lines.js";
import { marker } from "../text/markers.js";

/** Kept free for the marker that ends a page. */
const MARKER_TOKENS = 40;

/** From character `offset` on: whole lines if any fits, and a marker that says how to go on. */
export function page(scanner: Scanner, text: string, offset: number, maxTokens: number, ref: string): string {
  if (offset > 0 && offset >= text.length)
    return marker(`offset ${offset} is past the end, which is at ${text.length}`, ref);
  const from = prefix(text, offset).length;
  const rest = text.slice(from);
  if (maxTokens === Number.POSITIVE_INFINITY || clip(scanner, rest, maxTokens).length === rest.length) return rest;

  const fitting = clip(scanner, rest, Math.max(8, maxTokens - MARKER_TOKENS));
  const lineEnd = rest.lastIndexOf("\n", fitting.length);
  // JSON on one line is divided after a record.
  const recordEnd = fitting.lastIndexOf("},") + 2;
  const end = recordEnd > fitting.length / 2 && recordEnd > 2 ? recordEnd : fitting.length;
  const [shown, next] = lineEnd > 0 ? [rest.slice(0, lineEnd), lineEnd + 1] : [fitting.slice(0, end), end];
  if (next === rest.length) return rest;
  const left = countLineEnds(rest, next, rest.length - 1) + 1;
  return `${shown}\n${marker(`${left} more line${left === 1 ? "" : "s"}; ask again with offset ${from + next}`, ref)}`;
}
