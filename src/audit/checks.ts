// What a view hides from the turn that followed it.
import type { Message, Step } from "../formats/message.js";
import { kindOf } from "../kinds/index.js";
import { failureTexts } from "../kinds/log/cut.js";
import { withoutColours } from "../kinds/log-lines.js";
import { readAction } from "../rules/action.js";
import { scannerFor, scanning } from "../scan/index.js";
import { answersOf, callsOf } from "./answers.js";
import { linesOf, needsOf } from "./needs.js";
import { lineFinder } from "./packed.js";
import { HISTORY, type Text, type Texts, VIEW } from "./texts.js";

export const MEASURES = ["edits", "actions", "failures", "rereads"] as const;
export type Measure = (typeof MEASURES)[number];

/** One thing that was looked for in a view. `missing` is what was not there. */
export interface Finding {
  readonly measure: Measure;
  readonly missing: string | undefined;
  /** The texts of the history that the agent would have had to recall before it could act. */
  readonly sources?: readonly Text[];
}

function checkQuote(texts: Texts, quote: string): Finding[] {
  const pieces = texts.withQuote(HISTORY, quote) ? [quote] : linesOf(quote);
  if (!pieces.every((piece) => texts.withQuote(HISTORY, piece))) return [];
  const gone = pieces.filter((piece) => !texts.withQuote(VIEW, piece));
  return [{ measure: "edits", missing: gone[0], sources: gone.map((piece) => texts.withQuote(HISTORY, piece)!) }];
}

/** Only what the history held counts: no view can show the rest. */
export function checkNeeds(texts: Texts, next: Step): Finding[] {
  const { quotes, names } = needsOf(callsOf(next));
  const findings = quotes.flatMap((quote) => checkQuote(texts, quote));
  const known = names.filter((name) => texts.withName(HISTORY, name));
  const gone = known.filter((name) => !texts.withName(VIEW, name));
  const sources = gone.map((name) => texts.withName(HISTORY, name)!);
  if (known.length > 0) findings.push({ measure: "actions", missing: gone.join(", ") || undefined, sources });
  return findings;
}

/**
 * Failure lines are those that a cut counts. One counts as shown only in the view's newest results: the same line in an
 * older log does not say that it still fails.
 */
export function checkFailures(newest: Step, shown: readonly Message[]): Finding[] {
  const failing = answersOf(newest).flatMap(({ action, result: { text, parts } }) => {
    const lines = scanning(() => failureTexts(scannerFor(), text, [])).map((line) => line.trim());
    return lines.length > 0 && kindOf(action, text, parts).reportsFailures ? lines : [];
  });
  if (failing.length === 0) return [];
  const isShown = lineFinder(
    withoutColours(shown.flatMap(({ results }) => results.map(({ text }) => text)).join("\n")),
  );
  return Array.from(new Set(failing), (line) => ({ measure: "failures", missing: isShown(line) ? undefined : line }));
}

/**
 * Finds the re-reads of a step. `answers` holds what each read or search gave since the last edit, and is brought up
 * to date. A recall counts too: it always asks for something that was cut.
 */
export function checkRereads(texts: Texts, next: Step, answers: Map<string, string>): Finding[] {
  const findings: Finding[] = [];
  const results = next.messages.flatMap((message) => message.results);
  for (const [index, call] of callsOf(next).entries()) {
    const { verb, key, subject, edits } = readAction(call);
    if (edits) answers.clear();
    if (verb === "recall") findings.push({ measure: "rereads", missing: subject });
    if (verb !== "read" && verb !== "search") continue;
    const earlier = answers.get(key);
    if (earlier) findings.push({ measure: "rereads", missing: texts.withAllOf(VIEW, earlier) ? undefined : subject });
    const answer = call.id ? results.find(({ id }) => id === call.id) : results[index];
    if (answer) answers.set(key, answer.text);
  }
  return findings;
}
