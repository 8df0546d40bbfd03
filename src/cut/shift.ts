import { MARKER_START } from "../text/markers.js";
import type { Preview } from "./preview.js";

const NUMBERS = /(?<=\boutput lines? (?:\d{1,9}-)?)\d+/g;

/** The preview of a text that has `above` lines before it, with the numbers that its lines have in the whole. */
export function shifted(preview: Preview, above: number): Omit<Preview, "tokens"> {
  if (above === 0) return preview;
  const shift = (line: number): number => line && line + above;
  const renumber = (line: string, at: number): string => {
    if (preview.lines[at] !== 0 || !line.startsWith(MARKER_START)) return line;
    return line.replace(NUMBERS, (number) => String(shift(Number(number))));
  };
  const text = preview.whole ? preview.text : preview.text.split("\n").map(renumber).join("\n");
  return { ...preview, text, lines: preview.lines.map(shift), pinned: preview.pinned.map(shift) };
}

/** The numbers of `count` lines that follow `above` others. */
export function numbersAfter(above: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let at = 0; at < count; at++) numbers[at] = above + at + 1;
  return numbers;
}
