export const MARKER_START = "[pinfold:";

/** The one shape of everything that pinfold writes into a view. */
export function marker(words: string, ref?: string): string {
  return `${MARKER_START} ${words}${ref === undefined ? "" : `, ref ${ref}`}]`;
}

export function lineRange(first: number, last: number): string {
  return first === last ? `line ${first}` : `lines ${first}-${last}`;
}
