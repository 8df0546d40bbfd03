// The hits of each file, or the entries of each folder, in the forms in which search tools print them.
import { ANCHORS } from "../../cut/choose.js";
import { type Doc, FILLER, ITEM, lineColumns, type Pass, unitCount } from "../../cut/doc.js";
import { namingLeftOut } from "../../cut/left-out.js";
import { markOdd } from "../../cut/odd.js";
import { fileOfHit, pathsInDoubt } from "../../pack/hits.js";
import type { Context } from "../kind.js";

/** A hit or its context without a path: `12:text`, `13-text`, `  Line 12: text`, `L12: text`. */
const NUMBERED = /^\s*(?:Line |L)?\d{1,9}(?:(:)(?!\d\d\b)|-(?!\d\d-))/;
/** `src/a.ts-13-text`. */
const CONTEXT = /^(?=[^\s:]*[./\\])[^\s:]{1,300}?-\d{1,9}-/;
/** A path with a folder or an extension, and nothing else. The first lookahead rules most lines out early. */
const BARE_PATH =
  /^(?=(?:[A-Z]:)?[^\s:]*\r?$)(?!.*\.\w+-\d+-)(?=[^\s:]*[./\\]|[A-Z]:\\)((?:[A-Z]:)?[^\s:]*[/\\])?[^\s:/\\]+[/\\]?\r?$/;
/** `src/a.ts:`, `./my folder:`, `File: src/a.ts`. */
const HEADING = /^(?:File: (.+)|(?=[^:]*:\r?$)([^\s:]*[./\\][^:]*):)\r?$/;
const FIRST_WORD = /(?:^|[:-])\d{1,9}:\s*([A-Za-z]+)/;
/** Hits are counted only where at most this many lines, such as a tool's warnings, are of no known form. */
const MOST_UNKNOWN = 3;

const PASSES: readonly Pass[] = [
  ...ANCHORS.map((pass) => (pass.most ? { ...pass, most: 0 } : pass)),
  { take: "asked", share: 0.4, least: 0.6, skip: FILLER },
  // A definition among its uses is odd.
  { take: "odd", share: 0.25 },
  { take: "turns", skip: FILLER },
  { take: "run" },
];

export const isBarePath = (line: string): boolean => BARE_PATH.test(line);

export const isSearchLine = (line: string): boolean =>
  line === "--" || NUMBERED.test(line) || fileOfHit(line) !== undefined || CONTEXT.test(line) || isBarePath(line);

/** The name that a line gives to those below it, if it is a heading. */
function headingIn(line: string, previous: string, next: string): string | undefined {
  if (line === "" || line === "--" || NUMBERED.test(line)) return undefined;
  const heading = HEADING.exec(line);
  // `a.ts:` is also an empty hit, among other hits that have their path.
  if (heading) return fileOfHit(next) === undefined || HEADING.test(next) ? (heading[1] ?? heading[2]) : undefined;
  return NUMBERED.test(next) && !fileOfHit(line) && (previous === "" || BARE_PATH.test(line)) ? line : undefined;
}

/** A file is named only by a hit or a heading: in a line of context, no rule can tell where the name ends. */
function read(text: string, { scanner }: Context, isListing: boolean): Doc {
  const lines = lineColumns(scanner, text);
  const { parents, flags, head } = lines;
  const files: { name: string; units: [number, number] }[] = [];
  const inDoubt = pathsInDoubt(text);
  let [heading, headingName, unknown] = [-1, "", 0];
  for (let at = 0, previous = "", line = head(0); at < unitCount(lines); at++) {
    const next = head(at + 1);
    const title = headingIn(line, previous, next);
    const numbered = NUMBERED.exec(line);
    const path = numbered || (heading >= 0 && !/:\d+:/.test(line)) ? undefined : fileOfHit(line);
    const entry = isListing && heading < 0 ? BARE_PATH.exec(line) : null;
    if (title !== undefined || path !== undefined)
      [heading, headingName] = title === undefined ? [-1, ""] : [at, title];
    if (heading < at) parents[at] = heading;

    const isBreak = line.trim() === "" || line === "--";
    if (title !== undefined || isBreak) flags[at]! |= FILLER;
    else if (path !== undefined || entry || numbered?.[1] || (heading >= 0 && !numbered)) {
      const isKnown = isListing ? entry !== null : path !== undefined || numbered !== null;
      if (isKnown) flags[at]! |= ITEM;
      else unknown++;
      const name = path ?? (entry ? (entry[1] ?? "./") : headingName);
      if (files.at(-1)?.name === name) files.at(-1)!.units[1] = at + 1;
      else files.push({ name, units: [at, at + 1] });
    } else if (!numbered && !CONTEXT.test(line)) unknown++;
    // Context before a hit comes last, or it would be shown without the hit.
    else if (at === 0 || flags[at - 1]! & FILLER) flags[at]! |= FILLER;
    [previous, line] = [line, next];
  }
  return {
    ...lines,
    quotes: true,
    passes: PASSES,
    noun: unknown > MOST_UNKNOWN || inDoubt.size > 0 ? undefined : isListing ? "paths" : "hits",
    sections: files.map(({ units }) => units[0]),
    notes: namingLeftOut(
      scanner,
      files.filter(({ name }) => name !== "" && !inDoubt.has(name)),
      "also in",
    ),
    mark: () =>
      markOdd(lines, (note) => {
        for (let at = 0; at < unitCount(lines); at++) {
          const word = FIRST_WORD.exec(head(at))?.[1];
          if (word) note("", word, at);
        }
      }),
  };
}

export const readHits = (text: string, context: Context): Doc => read(text, context, false);
export const readListing = (text: string, context: Context): Doc => read(text, context, true);
