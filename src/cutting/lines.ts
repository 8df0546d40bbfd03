export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = from < to ? text.indexOf("\n", from) : -1; at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** `text.includes(part)`, by way of `rare`, an end of `part`. Engines search by the first character, and slowly if it is common. */
export function holds(text: string, part: string, rare: string): boolean {
  const before = part.length - rare.length;
  for (let at = text.indexOf(rare, before); at >= 0; at = text.indexOf(rare, at + 1)) {
    if (text[at - before] === part[0] && text.startsWith(part, at - before)) return true;
  }
  return false;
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
