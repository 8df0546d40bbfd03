// Summaries by the caller's model: several candidates, and the shortest that preserves the next action, or else none.

import { askWithin } from "../ask.js";
import { readRequest } from "../formats/read.js";
import type { Summary } from "../options.js";
import { planOnArrival, readSettings } from "../plan/index.js";
import { scannerFor, scanning } from "../scan/index.js";
import { faultOf, type Rejection, summaryIn } from "./checks.js";
import { type SummarizeOptions, type SummarySettings, settingsOf } from "./options.js";
import { CANDIDATES, contextOf, promptFor } from "./prompt.js";
import { hiddenBatches, newResults, type Subject } from "./subjects.js";
import { trialOf } from "./trial.js";

export type { Rejection } from "./checks.js";
export type { NextAction, SummarizeOptions } from "./options.js";

export interface Candidate {
  readonly text: string;
  readonly tokens: number;
  /** Absent if it was chosen, or if a shorter one was. */
  rejected?: Rejection | undefined;
}

/** One result or batch that the model was asked about. */
export interface Attempt {
  readonly refs: string[];
  /** What the rules showed of it, in estimated tokens. */
  readonly tokens: number;
  /** The shortest first. */
  readonly candidates: Candidate[];
  readonly chosen: Candidate | undefined;
}

export interface Summarized {
  /** Those that were passed in, then the new ones: the `summaries` for `compact`, from this request on. */
  readonly summaries: Summary[];
  readonly added: Summary[];
  readonly attempts: Attempt[];
}

async function candidatesFor(subject: Subject, context: string, settings: SummarySettings): Promise<Candidate[]> {
  const candidates = await Promise.all(
    CANDIDATES.map(async (manner): Promise<Candidate> => {
      const prompt = promptFor(subject, context, manner);
      const answer = await askWithin(settings.ask, prompt, settings.limits);
      if (!answer.ok) return { text: "", tokens: 0, rejected: { reason: answer.failure, message: answer.message } };
      const text = summaryIn(answer.value);
      const tokens = scanning(() => scannerFor(settings.compacting.backend).tokens(text));
      return { text, tokens, rejected: faultOf(text, tokens, subject, prompt) };
    }),
  );
  return candidates.sort((a, b) => a.tokens - b.tokens);
}

async function shortestSurvivor(
  candidates: readonly Candidate[],
  tryOut: (text: string) => Promise<Rejection | undefined>,
): Promise<Candidate | undefined> {
  for (const candidate of candidates) {
    candidate.rejected ??= await tryOut(candidate.text);
    if (!candidate.rejected) return candidate;
  }
  return undefined;
}

/**
 * Asks the caller's model to summarise the newest long results, and the old ones that a fold hides at this request.
 * Call it with the truth and the options of `compact`, before `compact`. Where no candidate survives, or the model
 * fails, the rule-based result stands.
 *
 * @example
 * ({ summaries } = await summarize(request, { ask, window: 200_000, summaries }));
 * const { body } = compact(request, { window: 200_000, summaries });
 */
export function summarize<Body>(body: Body, options: SummarizeOptions<Body>): Promise<Summarized>;
export async function summarize(body: unknown, options: SummarizeOptions): Promise<Summarized> {
  const settings = settingsOf(options);
  const { compacting, minTokens, maxSummaries } = settings;
  const request = readRequest(body, compacting);
  const at = request.steps.length - 1;
  const { summaries: given = [] } = compacting;
  const summaries = [...given];
  const attempts: Attempt[] = [];

  // New results go first, since their summaries may leave a fold less to hide.
  for (const find of [newResults, hiddenBatches]) {
    const { found, context } = scanning(() => {
      const plan = planOnArrival(request, readSettings({ ...compacting, summaries }, request));
      return { found: find(plan), context: contextOf(plan) };
    });
    const subjects = found
      .filter(({ tokens }) => tokens >= minTokens)
      .sort((a, b) => b.tokens - a.tokens)
      .slice(0, maxSummaries);
    const offers = await Promise.all(subjects.map((subject) => candidatesFor(subject, context, settings)));
    for (const [index, subject] of subjects.entries()) {
      const refs = subject.passages.map(({ ref }) => ref);
      const candidates = offers[index]!;
      const tryOut = trialOf(body, request, settings, subject, [...summaries]);
      const chosen = await shortestSurvivor(candidates, (text) => tryOut({ refs, text, at }));
      if (chosen) summaries.push({ refs, text: chosen.text, at });
      attempts.push({ refs, tokens: subject.tokens, candidates, chosen });
    }
  }
  return { summaries, added: summaries.slice(given.length), attempts };
}
