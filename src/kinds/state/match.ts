// Which lines two texts share, in order. Lines that stand once in each are the anchors, as in a patience diff, which
// takes n log n steps however the texts differ.

/** For each line, where it stands; -1 if it stands more than once. */
function placesOf(lines: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  lines.forEach((line, at) => {
    places.set(line, places.has(line) ? -1 : at);
  });
  return places;
}

/** Keeps the longest ascending run among `matches`, and sets the others to -1. */
function keepAscending(matches: Int32Array): void {
  const ends: number[] = [];
  const previous = new Int32Array(matches.length);
  matches.forEach((match, line) => {
    if (match < 0) return;
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (matches[ends[middle]!]! < match) low = middle + 1;
      else high = middle;
    }
    previous[line] = ends[low - 1] ?? -1;
    ends[low] = line;
  });
  for (let line = matches.length - 1, kept = ends.at(-1) ?? -1; line >= 0; line--) {
    if (line === kept) kept = previous[line]!;
    else matches[line] = -1;
  }
}

/** For each line of `after`, the line of `before` that it is; -1 if it is new. */
export function matchLines(before: readonly string[], after: readonly string[]): Int32Array {
  const [then, now] = [placesOf(before), placesOf(after)];
  const matches = Int32Array.from(after, (line) => (now.get(line)! < 0 ? -1 : (then.get(line) ?? -1)));
  keepAscending(matches);

  // Between two anchors, equal lines are matched inwards from both ends.
  for (let line = 0, from = 0, fromThen = 0; line <= after.length; line++) {
    const anchor = line < after.length ? matches[line]! : before.length;
    if (anchor < 0) continue;
    while (from < line && fromThen < anchor && after[from] === before[fromThen]) matches[from++] = fromThen++;
    for (let to = line - 1, toThen = anchor - 1; to >= from && toThen >= fromThen && after[to] === before[toThen]; ) {
      matches[to--] = toThen--;
    }
    [from, fromThen] = [line + 1, anchor + 1];
  }
  return matches;
}
