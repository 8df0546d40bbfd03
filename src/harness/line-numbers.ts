// The numbers that file viewers put before a line: `12→`, `12<tab>`, `12: `, `00012| `.

/** The source of a pattern whose one group is the number. */
export const LINE_NUMBER = " *(\\d+)(?:→|\\t|[:|] ?)";
/** Where numbers are thinned, one line in this many keeps its own. */
export const THINNED_TO = 10;

const AT_START = /* @__PURE__ */ new RegExp(`^${LINE_NUMBER}`);
const HERE = /* @__PURE__ */ new RegExp(LINE_NUMBER, "y");
const AT_EACH_LINE = /* @__PURE__ */ new RegExp(`^${LINE_NUMBER}`, "gm");

/** The number that a line begins with; `NaN` if it has none. */
export function lineNumberOf(line = ""): number {
  return Number(AT_START.exec(line)?.[1]);
}

export function withoutLineNumbers(text: string): string {
  return text.replace(AT_EACH_LINE, "");
}

export function withoutLineNumber(line: string): string {
  HERE.lastIndex = 0;
  return HERE.test(line) ? line.slice(HERE.lastIndex) : line;
}

/** One of `lines` without its number. A number counts as a line's only where one nearby continues the count. */
export function unnumbered(lines: readonly string[], index: number): string | undefined {
  const line = lines[index];
  const number = lineNumberOf(line);
  for (let away = 1; away <= THINNED_TO && !Number.isNaN(number); away++) {
    const counts =
      lineNumberOf(lines[index - away]) === number - away || lineNumberOf(lines[index + away]) === number + away;
    if (counts) return withoutLineNumber(line!);
  }
  return line;
}
