export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The first `most` lines, counted from 0, in which a global pattern matches. */
export function matchingLines(text: string, pattern: RegExp, most: number): number[] {
  const lines: number[] = [];
  let line = 0;
  let lineEnd = text.indexOf("\n");
  for (const { index } of text.matchAll(pattern)) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    if (lines.at(-1) !== line && lines.push(line) === most) break;
  }
  return lines;
}
