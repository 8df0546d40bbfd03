// Which line stands under which, in text of no known form: by titles, and by indentation.
import { matchingLines } from "../text/lines.js";
import type { HeadingOf } from "./selection.js";

/** What parts one file or one command's output from the next: `==> a.ts <==`, `=== a.ts ===`, `commit 3f2a9c1`. */
const BANNER = /^(?:(?:==> |={3,40} ?|-{3,40} |#{3,40} (?=\S+\.\w+$))[^\s=-]|commit [\da-f]{7}|diff --git )/gm;
const IS_BANNER = /* @__PURE__ */ new RegExp(BANNER.source);
const MARKDOWN_TITLE = /^#{1,6}(?= \S)/;
/** `Untracked files:`, `./src:`, `[remote "origin"]`, `OPTIONS`, `TASK [deploy] ****`. */
const TITLE = /^(?:\S.{0,200}:|\[.{1,200}\]|[A-Z][A-Z ]{2,40}|\S.{0,200} \*{3,})\r?$/;
/** White space, and the lines that draw a tree. */
const INDENT = /^(?:[\s│├└─┬]|[|`+\\]-{2,3}|\|(?= {2}))*/;
const HEAD_OF_LINE = 300;
const TAB_WIDTH = 8;

/** Titles are below 0, the highest lowest. A blank line has none. */
function depthOf(whole: string): number | undefined {
  const line = whole.slice(0, HEAD_OF_LINE);
  const indent = INDENT.exec(line)![0];
  if (indent.length === line.length) return undefined;
  if (indent !== "") return indent.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
  const level = MARKDOWN_TITLE.exec(line)?.[0].length;
  return level ? level - 8 : IS_BANNER.test(line) ? -8 : TITLE.test(line) ? -1 : 0;
}

export interface Outline {
  readonly headingOf: HeadingOf;
  /** The lines that are titles. */
  readonly titles: readonly number[];
}

export function outlineOfLines(count: number, lineAt: (index: number) => string): Outline {
  const headings = new Int32Array(count);
  const titles: number[] = [];
  const open: { line: number; depth: number }[] = [];
  for (let line = 0; line < count; line++) {
    const depth = depthOf(lineAt(line));
    while (depth !== undefined && open.length > 0 && open.at(-1)!.depth >= depth) open.pop();
    headings[line] = open.at(-1)?.line ?? -1;
    if (depth === undefined) continue;
    open.push({ line, depth });
    if (depth < 0) titles.push(line);
  }
  return { headingOf: (line) => headings[line]!, titles };
}

/** Each line stands under the last of `headings`, which are in order, that comes before it. */
export function underLast(headings: readonly number[]): HeadingOf {
  return (line) => {
    let low = 0;
    let high = headings.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (headings[middle]! <= line) low = middle + 1;
      else high = middle;
    }
    return low === 0 || headings[low - 1] === line ? -1 : headings[low - 1]!;
  };
}

/** For source, whose indentation an excerpt need not explain: only the banner that names its file. */
export function underBanners(text: string): HeadingOf {
  return underLast(matchingLines(text, BANNER, Number.POSITIVE_INFINITY));
}
