const RULE = /^[\s|+:=─━═┼┬┴├┤┌┐└┘╭╮╰╯╪╞╡│-]+$/;

/** A line such as `---+---`, `|:--|--:|` or `=======`. */
export function isRule(line: string): boolean {
  return RULE.test(line) && /[=─━═-]{2}|:-|-:/.test(line);
}
