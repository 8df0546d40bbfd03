// The numbers that file viewers put before a line: `12→`, `12<tab>`, `12: `, `00012| `.

/** Where numbers are thinned, one line in this many keeps its own. */
export const THINNED_TO = 10;

const LINE_NUMBER = / *\d+(?:→|\t|[:|] ?)/y;
/** V8 replaces many matches faster where the replacement names a group, even an empty one. */
const AT_EACH_LINE = /* @__PURE__ */ new RegExp(`^()${LINE_NUMBER.source}`, "gm");

/** How many characters a line's number takes; 0 if it has none. */
function lengthOfNumber(line: string): number {
  LINE_NUMBER.lastIndex = 0;
  return LINE_NUMBER.test(line) ? LINE_NUMBER.lastIndex : 0;
}

/** The number that a line begins with; `NaN` if it has none. */
export function lineNumberOf(line = ""): number {
  return lengthOfNumber(line) > 0 ? Number.parseInt(line, 10) : Number.NaN;
}

export function withoutLineNumbers(text: string): string {
  return text.replace(AT_EACH_LINE, "$1");
}

export function withoutLineNumber(line: string): string {
  return line.slice(lengthOfNumber(line));
}

/** One of `lines` without its number. A number counts as a line's only where one nearby continues the count. */
export function unnumbered(lines: Pick<readonly string[], "at">, index: number): string | undefined {
  const line = index < 0 ? undefined : lines.at(index);
  const number = lineNumberOf(line);
  for (let away = 1; away <= THINNED_TO && !Number.isNaN(number); away++) {
    const counts =
      (away <= index && lineNumberOf(lines.at(index - away)) === number - away) ||
      lineNumberOf(lines.at(index + away)) === number + away;
    if (counts) return withoutLineNumber(line!);
  }
  return line;
}
