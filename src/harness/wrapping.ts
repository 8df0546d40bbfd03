// What a harness puts around a tool's output: an exit-code header, a reminder, a "use offset" footer. It stays.
import { countLineEnds } from "../cutting/lines.js";

const HEADER =
  /(?:(?:exit code|wall time|chunk id|process (?:exited|running)|original token count|total output lines|output:|observation:|found \d+ |here's the (?:result|content)|the file .* has been (?:updated|edited))[^\n]{0,400}|<[a-z_-]+>(?:[^\n]{0,400}<\/[a-z_-]+>)?\r?)\n/iy;
const FOOTER =
  /^(?:\s*|<\/[\w-]+>\s*|<(?:note|important)>.*|[[(].*\b(?:offset|truncated|showing|end of file|exit code|more lines|working directory|interpreter)\b.*|(?:command exited|exit code).*)$/is;
const REMINDER = "\n<system-reminder>";

/** Neither part is longer than this, in characters: what is longer is content. */
const MAX_WRAPPING = 1200;

export interface Wrapping {
  /** The offsets between which the tool's own output stands. */
  readonly start: number;
  readonly end: number;
  readonly headerLines: number;
  readonly footerLines: number;
}

export function unwrap(text: string): Wrapping {
  let start = 0;
  for (HEADER.lastIndex = 0; start < MAX_WRAPPING && HEADER.test(text); ) start = HEADER.lastIndex;

  const earliest = Math.max(start, text.length - MAX_WRAPPING);
  const reminder = text.indexOf(REMINDER, earliest);
  let end = reminder >= 0 ? reminder : text.length;
  while (end > earliest) {
    const lineEnd = text.lastIndexOf("\n", end - 1);
    if (lineEnd < earliest || !FOOTER.test(text.slice(lineEnd + 1, end))) break;
    end = lineEnd;
  }
  return { start, end, headerLines: countLineEnds(text, 0, start), footerLines: countLineEnds(text, end) };
}
