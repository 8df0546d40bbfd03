// Hits under their file, as ripgrep prints them for people, and a listing under its folders. A whole path is always
// one heading and one line, so that the agent can put it together.
import type { Spelling } from "./index.js";

/** `path:12:text`, or `path:text` where the path has a folder or an extension. */
const HIT = /^((?:[A-Z]:)?[^\s:]{1,300}):(\d+[:-])?/;
const LOOKS_LIKE_A_FILE = /[/\\][^/\\]|\.[a-z]\w{0,9}$/i;
/** A context line, `path-13-text`. Its path is known only from a hit, since a name may hold dashes and digits too. */
const CONTEXT = /^-\d+-/;
/** What would be read as one more hit of the file above. */
const PASSES_FOR_A_HIT = /^(?:\d+[:-]|:)/;
/** The first lookahead rules most lines out at their first space. */
const ENTRY = /^(?=\S*\r?$)(?!.{0,300}\.\w{1,10}-\d+-)((?:[A-Z]:)?[^\s:]{0,300}[/\\])[^\s:/\\]{1,200}[/\\]?\r?$/;

/** A heading costs a line, which a folder repays only when it saves this many characters. */
const LEAST_SAVED = 24;

export function fileOfHit(line: string): string | undefined {
  const hit = HIT.exec(line);
  if (!hit) return undefined;
  const { 1: path = "", 2: number } = hit;
  if (line.startsWith("//", path.length + 1)) return undefined;
  if (/-\d+-/.test(path) && (!number || /\.\w+-\d+-/.test(path))) return undefined;
  return LOOKS_LIKE_A_FILE.test(path) || (number && /^[a-z]/i.test(path)) ? path : undefined;
}

export function folderOfEntry(line: string): string | undefined {
  return ENTRY.exec(line)?.[1];
}

export function isOfFile(line: string, path: string): boolean {
  return (
    line.startsWith(path) && (line[path.length] === ":" || CONTEXT.test(line.slice(path.length, path.length + 12)))
  );
}

/** Each writes the group that has line `at` into `packed`, and gives the line after the group. None begins before `least`. */
type Grouper = (lines: readonly string[], at: number, least: number, packed: string[]) => number | undefined;

const groupHits: Grouper = (lines, at, least, packed) => {
  const path = fileOfHit(lines[at]!);
  if (path === undefined) return undefined;
  let [from, to] = [at, at + 1];
  while (from > least && isOfFile(lines[from - 1]!, path)) from--;
  while (isOfFile(lines[to] ?? "", path) || (lines[to] === "--" && isOfFile(lines[to + 1] ?? "", path))) to++;
  if (to - from < 2 || PASSES_FOR_A_HIT.test(lines[to] ?? "")) return to;
  for (let line = from; line < to; line++) {
    const rest = lines[line] === "--" ? "--" : lines[line]!.slice(path.length);
    packed[line] = /^[:-]\d+[:-]/.test(rest) ? rest.slice(1) : rest;
  }
  packed[from] = `${from > 0 && lines[from - 1] !== "" ? "\n" : ""}${path}\n${packed[from]}`;
  if (lines[to] && lines[to] !== "--") packed[to] = `\n${lines[to]}`;
  return to;
};

const groupEntries: Grouper = (lines, at, _, packed) => {
  const folder = folderOfEntry(lines[at]!);
  if (folder === undefined) return undefined;
  let to = at + 1;
  while (folderOfEntry(lines[to] ?? "") === folder) to++;
  if ((to - at - 1) * (folder.length - 2) < LEAST_SAVED || /^\s/.test(lines[to] ?? "")) return to;
  for (let line = at; line < to; line++) packed[line] = `  ${lines[line]!.slice(folder.length)}`;
  packed[at] = `${folder}\n${packed[at]}`;
  return to;
};

const groupedBy = (group: Grouper, or?: Grouper): Spelling => ({
  respell(lines) {
    const packed = [...lines];
    for (let at = 0, least = 0; at < lines.length; ) {
      const next = group(lines, at, least, packed) ?? or?.(lines, at, least, packed);
      least = next ?? least;
      at = next ?? at + 1;
    }
    return packed;
  },
});

export const UNDER_FOLDERS: Spelling = /* @__PURE__ */ groupedBy(groupEntries);
export const UNDER_FILES_AND_FOLDERS: Spelling = /* @__PURE__ */ groupedBy(groupHits, groupEntries);
