export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = from < to ? text.indexOf("\n", from) : -1; at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Where the line that holds an offset ends: at its line feed, or at the text's end. */
export function lineEnd(text: string, from: number): number {
  const found = text.indexOf("\n", from);
  return found < 0 ? text.length : found;
}
