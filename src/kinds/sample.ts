const SAMPLES = 40;
/** Fewer lines than this say nothing of a text. */
const LEAST_LINES = 5;
const HEAD_OF_LINE = 300;

/** The heads of lines, taken evenly through the text. None where the text has too few. */
function sampleOf(text: string, samples: number): string[] {
  const lines: string[] = [];
  const stride = Math.floor(text.length / samples);
  for (let at = 0; at < text.length; ) {
    const found = text.indexOf("\n", at);
    const end = found < 0 ? text.length : found;
    if (end - at <= (text[at] === "\r" ? 1 : 0)) {
      at = end + 1;
      continue;
    }
    lines.push(text.slice(at, Math.min(text[end - 1] === "\r" ? end - 1 : end, at + HEAD_OF_LINE)));
    const next = at + stride <= end ? found : text.indexOf("\n", at + stride);
    at = next < 0 ? text.length : next + 1;
  }
  return lines.length < LEAST_LINES ? [] : lines;
}

/** Whether at least the share `least` of sampled lines pass `test`. It stops testing once the answer is sure. */
export function hasShare(
  text: string,
  test: (line: string) => boolean,
  least: number,
  samples: number = SAMPLES,
): boolean {
  const lines = sampleOf(text, samples);
  const count = lines.length;
  let passed = 0;
  for (let at = 0; at < count && (passed + count - at) / count >= least; at++) {
    if (test(lines[at]!) && ++passed / count >= least) return true;
  }
  return false;
}
