// Hits under their file, as ripgrep prints them for people.
import type { Spelling } from "./spelling.js";

/** `path:12:text`, or `path:text` where the path has a folder or an extension. */
const HIT = /^((?:[A-Z]:)?[^\s:]{1,300}):(\d+[:-])?/;
const LOOKS_LIKE_A_FILE = /[/\\][^/\\]|\.[a-z]\w{0,9}$/i;
/** A context line, `path-13-text`. Its path is known only from a hit, since a name may hold dashes and digits too. */
const CONTEXT = /^-\d+-/;
/** A line that would be read as a hit of the file above, or an empty one, which would be read as a group's end. */
const PASSES_FOR_PACKED = /(?:^|\n)(?:\d+[:-]|[:\n])/;

export function fileOfHit(line: string): string | undefined {
  const hit = HIT.exec(line);
  if (!hit) return undefined;
  const { 1: path = "", 2: number } = hit;
  if (line.startsWith("//", path.length + 1)) return undefined;
  if (/-\d+-/.test(path) && (!number || /\.\w+-\d+-/.test(path))) return undefined;
  return LOOKS_LIKE_A_FILE.test(path) || (number && /^[a-z]/i.test(path)) ? path : undefined;
}

/**
 * Among lines of context, `a.log-10:15:07 up` is a hit in the file `a.log-10`, or stands beside one in `a.log`. Gives
 * the paths that may be no files.
 */
export function pathsInDoubt(text: string): Set<string> {
  const paths = new Set(/\n--\r?\n/.test(text) ? text.split("\n").flatMap((line) => fileOfHit(line) ?? []) : []);
  const extendsAnother = (path: string): boolean =>
    [...path.matchAll(/-/g)].some(({ index }) => paths.has(path.slice(0, index)));
  return new Set([...paths].filter(extendsAnother));
}

function isOfFile(line: string | undefined, path: string): boolean {
  if (!line?.startsWith(path)) return false;
  return line[path.length] === ":" || CONTEXT.test(line.slice(path.length, path.length + 12));
}

function groupHits(lines: readonly string[]): string[] {
  const packed = [...lines];
  for (let at = 0, done = 0; at < lines.length; at = Math.max(done, at + 1)) {
    const path = fileOfHit(lines[at]!);
    if (path === undefined) continue;
    let from = at;
    while (from > done && isOfFile(lines[from - 1], path)) from--;
    done = at + 1;
    while (isOfFile(lines[done], path) || (lines[done] === "--" && isOfFile(lines[done + 1], path))) done++;
    if (done - from < 2) continue;
    for (let line = from; line < done; line++) {
      packed[line] = lines[line] === "--" ? "--" : lines[line]!.slice(path.length).replace(/^([:-])(?=\d+\1)/, "");
    }
    packed[from] = `${from > 0 ? "\n" : ""}${path}\n${packed[from]}`;
    if (lines[done] && lines[done] !== "--") packed[done] = `\n${lines[done]}`;
  }
  return packed;
}

export function packHits(text: string): Spelling | undefined {
  return PASSES_FOR_PACKED.test(text) || pathsInDoubt(text).size > 0 ? undefined : { respell: groupHits };
}
