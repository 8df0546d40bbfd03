// The numbers that file viewers put before a line: `12→`, `12<tab>`, `12: `, `00012| `.
import { isDigit, SPACE } from "../../assembly/portable/units.ts";

/** V8 replaces many matches faster where the replacement names a group, even an empty one. */
const AT_EACH_LINE = /^() *\d+(?:→|\t|[:|] ?)/gm;

const codeAt = (line: string, at: number): number => (at < line.length ? line.charCodeAt(at) : 0);

/** How many characters that pattern takes of one line, which a loop tells sooner; 0 if the line has no number. */
function lengthOfNumber(line: string): number {
  let at = 0;
  while (codeAt(line, at) === SPACE) at++;
  if (!isDigit(codeAt(line, at))) return 0;
  while (isDigit(codeAt(line, at))) at++;
  const sign = line.charAt(at);
  if (sign === ":" || sign === "|") return codeAt(line, at + 1) === SPACE ? at + 2 : at + 1;
  return sign === "→" || sign === "\t" ? at + 1 : 0;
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
