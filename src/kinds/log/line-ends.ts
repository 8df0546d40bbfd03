import type { Scanner } from "../../scan/index.js";

const LONE_RETURN = /\r(?!\n|$)/;

/**
 * The text with a line feed for each carriage return that ends a line, and so of the same length. Those that redraw a
 * progress bar stay. The markers of a cut log count these lines, so whatever follows a marker must count them too.
 */
export function withLineEnds(scanner: Scanner, text: string): string {
  if (!text.includes("\r") || !LONE_RETURN.test(text)) return text;
  const open = scanner.open(text);
  const parts: string[] = [];
  let next = 0;
  for (const index of open.linesOfLines()) {
    if (index > next) parts.push(open.lines(next, index));
    parts.push(open.line(index).replace(/\r(?!$)/g, "\n"));
    next = index + 1;
  }
  if (next === 0) return text;
  if (next < open.lineCount) parts.push(open.lines(next, open.lineCount));
  return parts.join("\n");
}
