export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = from < to ? text.indexOf("\n", from) : -1; at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The first `most` lines, counted from 0, in which `next` finds something. It gives offsets in order, and then -1. */
function linesFound(text: string, most: number, next: () => number): number[] {
  const lines: number[] = [];
  let line = 0;
  let lineEnd = text.indexOf("\n");
  for (let at = next(); at >= 0; at = next()) {
    for (; lineEnd >= 0 && lineEnd < at; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    if (lines.at(-1) !== line && lines.push(line) === most) break;
  }
  return lines;
}

/** The first `most` lines in which a global pattern matches. */
export function matchingLines(text: string, pattern: RegExp, most: number): number[] {
  const matches = text.matchAll(pattern);
  return linesFound(text, most, () => matches.next().value?.index ?? -1);
}

/** The first `most` lines that hold `word`. */
export function linesWith(text: string, word: string, most: number): number[] {
  let at = -1;
  return linesFound(text, most, () => {
    at = text.indexOf(word, at + 1);
    return at;
  });
}
