const SAMPLES = 40;
/** Fewer lines than this say nothing of a text. */
const LEAST_LINES = 5;
const HEAD_OF_LINE = 300;

/** The share of lines, sampled evenly through the text, that pass `test`. */
export function shareOfLines(text: string, test: (line: string) => boolean, samples: number = SAMPLES): number {
  let seen = 0;
  let passed = 0;
  for (let at = 0; at < text.length; ) {
    const found = text.indexOf("\n", at);
    const end = found < 0 ? text.length : found;
    if (end - at <= (text[at] === "\r" ? 1 : 0)) {
      at = end + 1;
      continue;
    }
    seen++;
    if (test(text.slice(at, Math.min(text[end - 1] === "\r" ? end - 1 : end, at + HEAD_OF_LINE)))) passed++;
    const next = text.indexOf("\n", Math.max(end, at + Math.floor(text.length / samples)));
    at = next < 0 ? text.length : next + 1;
  }
  return seen < LEAST_LINES ? 0 : passed / seen;
}
