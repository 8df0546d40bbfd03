// Whatever no other kind knows: a history, a status, a manual, a thread. Any line of it may be the one that is needed,
// so it stays whole up to the document limit. Its cut is also the one that other kinds fall back on.

import { excerpt, fitted, GAP_TOKENS } from "../cut/excerpt.js";
import { outlineOfLines } from "../cut/headings.js";
import { placesOf } from "../cut/names.js";
import { oddValues } from "../cut/odd-values.js";
import type { Preview } from "../cut/preview.js";
import { reportedFailures, Selection } from "../cut/selection.js";
import { fairShare } from "../cut/share.js";
import { linesWith, matchingLines } from "../text/lines.js";
import { askingForOdd } from "./asked/odd.js";
import { termsOf } from "./asked/terms.js";
import type { Context, ResultKind } from "./kind.js";
import { capLog } from "./log/cut.js";
import { isLogLine, stretchBesideLog } from "./log-lines.js";
import { numbersOfARead, packedBy } from "./packed.js";
import { cutText } from "./page/cut.js";
import { hasShare } from "./sample.js";

/** The shares of the room for failures and odd lines, and for lines that were asked about. The rest shows the top. */
const ODD_SHARE = 0.3;
const ASKED_SHARE = 0.15;
const END_LINES = 12;
/** Sections share the room while each can have this many tokens. More sections than that are the records of a list. */
const LEAST_SECTION = 250;
/** A word that was asked points to its lines where no more than this many hold it. So many words are looked for. */
const MAX_PLACES = 5;
const MAX_WORDS = 40;
/** A time, a date or a version is one value, though each of its numbers is common. It counts near the question's end. */
const VALUE = /\d{1,9}(?:[:./-]\d{1,9}){1,5}/g;
const VALUES_WITHIN = 2000;
/** What a log gets beside a file that the same command line printed, at most. */
const LOG_TOKENS = 1200;

/** The letters that match ASCII ones either in lower case or in a pattern that ignores case, and not in both. */
const FOLDS_ODDLY = /[İſ]/;

function linesAskedFor(text: string, context: Context): number[] {
  const values = context.asked().question.slice(-VALUES_WITHIN).match(VALUE) ?? [];
  const lower = FOLDS_ODDLY.test(text) ? undefined : text.toLowerCase();
  const places = [...values, ...termsOf(context).map(({ stem }) => stem)].slice(0, MAX_WORDS).map((stem) => {
    // To compile a pattern takes longer than most searches.
    if (lower !== undefined && /^[a-z\d]+$/.test(stem)) return linesWith(lower, stem, MAX_PLACES + 1);
    return matchingLines(text, new RegExp(stem.replace(/[^\p{L}\p{N}]/gu, "."), "giu"), MAX_PLACES + 1);
  });
  return places
    .filter(({ length }) => length <= MAX_PLACES)
    .sort((a, b) => a.length - b.length)
    .flat();
}

/** The lines around each of `lines` that may be of its record, which in a flat list no heading shows. */
const withNeighbours = (lines: readonly number[], count: number): number[] =>
  [0, -1, 1, -2, 2, -3, 3]
    .flatMap((away) => lines.map((line) => line + away))
    .filter((line) => line >= 0 && line < count);

export function cutData(text: string, maxTokens: number, context: Context): Preview | undefined {
  const { scanner, ref, failures } = context;
  const wanted = context.wanted();
  const isMixed = context.action.verb === "mixed";
  const oddTokens = Math.min(maxTokens * ODD_SHARE, isMixed ? LOG_TOKENS : maxTokens);
  const odd = capLog(scanner, text, { maxTokens: Math.floor(oddTokens), failures });
  const named = linesAskedFor(text, context);
  const reported = reportedFailures(text);
  const opened = scanner.open(text);
  const { lineCount } = opened;
  const asked = placesOf(opened.names(), wanted).sort((a, b) => b.worth - a.worth);
  const { headingOf, titles } = outlineOfLines(lineCount, (index) => opened.line(index));
  const notable = withNeighbours([...named, ...oddValues(opened)], lineCount);
  const file = isMixed ? stretchBesideLog(text) : undefined;
  // Where a log stands beside the file, more of it would say nothing.
  const restIsLog = isMixed && hasShare(text, isLogLine, 0.5);
  const starts = titles.length * LEAST_SECTION <= maxTokens ? [...new Set([0, ...titles])] : [0];
  const sizes = starts.map((from, at) => opened.tokens(from, starts[at + 1] ?? lineCount));

  const preview = fitted(maxTokens, (room) => {
    const kept = new Selection(opened, room, headingOf);
    kept.takeAnchors(reported, END_LINES);
    kept.takeEach(notable, room * ASKED_SHARE);
    kept.takeEach(
      [...odd.pinned, ...odd.lines].flatMap((line) => (line > 0 ? line - 1 : [])),
      room * ODD_SHARE,
    );
    kept.takeEach(
      asked.map(({ line }) => line),
      room * ASKED_SHARE,
    );
    if (file) kept.takeRun(...file);
    if (!restIsLog) {
      const each = fairShare(sizes, kept.left - starts.length * GAP_TOKENS) + GAP_TOKENS;
      for (const [at, from] of starts.entries()) kept.takeRun(from, starts[at + 1] ?? lineCount, each);
      kept.takeRun(0, lineCount);
    }
    const pinned = odd.pinned.filter((line) => kept.has(line - 1));
    return { ...excerpt(scanner, opened, kept.ranges(), ref), pinned };
  });
  if (preview && (preview.tokens >= maxTokens / 2 || restIsLog)) return preview;
  // Whole lines leave most of the room unused, so some are oversize. They are cut around what was asked, or their failures.
  if (odd.pinned.length === 0) {
    const asking = askingForOdd(text, context);
    const byPassages = (asking || named.length > 0) && cutText(text, maxTokens, asking ?? context);
    if (byPassages) return byPassages;
  }
  return capLog(scanner, text, { maxTokens, ref, failures });
}

/** Tool data stays in the view for longer, since agents reuse it. */
export const data: ResultKind<"data"> = {
  name: "data",
  recognises: () => true,
  refine: ({ action: { verb } }) => (verb === "run" || verb === "search" ? printed : data),
  limit: "document",
  .../* @__PURE__ */ packedBy(numbersOfARead, cutData),
  repeats: () => "whole",
  staysInPlay: true,
  reportsFailures: false,
};

/** What a command prints tells how things stood at the time. */
const printed: ResultKind<"data"> = { ...data, repeats: () => "runs", staysInPlay: false, reportsFailures: true };
