// How markers are found in a view. The page and its Web Worker both number them by this, from 0 in each result.

/** It has a group, so that `split` keeps the markers. */
export const MARKER = /(\[pinfold: [^\]\n]*\])/g;

export const markersIn = (text: string): RegExpExecArray[] => [...text.matchAll(MARKER)];

/** For each line, the number of its first marker. */
export function firstMarkers(lines: readonly string[], from = 0): number[] {
  const nths = [from];
  for (const line of lines) nths.push(nths.at(-1)! + markersIn(line).length);
  return nths;
}

/** The lines that a marker names. A sample's marker names some that are shown too. */
export function rangeOf(marker: string): readonly [first: number, last: number] | undefined {
  const found = /^\[pinfold: output lines? (\d+)(?:-(\d+))? /.exec(marker);
  return found ? [Number(found[1]), Number(found[2] ?? found[1])] : undefined;
}

/** For a sample's marker, how many of the lines or items that it names are shown after it. */
export const shownAmong = (marker: string): number =>
  Number(/^[^;:]*:[^;:]* omitted but for the next (\d+)/.exec(marker)?.[1] ?? 0);
