// The spaces and dashes that only line a table up for the eye.

const RULE = /^[\s|+:=─━═┼┬┴├┤┌┐└┘╭╮╰╯╪╞╡│-]+$/;
const LONG_RUN = /([=─━═-])\1{3,}/g;
const BAR = /([|│])/;

/** A line such as `---+---`, `|:--|--:|` or `=======`. */
export function isRule(line: string): boolean {
  return RULE.test(line) && /[=─━═-]{2}|:-|-:/.test(line);
}

export function shortRule(line: string): string {
  return line.replace(LONG_RUN, "$1$1$1").replace(/ {2,}/g, " ");
}

/** A row with at most one space on each side of a bar. */
export function unpadded(row: string): string {
  if (!row.includes("  ")) return row;
  const cells = row.split(BAR).map((cell) => {
    const bare = cell.trim();
    return bare ? `${cell[0] === " " ? " " : ""}${bare}${cell.at(-1) === " " ? " " : ""}` : cell.slice(0, 1);
  });
  return cells.join("");
}
