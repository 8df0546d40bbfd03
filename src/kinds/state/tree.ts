/** For each line, the nearest line above it that is indented less; -1 if there is none. */
export function parentsOf(lines: readonly string[]): Int32Array {
  const parents = new Int32Array(lines.length);
  const depths = lines.map((line) => line.search(/\S/));
  const open: number[] = [];
  depths.forEach((depth, line) => {
    while (depth >= 0 && open.length > 0 && depths[open.at(-1)!]! >= depth) open.pop();
    parents[line] = open.at(-1) ?? -1;
    if (depth >= 0) open.push(line);
  });
  return parents;
}

/** For each line, the line after the last of those under it. */
export function endsOf(parents: Int32Array): Int32Array {
  const ends = parents.map((_, line) => line + 1);
  for (let line = parents.length - 1; line >= 0; line--) {
    if (parents[line]! >= 0) ends[parents[line]!] = Math.max(ends[parents[line]!]!, ends[line]!);
  }
  return ends;
}
