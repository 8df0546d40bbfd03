// The drawing before a line of a tree: `|  +- ` (Maven), `\--- ` (Gradle), `│ ├─┬ ` (npm), `└── ` (cargo, pipdeptree).
import { codeAt } from "#kernels";
import { BACKSLASH, BACKTICK, BAR, BOX_BAR, BOX_DASH, DASH, PLUS, SPACE } from "../units.ts";
import { pastEscapes } from "./terminal.ts";

/** Gradle's `+---` is the longest branch. A longer one is a table's rule. */
const LONGEST_BRANCH: i32 = 4;

export function mayDrawTree(code: i32): bool {
  return code > 127 || code === PLUS || code === BACKSLASH || code === BACKTICK || code === BAR;
}

/** The end of the branch that begins at `at`, with the space after it; `at` if there is none. */
export function pastBranch(at: i32, to: i32): i32 {
  const fork = codeAt(at);
  const dash = fork > 127 ? BOX_DASH : DASH;
  if (codeAt(at + 1) !== dash || fork === dash || !mayDrawTree(fork)) return at;
  let end = at + 2;
  while (end < at + LONGEST_BRANCH && (codeAt(end) === dash || codeAt(end) > 127)) end++;
  end = pastEscapes(end, to);
  return end + 1 < to && codeAt(end) === SPACE ? pastEscapes(end + 1, to) : at;
}

/** Whether a bar that carries a parent's branch down stands at `at`. */
export function isRail(at: i32): bool {
  return (codeAt(at) === BAR || codeAt(at) === BOX_BAR) && codeAt(at + 1) <= SPACE;
}
