// Which line stands under which.
import type { Doc, LineColumns } from "./doc.js";

/** Sets each unit's parent to the nearest one above that is less deep. A unit without a depth is no parent. */
export function nest(parents: Int32Array, depthOf: (unit: number) => number | undefined): Int32Array {
  const open: { unit: number; depth: number }[] = [];
  for (let unit = 0; unit < parents.length; unit++) {
    const depth = depthOf(unit);
    while (depth !== undefined && open.length > 0 && open.at(-1)!.depth >= depth) open.pop();
    parents[unit] = open.at(-1)?.unit ?? -1;
    if (depth !== undefined) open.push({ unit, depth });
  }
  return parents;
}

/** For each unit, the one after the last of those under it. */
export function endsOf({ parents }: Pick<Doc, "parents">): Int32Array {
  const ends = parents.map((_, unit) => unit + 1);
  for (let unit = parents.length - 1; unit >= 0; unit--) {
    if (parents[unit]! >= 0) ends[parents[unit]!] = Math.max(ends[parents[unit]!]!, ends[unit]!);
  }
  return ends;
}

/** Gives, for a unit, the largest element around it that has at most `most` units: its record, or its row. */
export function elementsUpTo(doc: Pick<Doc, "parents">, most: number): NonNullable<Doc["around"]> {
  const { parents } = doc;
  let ends: Int32Array | undefined;
  return (unit) => {
    ends ??= endsOf(doc);
    let top = unit;
    while (parents[top]! >= 0 && ends[parents[top]!]! - parents[top]! <= most) top = parents[top]!;
    return [top, Math.min(ends[top]!, unit + most)];
  };
}

/** The white space before a line; `undefined` for a blank one. */
export function indentOf(line: string): number | undefined {
  const indent = line.search(/\S/);
  return indent < 0 ? undefined : indent;
}

/** What parts one file or one command's output from the next: `==> a.ts <==`, `=== a.ts ===`, `commit 3f2a9c1`. */
export const BANNER: RegExp =
  /^(?:(?:==> |={3,40} ?|-{3,40} |#{3,40} (?=\S+\.\w+$))[^\s=-]|commit [\da-f]{7}|diff --git )/;
const MARKDOWN_TITLE = /^#{1,6}(?= \S)/;
/** `Untracked files:`, `./src:`, `[remote "origin"]`, `OPTIONS`, `TASK [deploy] ****`. */
const TITLE = /^(?:\S.{0,200}:|\[.{1,200}\]|[A-Z][A-Z ]{2,40}|\S.{0,200} \*{3,})\r?$/;
/** White space, and the lines that draw a tree. */
const INDENT = /^(?:[\s│├└─┬]|[|`+\\]-{2,3}|[+\\]-(?= )|\|(?= {2}))*/;
const TAB_WIDTH = 8;
/** `Package: bash`, `processor : 0`, `Id=cron.service`. */
const FIELD = /^[A-Za-z][\w .-]{0,40}\t*(?::(?: |\r?$)|=)/;
/** The first field of a record stands below any title. */
const RECORD_DEPTH = -0.5;

/** Titles are below 0, the highest lowest. */
function depthOf(line: string): number | undefined {
  const indent = INDENT.exec(line)![0];
  if (indent.length === line.length) return undefined;
  if (indent !== "") return indent.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
  const level = MARKDOWN_TITLE.exec(line)?.[0].length;
  if (BANNER.test(line)) return /^(?:commit|diff) /.test(line) ? -9 - Number(line[0] === "c") : -8;
  return level ? level - 8 : TITLE.test(line) ? -1 : 0;
}

/**
 * Nests text of no known form by its titles and its indentation, and gives the titles. A paragraph of fields is a
 * record, and stands under its first field, which as a rule names it.
 */
export function outline({ parents, head }: LineColumns, prefix?: RegExp): number[] {
  const titles: number[] = [];
  const lineAt = (at: number): string => (prefix ? head(at).replace(prefix, "") : head(at));
  let [opens, isInRecord] = [true, false];
  nest(parents, (at) => {
    const line = lineAt(at);
    let depth = depthOf(line);
    if (opens) isInRecord = depth === 0 && FIELD.test(line) && FIELD.test(lineAt(at + 1));
    if (isInRecord && (opens || depth === -1)) depth = opens ? RECORD_DEPTH : 0;
    opens = depth === undefined;
    if (depth !== undefined && depth <= -1) titles.push(at);
    return depth;
  });
  return titles;
}
