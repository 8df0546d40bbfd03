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
