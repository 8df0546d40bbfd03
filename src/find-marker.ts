import { prefix } from "./text/clip.js";
import { MARKER_START } from "./text/markers.js";

/** Enough of a marker to quote in a refusal. */
const MAX_QUOTED = 200;

function markerIn(text: string): string | undefined {
  const start = text.indexOf(`${MARKER_START} `);
  return start < 0 ? undefined : /^[^\]\n]*\]?/.exec(prefix(text.slice(start), MAX_QUOTED))![0];
}

/**
 * The first pinfold marker in a string, or anywhere within a value. A model that copies one into a file has written
 * the marker in place of the text that it stands for, so refuse the call and say why.
 *
 * @example
 * const marker = findMarker(call.input);
 * if (marker) return `Not run: ${marker} stands for text that was cut. Recall it or read the file, then try again.`;
 */
export function findMarker(value: unknown): string | undefined {
  // A set is visited in order as it grows, and takes nothing twice, so neither depth nor a cycle matters.
  const values = new Set([value]);
  for (const inner of values) {
    const found = typeof inner === "string" ? markerIn(inner) : undefined;
    if (found) return found;
    if (typeof inner !== "object" || inner === null || ArrayBuffer.isView(inner)) continue;
    for (const [key, item] of Object.entries(inner)) values.add(key).add(item);
  }
  return undefined;
}
