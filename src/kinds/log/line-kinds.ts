// What a cleaned line is, beyond its failure words. These run only on the few lines that may be kept.

const PASSING_START = /^\s*(?:[✓✔√] |ok\s|(?:--- |\[ *)?(?:PASS(?:ED)?|OK|SKIP(?:PED)?|RUN)\b|=== (?:RUN|CONT|PAUSE))/;
const PASSING_END =
  /(?:\.\.\.? ?|\s\s)(?:ok|OK|[Pp]assed|PASS)\s*(?:[\d.]+ sec\s*)?$| (?:PASSED|SKIPPED)\s*(?:\[ *\d+%\]\s*)?$|' passed \(/;
/** A passing test says so within this many characters of the line's end. */
const END_LENGTH = 32;

/** A test that passed, whatever its name says. */
export function isPassing(line: string): boolean {
  return PASSING_START.test(line) || PASSING_END.test(line.slice(-END_LENGTH));
}

/** A logger's tag, as in `[info]   at …`, is no longer than this. */
const TAG_LENGTH = 10;

/** The width of the white space that it begins with, after a logger's tag if it has one; -1 if it is blank. */
export function indentOf(line: string): number {
  let start = 0;
  if (line.charCodeAt(0) === 91) {
    for (let at = Math.min(TAG_LENGTH, line.length - 1); at > 0; at--) if (line.charCodeAt(at) === 93) start = at + 2;
  }
  for (let at = start; at < line.length; at++) if (line.charCodeAt(at) > 32) return at - start;
  return start > 0 && line.length >= start && line.charCodeAt(start - 1) > 32 ? 0 : -1;
}
