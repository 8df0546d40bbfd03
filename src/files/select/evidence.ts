// Where the task's names stand in the files that are not shown: callers to keep working, and tests that tell.
import { countLineEnds, lineEnd } from "../../text/lines.js";
import type { Candidate } from "../rank/index.js";
import type { Task } from "../rank/task.js";
import { wordsOf } from "../rank/words.js";

export interface Evidence {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** The whole line, as it stands. */
  readonly text: string;
}

const FILES_SEARCHED = 200;
const MAX_TERMS = 40;
const SPANS_PER_TERM = 4;
const SPANS_PER_FILE = 3;
/** A longer line is minified or data. It is passed over, since a part of it could be misquoted. */
const LONGEST_LINE = 200;
/** A term that more files than this hold says nothing about any of them. */
const MOST_HOLDERS = 25;
const SHORTEST_TERM = 4;

const QUOTED = /(?<!\w)(["'`])([^"'`\n]{8,80})\1/g;
const IMPORT = /^\s*(?:import|from|use|using|#include)\s/;

/** The task's names and quotations, and the names of the shown files that it spells out: "apply a coupon". */
function termsOf(task: Task, used: ReadonlyMap<string, number>, shown: readonly Candidate[]): string[] {
  const isSpelledOut = (name: string): boolean => {
    const words = wordsOf(name);
    return words.length > 1 && words.every((word) => task.vocabulary.numberOf(word) >= 0);
  };
  const defined = shown.flatMap(({ profile }) => [...profile.defines]);
  const terms = [
    ...defined.filter((name) => (used.get(name) ?? 0) >= 0.5),
    ...defined.filter(isSpelledOut),
    ...Array.from(task.text.matchAll(QUOTED), (found) => found[2]!),
    ...[...used].filter(([name, sureness]) => sureness === 1 && wordsOf(name).length > 1).map(([name]) => name),
  ];
  return [...new Set(terms)].filter((term) => term.length >= SHORTEST_TERM).slice(0, MAX_TERMS);
}

/** The first line that holds the term as a whole word, and says more than that it is imported. */
function lineWith(term: string, { path, text }: Candidate["file"]): Evidence | undefined {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    if (/\w/.test(`${text[at - 1] ?? ""}${text[at + term.length] ?? ""}`)) continue;
    const start = text.lastIndexOf("\n", at) + 1;
    const end = lineEnd(text, at);
    const line = text.slice(start, end).replace(/\r$/, "");
    if (line.length <= LONGEST_LINE && !IMPORT.test(line)) {
      return { path, line: countLineEnds(text, 0, start) + 1, text: line };
    }
    at = end;
  }
  return undefined;
}

/** The most telling first. */
export function evidenceFor(
  task: Task,
  used: ReadonlyMap<string, number>,
  shown: readonly Candidate[],
  candidates: readonly Candidate[],
): Evidence[] {
  const others = candidates
    .filter((candidate) => !shown.includes(candidate) && candidate.profile.role !== "generated")
    .slice(0, FILES_SEARCHED);
  const spans: Evidence[] = [];
  for (const term of termsOf(task, used, shown)) {
    const holders = others.filter(({ file }) => file.text.includes(term));
    if (holders.length > MOST_HOLDERS) continue;
    let taken = 0;
    for (const { file } of holders) {
      const earlier = spans.filter(({ path }) => path === file.path);
      const span = earlier.length < SPANS_PER_FILE ? lineWith(term, file) : undefined;
      if (!span || earlier.some(({ line }) => line === span.line)) continue;
      spans.push(span);
      if (++taken === SPANS_PER_TERM) break;
    }
  }
  return spans;
}
