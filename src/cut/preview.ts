/** What is shown in place of a longer text. Line numbers are 1-based, and count the lines of that text. */
export interface Preview {
  readonly text: string;
  /** The new text of each block, where the result has several and they were cut one by one. */
  readonly parts?: readonly string[] | undefined;
  /** It hides nothing: the text is only packed. */
  readonly whole?: boolean | undefined;
  /** The estimate for `text`, markers included. */
  readonly tokens: number;
  /** For each line of `text`, the line that it shows, or 0 where it is a marker or a heading that packing adds. */
  readonly lines: readonly number[];
  /** The failure lines among those shown. */
  readonly pinned: readonly number[];
}

/** The numbers of `count` lines that follow `above` others. */
export function numbersAfter(above: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let at = 0; at < count; at++) numbers[at] = above + at + 1;
  return numbers;
}

/** The preview of a text that has `above` lines before it, with the numbers that its lines have in the whole. */
export function shifted(preview: Preview, above: number): Preview {
  const shift = (line: number): number => line && line + above;
  return above === 0 ? preview : { ...preview, lines: preview.lines.map(shift), pinned: preview.pinned.map(shift) };
}
