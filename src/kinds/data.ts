// Whatever no other kind knows: a history, a status, a manual, a thread. Any line of it may be the one that is needed,
// so it stays whole up to the document limit. Its cut is also the one that other kinds fall back on.
import { type Doc, lineColumns, type Pass, type Range, URGENT, unitCount } from "../cut/doc.js";
import { markOddLines } from "../cut/odd.js";
import { outline } from "../cut/outline.js";
import type { Preview } from "../cut/preview.js";
import { cutDoc } from "./cut-doc.js";
import type { Context, ResultKind } from "./kind.js";
import { capLog, failureLines } from "./log/cut.js";
import { isLogLine, stretchBesideLog } from "./log-lines.js";
import { numbersOfARead, readBy } from "./packed.js";
import { cutRecordsInLines } from "./page/cut.js";
import { hasShare } from "./sample.js";

/** The share of the room for what a log's cut would keep: failures with their context, and lines that stand out. */
const LOG_SHARE = 0.3;
/** What a log gets beside a file that the same command line printed, at most. */
const LOG_TOKENS = 1200;
const FIRST_PASSES: readonly Pass[] = [
  { take: "head", share: 0.08, most: 160 },
  { take: "tail", share: 0.08, most: 160 },
  { take: "asked", share: 0.15, least: 0.3 },
  { take: "odd", share: 0.15 },
  { take: "urgent", share: LOG_SHARE + 0.05 },
  { take: "failures", share: 0.1 },
];
/** Sections share the room while there are no more than this. More are the records of a list. */
const MOST_SECTIONS = 24;
/** A line this close to its heading is of a short record, such as a commit, which reads badly in pieces. */
const RECORD_LINES = 10;
/** In a flat list no heading shows where a record begins, so a line that matters brings this many on each side. */
const NEIGHBOURS = 2;

/** Where one command line has printed a file and a log, the file comes first, and more of the log would say nothing. */
function lastPasses(text: string, { action }: Context): Pass[] {
  const rest: Pass[] = [{ take: "turns" }, { take: "run" }];
  if (action.verb !== "mixed") return rest;
  return [{ take: "run", within: stretchBesideLog(text) }, ...(hasShare(text, isLogLine, 0.5) ? [] : rest)];
}

export function readData(text: string, context: Context): Doc {
  const { scanner, failures, action, numberPrefix } = context;
  const lines = lineColumns(scanner, text);
  const { parents, flags } = lines;
  const titles = outline(lines, numberPrefix);
  return {
    ...lines,
    passes: [...FIRST_PASSES, ...lastPasses(text, context)],
    sections: titles.length <= MOST_SECTIONS ? [...new Set([0, ...titles])] : [0],
    around(line): Range {
      let from = line;
      while (parents[from]! >= Math.max(0, line - RECORD_LINES)) from = parents[from]!;
      const reach = flags[line]! & URGENT ? 0 : NEIGHBOURS;
      return [Math.max(0, Math.min(from, line - reach)), Math.min(unitCount(lines), line + 1 + reach)];
    },
    mark(maxTokens) {
      markOddLines(lines);
      const room = Math.min(maxTokens * LOG_SHARE, action.verb === "mixed" ? LOG_TOKENS : maxTokens);
      for (const line of capLog(scanner, text, { maxTokens: Math.floor(room), failures }).lines) {
        if (line > 0) flags[line - 1]! |= URGENT;
      }
    },
  };
}

/** Where whole lines do not fit, they are cut around their failures, or else by what was asked. */
function cutOversize(text: string, maxTokens: number, context: Context): Preview {
  const { scanner, ref, failures, linesAbove } = context;
  const byPassages = failureLines(scanner, text, failures).length === 0 && cutRecordsInLines(text, maxTokens, context);
  return byPassages || capLog(scanner, text, { maxTokens, ref, failures, linesAbove });
}

export const cutData: ResultKind["cut"] = (text, maxTokens, context) =>
  cutDoc(readData(text, context), maxTokens, context) ?? cutOversize(text, maxTokens, context);

/** Tool data stays in the view for longer, since agents reuse it. */
export const data: ResultKind<"data"> = {
  name: "data",
  recognises: () => true,
  refine: ({ action: { verb } }) => (verb === "run" || verb === "search" ? printed : data),
  limit: "document",
  chanceOfRecall: 0.4,
  .../* @__PURE__ */ readBy(readData, numbersOfARead),
  repeats: () => "whole",
  staysInPlay: true,
  reportsFailures: false,
};

/** A command's output goes out of date sooner. */
export const printed: ResultKind<"data"> = {
  ...data,
  repeats: () => "runs",
  staysInPlay: false,
  reportsFailures: true,
};
