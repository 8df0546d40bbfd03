export const MARKER_START = "[pinfold:";

/** Line ends, terminal escapes, and the marks that reorder text on a screen. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: `\p{Cc}` would slow the first call
const CONTROLS = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+/g;

export function withoutControls(text: string): string {
  return text.replace(CONTROLS, " ");
}

/**
 * The one shape of everything that pinfold writes into a view: one line, with one pair of brackets. `words` may quote
 * a tool, so brackets in them become `⟦` and `⟧`. Round ones would not do: `app/(id)` is another folder than `app/[id]`.
 */
export function marker(words: string, ref?: string): string {
  const inside = withoutControls(ref === undefined ? words : `${words}, ref ${ref}`)
    .replace(/\[(?: ?pinfold ?:)?/gi, "⟦")
    .replaceAll("]", "⟧");
  return `${MARKER_START} ${inside}]`;
}

export function lineRange(first: number, last: number): string {
  return first === last ? `line ${first}` : `lines ${first}-${last}`;
}

/** For lines `from` up to but not including `to`, counted from 0. */
export function omitted(from: number, to: number): string {
  return `output ${lineRange(from + 1, to)} omitted`;
}
