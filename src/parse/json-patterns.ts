// JSON's commonest forms as patterns, which an engine runs about twice as fast as a loop over characters. They accept
// less than `JsonText` does, which reads whatever they refuse.

/** A pattern sees this many characters. Each repeat takes room on the engine's stack, which a long text would exhaust. */
const REACH = 20_000;

const SPACE = "[ \\n\\r\\t]*";
const STRING = '"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"';

/** The source of a pattern for a value with at most `depth` levels of lists and objects. It has `|` at its top. */
export function valuePattern(depth: number): string {
  const scalar = `${STRING}|-?\\d[\\d.]*|true|false|null`;
  if (depth === 0) return scalar;
  const child = `(?:${valuePattern(depth - 1)})${SPACE}`;
  const object = `\\{${SPACE}(?:${STRING}:${SPACE}${child}(?:,${SPACE}(?=")|(?=\\})))*\\}`;
  const list = `\\[${SPACE}(?:${child}(?:,${SPACE}(?![\\]\\s])|(?=\\])))*\\]`;
  return `${scalar}|${object}|${list}`;
}

export const SMALL_DEPTH = 3;
export const SMALL_VALUE = /* @__PURE__ */ (() => new RegExp(valuePattern(SMALL_DEPTH), "y"))();
/** Items of a list, each with its comma. */
export const SCALAR_ITEMS = /* @__PURE__ */ (() => new RegExp(`(?:${SPACE}(?:${valuePattern(0)}),)+`, "y"))();

/** What a pattern is matched against. */
export const ahead = (text: string, start: number): string => text.slice(start, start + REACH);

/** Where the match of a sticky pattern at `start` ends, or -1. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = 0;
  return pattern.test(ahead(text, start)) ? start + pattern.lastIndex : -1;
}
