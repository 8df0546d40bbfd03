// Hits or a listing that are too long: the first lines of as many files as fit, and the names of the others.

import { brief } from "../cutting/clip.js";
import { type Cut, excerpt, fitted, GAP_TOKENS, omitted, type Range } from "../cutting/excerpt.js";
import type { Preview } from "../cutting/preview.js";
import { unwrap } from "../harness/wrapping.js";
import type { Scanner, Sheet } from "../scan/index.js";
import type { ResultKind } from "./kind.js";
import { shareOfLines } from "./sample.js";

/** The hits of one file, or the entries of one folder of a listing. */
interface Group {
  readonly name: string;
  readonly from: number;
  to: number;
}

/** The share of the room that may go to the names of what is left out. More of it shows fewer hits. */
const NAMES_SHARE = 0.3;

/** `path:12:text`, a context line `path-13-text`, `path:text`, or a heading `path:`. */
const HIT = /^((?:[A-Z]:)?[^\s:]*?[./][^\s:]*?)(?::|-\d+-)/;
const BARE_PATH = /^([^\s:]*[/\\])?[^\s:/\\]*[./\\][^\s:/\\]*\r?$/;
const HEAD_OF_LINE = 400;

function isSearchLine(line: string): boolean {
  const head = line.slice(0, HEAD_OF_LINE);
  return HIT.test(head) || BARE_PATH.test(head) || /^\s+Line \d+/.test(head);
}

function groupsOf(sheet: Sheet, from: number, to: number): Group[] {
  const groups: Group[] = [];
  const head = (index: number): string => (index < to ? sheet.line(index).slice(0, HEAD_OF_LINE) : "");
  for (let index = from; index < to; index++) {
    const line = head(index);
    const bare = BARE_PATH.exec(line);
    const heads = bare && /^\d+[:-]/.test(head(index + 1));
    const name = heads ? line : bare ? (bare[1] ?? "./") : /^\d+[:-]/.test(line) ? undefined : HIT.exec(line)?.[1];
    const last = groups.at(-1);
    if (last && (name === undefined || name === last.name)) last.to = index + 1;
    else groups.push({ name: name ?? "", from: index, to: index + 1 });
  }
  return groups;
}

/** Paths with each folder said once: `src/{a.ts b.ts} lib/c.ts`. */
function byFolder(paths: readonly string[]): string {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const split = path.lastIndexOf("/", path.length - 2) + 1;
    const folder = path.slice(0, split);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push(path.slice(split));
  }
  return Array.from(folders, ([folder, names]) =>
    names.length > 1 && folder ? `${folder}{${names.join(" ")}}` : folder + names.join(" "),
  ).join(" ");
}

/** Each group gets one more line in turn, so that a file with 500 hits does not crowd out one with a single hit. */
function share(sheet: Sheet, groups: readonly Group[], room: number): number[] {
  const ends = groups.map(({ from }) => from);
  let left = room;
  for (let open = groups.map((_, index) => index); open.length > 0; ) {
    open = open.filter((index) => {
      const { from, to } = groups[index]!;
      const at = ends[index]!;
      // A file's heading alone shows nothing, so the first turn takes two lines.
      const next = Math.min(to, at === from ? at + 2 : at + 1);
      const gaps = Number(next < to) - Number(at > from);
      const price = sheet.tokens(at, next) + gaps * GAP_TOKENS;
      if (price > left) return false;
      left -= price;
      ends[index] = next;
      return next < to;
    });
  }
  return ends;
}

function capSearch(scanner: Scanner, text: string, cut: Cut): Preview | undefined {
  const { headerLines, footerLines } = unwrap(text);
  const sheet = scanner.open(text);
  const end = sheet.lineCount - footerLines;
  const groups = groupsOf(sheet, headerLines, end);
  const wrapping: Range[] = [
    [0, headerLines],
    [end, sheet.lineCount],
  ];
  const base = sheet.tokens(0, headerLines) + sheet.tokens(end, sheet.lineCount) + GAP_TOKENS;

  const preview = fitted(cut.maxTokens, (room) => {
    let ends = share(sheet, groups, room - base);
    const unseen = (): Group[] => groups.filter(({ name, from }, index) => name !== "" && ends[index] === from);
    let forNames = Math.floor(room * NAMES_SHARE);
    if (unseen().length > 0) ends = share(sheet, groups, room - base - forNames);
    const missing = unseen();

    const kept = groups.map(({ from }, index): Range => [from, ends[index]!]).filter(([from, to]) => to > from);
    return excerpt(scanner, sheet, [...wrapping, ...kept], cut.ref, (from, to) => {
      const all = [
        ...new Set(missing.filter((group) => group.from >= from && group.from < to).map(({ name }) => name)),
      ];
      if (all.length === 0) return omitted(from, to);
      let count = Math.min(all.length, Math.max(0, forNames) >> 1);
      let names = "";
      for (; count > 0; count = Math.floor(count * 0.8)) {
        names = byFolder(all.slice(0, count).map((name) => brief(name, 200)));
        if (scanner.tokens(names) <= forNames) break;
      }
      if (count === 0) return omitted(from, to);
      forNames -= scanner.tokens(names);
      return `${omitted(from, to)}; also in ${names}${count < all.length ? ` and ${all.length - count} more` : ""}`;
    });
  });
  // Hits in minified files are lines that never fit; a cut that shows none of them is left to another kind.
  return preview?.lines.some((line) => line > headerLines && line <= end) ? preview : undefined;
}

const NUMBERED_HIT = /^[^\s:]+[:-]\d+[:-]/m;
const FIRST_HITS_LENGTH = 2000;

export const search: ResultKind<"search"> = {
  name: "search",
  recognises: ({ action, body }) => action.verb === "search" && shareOfLines(body, isSearchLine) >= 0.7,
  limit: "cap",
  cut: (text, maxTokens, { scanner, ref }) => capSearch(scanner, text, { maxTokens, ref }),
  // Line numbers are what a search is run again for, and they move.
  repeats: (_, text) => (NUMBERED_HIT.test(text.slice(0, FIRST_HITS_LENGTH)) ? "identical" : "runs"),
  staysInPlay: false,
  reportsFailures: false,
};
