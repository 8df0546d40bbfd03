// The hits of one file, or the entries of one folder, in the forms in which search tools print them.

import { fileOfHit } from "../../pack/hits.js";
import type { OpenText } from "../../scan/index.js";

export interface Group {
  readonly name: string;
  /** Whether its first line names it, and the others do not. */
  readonly isHeaded: boolean;
  readonly from: number;
  to: number;
  /** Its first line that is neither its heading nor a hit's context. */
  firstHit: number | undefined;
}

/** A hit or its context without a path: `12:text`, `13-text`, `  Line 12: text`, `L12: text`. */
const NUMBERED = /^\s*(?:Line |L)?\d{1,9}(?::(?!\d\d\b)|-(?!\d\d-))/;
const CONTEXT = /^(?:([^\s:]{1,300}?)-)?\d{1,9}-/;
/** A path with a folder or an extension, and nothing else. The first lookahead rules most lines out early. */
const BARE_PATH =
  /^(?=(?:[A-Z]:)?[^\s:]*\r?$)(?!.*\.\w+-\d+-)(?=[^\s:]*[./\\]|[A-Z]:\\)((?:[A-Z]:)?[^\s:]*[/\\])?[^\s:/\\]+[/\\]?\r?$/;
/** `src/a.ts:`, `./my folder:`, `File: src/a.ts`. */
const HEADING = /^(?:File: (.+)|(?=[^:]*:\r?$)([^\s:]*[./\\][^:]*):)\r?$/;
const HEAD_OF_LINE = 300;

const contextFile = (line: string): string | undefined => {
  const path = CONTEXT.exec(line)?.[1];
  return path && /[./\\]/.test(path) ? path : undefined;
};

export const isBarePath = (line: string): boolean => BARE_PATH.test(line);

export function isSearchLine(line: string): boolean {
  return (
    line === "--" || NUMBERED.test(line) || (fileOfHit(line) ?? contextFile(line)) !== undefined || BARE_PATH.test(line)
  );
}

/** The name that a line gives to those below it, if it is a heading. */
function headingIn(line: string, previous: string, next: string): string | undefined {
  if (line === "" || line === "--" || NUMBERED.test(line)) return undefined;
  const heading = HEADING.exec(line);
  // `a.ts:` is also an empty hit, among other hits that have their path.
  if (heading) return fileOfHit(next) === undefined || HEADING.test(next) ? (heading[1] ?? heading[2]) : undefined;
  return NUMBERED.test(next) && !fileOfHit(line) && (previous === "" || BARE_PATH.test(line)) ? line : undefined;
}

/** The file or folder that a line names for itself. Under a heading, only a numbered hit can. */
function nameIn(line: string, isUnderHeading: boolean): string | undefined {
  if (NUMBERED.test(line) || (isUnderHeading && !/:\d+:/.test(line))) return undefined;
  const bare = BARE_PATH.exec(line);
  return bare ? (bare[1] ?? "./") : (fileOfHit(line) ?? contextFile(line));
}

const isContext = (line: string): boolean =>
  line === "" || line === "--" || (CONTEXT.test(line) && !fileOfHit(line) && !BARE_PATH.test(line));

export function groupsOf(opened: OpenText): Group[] {
  const groups: Group[] = [];
  const head = (index: number): string => (index < opened.lineCount ? opened.line(index).slice(0, HEAD_OF_LINE) : "");
  for (let index = 0, previous = "", line = head(0); index < opened.lineCount; index++) {
    const next = head(index + 1);
    const last = groups.at(-1);
    const heading = headingIn(line, previous, next);
    const name = heading ?? nameIn(line, last?.isHeaded === true);
    if (!last || heading !== undefined || (name !== undefined && name !== last.name)) {
      groups.push({ name: name ?? "", isHeaded: heading !== undefined, from: index, to: index, firstHit: undefined });
    }
    const group = groups.at(-1)!;
    group.to = index + 1;
    if (heading === undefined && group.firstHit === undefined && !isContext(line)) group.firstHit = index;
    previous = line;
    line = next;
  }
  return groups;
}
