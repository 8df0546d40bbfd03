// What a view hides from the turn that followed it.
import type { Call, Message, Step } from "../formats/message.js";
import { readAction } from "../harness/action.js";
import { linesOf, needsOf } from "./needs.js";
import { HISTORY, type Texts, VIEW } from "./texts.js";

export const MEASURES = ["edits", "actions", "failures", "rereads"] as const;
export type Measure = (typeof MEASURES)[number];

/** One thing that was looked for in a view. `missing` is what was not there. */
export interface Finding {
  readonly measure: Measure;
  readonly missing: string | undefined;
}

/** Only what no one would dispute. It is far narrower than what pinfold pins, and shares no table with it. */
const FAILURE_LINE = /^(?:(?:--- )?FAIL|ERROR|panic:|Traceback|\w+(?:Error|Exception):)|\berror(?: TS\d+|\[E\d+\])?:/;
/** A log that is cut loses these, so such a line would count as hidden while it is shown. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes
const REDRAWN = /[\x1b\r]/;

export const callsOf = ({ messages }: Step): Call[] => messages.flatMap(({ calls }) => calls);
const resultsOf = (messages: readonly Message[]): Message["results"] => messages.flatMap(({ results }) => results);

function checkQuote(texts: Texts, quote: string): Finding[] {
  if (texts.hasQuote(HISTORY, quote)) {
    return [{ measure: "edits", missing: texts.hasQuote(VIEW, quote) ? undefined : quote }];
  }
  const lines = linesOf(quote);
  if (!lines.every((line) => texts.hasQuote(HISTORY, line))) return [];
  return [{ measure: "edits", missing: lines.find((line) => !texts.hasQuote(VIEW, line)) }];
}

/** Only what the history held counts: no view can show the rest. */
export function checkNeeds(texts: Texts, next: Step): Finding[] {
  const { quotes, names } = needsOf(callsOf(next));
  const findings = quotes.flatMap((quote) => checkQuote(texts, quote));
  const known = names.filter((name) => texts.hasName(HISTORY, name));
  const gone = known.filter((name) => !texts.hasName(VIEW, name));
  if (known.length > 0) findings.push({ measure: "actions", missing: gone.join(", ") || undefined });
  return findings;
}

/** A failure counts only in the view's newest results: the same line in an older log does not say that it still fails. */
export function checkFailures(newest: Step, shown: readonly Message[]): Finding[] {
  const linesIn = (messages: readonly Message[]): Set<string> =>
    new Set(resultsOf(messages).flatMap(({ text }) => linesOf(text)));
  const failing = [...linesIn(newest.messages)].filter((line) => FAILURE_LINE.test(line) && !REDRAWN.test(line));
  if (failing.length === 0) return [];
  const lines = linesIn(shown);
  const isShown = (line: string): boolean =>
    lines.has(line) || resultsOf(shown).some(({ text }) => text.includes(line));
  return failing.map((line) => ({ measure: "failures", missing: isShown(line) ? undefined : line }));
}

/**
 * Finds the re-reads of a step. `answers` holds what each read or search gave since the last edit, and is brought up
 * to date. A recall counts too: it always asks for something that was cut.
 */
export function checkRereads(texts: Texts, next: Step, answers: Map<string, string>): Finding[] {
  const findings: Finding[] = [];
  const results = resultsOf(next.messages);
  for (const [index, call] of callsOf(next).entries()) {
    const { verb, key, subject, edits } = readAction(call);
    if (edits) answers.clear();
    if (verb === "recall") findings.push({ measure: "rereads", missing: subject });
    if (verb !== "read" && verb !== "search") continue;
    const earlier = answers.get(key);
    if (earlier) findings.push({ measure: "rereads", missing: texts.hasQuote(VIEW, earlier) ? undefined : subject });
    const answer = call.id === undefined ? results[index] : results.find(({ id }) => id === call.id);
    if (answer) answers.set(key, answer.text);
  }
  return findings;
}
