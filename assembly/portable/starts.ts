import { lineCount, startOf } from "#kernels";

/** The offset of each line, and then the text's length plus one. */
export function listStarts(): i32[] {
  const starts = new Array<i32>(lineCount() + 1);
  for (let line = 0, count = starts.length; line < count; line++) starts[line] = startOf(line);
  return starts;
}
