// What is worth a summary now, once the rules have done what they can, and what a summary of it must keep.

import { failureLines } from "../kinds/log/cut.js";
import { failureOf, keyNames, maySummarize, type Plan, previewOf, settle, type ViewResult } from "../plan/index.js";
import { brief, prefix } from "../text/clip.js";
import { MARKER_START } from "../text/markers.js";

/** The model reads up to this much of a new result, and of a batch. More costs more than the summary saves. */
const SOURCE_TOKENS = 12_000;
/** Past this many results, a summary would be little but their refs. */
const BATCH_RESULTS = 12;
/** The identifiers to keep of a new result, and of each in a batch. Each re-read after a summary adds as many again. */
const RESULT_NAMES = 4;
const BATCH_NAMES = 1;
const MAX_CARE = 3;
/** A longer failure line is kept if this many characters of it are. */
const FAILURE_LENGTH = 200;
const CALL_LENGTH = 300;

/** One result, as the model is given it. */
export interface Passage {
  readonly ref: string;
  readonly position: number;
  readonly call: string;
  readonly text: string;
  /** Its size in the view. */
  readonly tokens: number;
  readonly failures: readonly string[];
  readonly names: readonly string[];
}

/** A new result, or a batch of old ones. */
export interface Subject {
  readonly passages: readonly Passage[];
  readonly tokens: number;
  /** From 0: how often a summary has proved too thin. */
  readonly care: number;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const shownText = (result: ViewResult): string => result.form?.text ?? result.truth.text;

function pinnedLines(plan: Plan, result: ViewResult): string[] {
  if (!result.kind.reportsFailures && !result.truth.failed) return [];
  const { scanner, failures } = plan.settings;
  const text = result.kind.asLines?.(shownText(result)) ?? shownText(result);
  const lines = text.split("\n");
  return failureLines(scanner, text, failures).map((line) => lines[line - 1]!);
}

function passageOf(plan: Plan, result: ViewResult, text: string, failures: string[], names: number): Passage {
  const { tool, subject } = result.action;
  const demands = failures.map((line) => prefix(oneLine(line.split(MARKER_START)[0]!), FAILURE_LENGTH).trimEnd());
  return {
    ref: plan.view.refOf(result),
    position: result.position,
    call: brief(`${tool} ${subject}`, CALL_LENGTH),
    text,
    tokens: result.tokens,
    failures: [...new Set(demands)].filter(Boolean),
    names: keyNames(plan, result, names).filter((name) => text.includes(name)),
  };
}

function newPassage(plan: Plan, result: ViewResult, care: number): Passage {
  const { text } = result.wholeTokens > SOURCE_TOKENS ? previewOf(plan, result, SOURCE_TOKENS) : result.truth;
  return passageOf(plan, result, text, pinnedLines(plan, result), RESULT_NAMES * (1 + care));
}

/** An old result is read as the agent last saw it, which may be an earlier summary. */
function oldPassage(plan: Plan, result: ViewResult, care: number): Passage {
  const failure = plan.activity.isSuperseded(result) ? undefined : failureOf(plan, result);
  return passageOf(plan, result, shownText(result), failure ? [failure] : [], BATCH_NAMES * (1 + care));
}

const sizeOf = (passages: readonly Passage[]): number => passages.reduce((sum, { tokens }) => sum + tokens, 0);

function batchesOf(passages: readonly Passage[]): Passage[][] {
  const batches: Passage[][] = [];
  for (const passage of passages) {
    const last = batches.at(-1);
    if (last && last.length < BATCH_RESULTS && sizeOf(last) + passage.tokens <= SOURCE_TOKENS) last.push(passage);
    else batches.push([passage]);
  }
  return batches;
}

const careOf = (plan: Plan): number => Math.min(MAX_CARE, plan.activity.summariesTooThin);

/** Whether no summary of a passage has been handed over at this step already. */
function isOpen({ settings, view }: Plan, { ref }: Passage): boolean {
  return !settings.summaries.some(({ refs, at }) => at === view.newest.index && refs.includes(ref));
}

const subjectOf = (passages: Passage[], care: number): Subject => ({ passages, tokens: sizeOf(passages), care });

/** Settles a plan whose newest step has just arrived, and gives that step's results. */
export function newResults(plan: Plan): Subject[] {
  const care = careOf(plan);
  settle(plan);
  const passages = plan.view.newest.results
    .filter((result) => maySummarize(plan, result))
    .map((result) => newPassage(plan, result, care));
  return passages.filter((passage) => isOpen(plan, passage)).map((passage) => subjectOf([passage], care));
}

/** Settles such a plan, and gives in batches the results that a fold hid, if there was one. */
export function hiddenBatches(plan: Plan): Subject[] {
  const care = careOf(plan);
  const showing = [...plan.view.elidable]
    .filter((result) => maySummarize(plan, result))
    .sort((a, b) => a.position - b.position);
  const before = showing.map((result) => ({ result, passage: oldPassage(plan, result, care) }));
  settle(plan);
  const hidden = before.flatMap(({ result: { fate }, passage }) =>
    (fate === "elided" || fate === "dropped") && isOpen(plan, passage) ? passage : [],
  );
  return batchesOf(hidden).map((passages) => subjectOf(passages, care));
}
