// Hits or paths that are too many: the first lines of as many files as fit, and the names of the others.
import { excerpt, fitted } from "../../cut/excerpt.js";
import { NAMES_SHARE, namingLeftOut } from "../../cut/left-out.js";
import type { Preview } from "../../cut/preview.js";
import { reportedFailures, Selection } from "../../cut/selection.js";
import type { OpenText } from "../../scan/index.js";
import type { Context } from "../kind.js";
import { type Group, groupsOf } from "./groups.js";

/** The last hit says little, but a count or an error may follow it. */
const END_LINES = 1;
/** A file's first turn takes this many lines, since one alone costs less than the marker after it. */
const FIRST_TURN = 2;

/** Each group gets one more line in turn, so that a file with 500 hits does not crowd out one with a single hit. */
function share(kept: Selection, groups: readonly Group[]): void {
  let open = groups.map(({ from, to, firstHit = from }) => ({ next: firstHit, to }));
  for (let count = FIRST_TURN; open.length > 0; count = 1) {
    open = open.filter((group) => {
      const from = group.next;
      group.next = Math.min(group.to, from + count);
      return kept.take(from, group.next) && group.next < group.to;
    });
  }
}

const FIRST_WORD = /(?:^|[:-])\d{1,9}:\s*([A-Za-z]+)/;
/** A hit is odd where no more than this share begin with its word, while most begin with one other. */
const ODD_SHARE = 0.02;
const ODD_ROOM_SHARE = 0.25;

/** The hits that are unlike the rest, as a definition is among its uses. */
function oddHits(opened: OpenText): number[] {
  const byWord = new Map<string, number[]>();
  for (let line = 0; line < opened.lineCount; line++) {
    const word = FIRST_WORD.exec(opened.line(line).slice(0, 300))?.[1];
    if (word !== undefined && !byWord.get(word)?.push(line)) byWord.set(word, [line]);
  }
  const groups = [...byWord.values()].sort((a, b) => a.length - b.length);
  const isUniform = 2 * (groups.at(-1)?.length ?? 0) > opened.lineCount;
  return isUniform ? groups.filter(({ length }) => length <= ODD_SHARE * opened.lineCount).flat() : [];
}

interface Survey {
  readonly groups: readonly Group[];
  /** The line that each stands under, or -1. */
  readonly headings: Int32Array;
  readonly failures: readonly number[];
  readonly odd: readonly number[];
}

/** Hits are cut again once it is known how well they pack. They are then still open, and are not read twice. */
const surveys = new WeakMap<OpenText, Survey>();

function surveyOf(text: string, opened: OpenText): Survey {
  const groups = groupsOf(opened);
  const headings = new Int32Array(opened.lineCount).fill(-1);
  for (const { isHeaded, from, to } of groups) if (isHeaded) headings.fill(from, from + 1, to);
  return { groups, headings, failures: reportedFailures(text), odd: oddHits(opened) };
}

export function cutSearch(text: string, maxTokens: number, { scanner, ref }: Context): Preview | undefined {
  const opened = scanner.open(text);
  if (!surveys.has(opened)) surveys.set(opened, surveyOf(text, opened));
  const { groups, headings, failures, odd } = surveys.get(opened)!;

  function select(room: number): { kept: Selection; missing: Group[] } {
    const kept = new Selection(opened, room, (line) => headings[line]!);
    kept.takeAnchors(failures, END_LINES);
    kept.takeEach(odd, room * ODD_ROOM_SHARE);
    share(kept, groups);
    const missing = groups.filter(({ name, from, firstHit = from }) => name !== "" && !kept.has(firstHit));
    // What stands before a file's first hit comes last.
    kept.takeRun(0, opened.lineCount);
    return { kept, missing };
  }

  const preview = fitted(maxTokens, (room) => {
    const forNames = Math.floor(room * NAMES_SHARE);
    let { kept, missing } = select(room);
    if (missing.length > 0) ({ kept, missing } = select(room - forNames));
    return excerpt(scanner, opened, kept.ranges(), ref, namingLeftOut(scanner, missing, forNames));
  });
  // Hits in minified files are lines that never fit; a cut that shows none of them is left to the plainest.
  return preview?.lines.some((line) => line > 0) ? preview : undefined;
}
