// What is worth a summary now, once the rules have done what they can, and what a summary of it must keep.

import { brief, prefix } from "../cutting/clip.js";
import { MARKER_START } from "../cutting/markers.js";
import { capByShape } from "../kinds/by-shape.js";
import { failureLines } from "../kinds/log/cut.js";
import { failureOf } from "../plan/elide.js";
import { keyNames } from "../plan/key-names.js";
import { type Plan, type PlannedResult, refOf } from "../plan/plan.js";
import { settle } from "../plan/replay.js";
import { maySummarize } from "../plan/summaries.js";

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

const shownText = (result: PlannedResult): string => result.form?.text ?? result.text;

function pinnedLines(plan: Plan, result: PlannedResult): string[] {
  if (result.shape.lines !== "log" && !result.failed) return [];
  const { scanner, failures } = plan.settings;
  const text = result.shape.json ? shownText(result).replaceAll("\\n", "\n") : shownText(result);
  const lines = text.split("\n");
  return failureLines(scanner, text, failures).map((line) => lines[line - 1]!);
}

function passageOf(plan: Plan, result: PlannedResult, text: string, failures: string[], names: number): Passage {
  const { tool, subject } = result.action;
  const demands = failures.map((line) => prefix(oneLine(line.split(MARKER_START)[0]!), FAILURE_LENGTH).trimEnd());
  return {
    ref: refOf(plan, result),
    position: result.position,
    call: brief(`${tool} ${subject}`, CALL_LENGTH),
    text,
    tokens: result.tokens,
    failures: [...new Set(demands)].filter(Boolean),
    names: keyNames(plan, result, names).filter((name) => text.includes(name)),
  };
}

function newPassage(plan: Plan, result: PlannedResult, care: number): Passage {
  const { scanner, failures } = plan.settings;
  const cut = { maxTokens: SOURCE_TOKENS, ref: refOf(plan, result), failures };
  const { text } = result.wholeTokens > SOURCE_TOKENS ? capByShape(scanner, result.text, result.shape, cut) : result;
  return passageOf(plan, result, text, pinnedLines(plan, result), RESULT_NAMES * (1 + care));
}

/** An old result is read as the agent last saw it, which may be an earlier summary. */
function oldPassage(plan: Plan, result: PlannedResult, care: number): Passage {
  const failure = result.superseded ? undefined : failureOf(plan, result);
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

const careOf = (plan: Plan): number => Math.min(MAX_CARE, plan.summaryRereads);

/** Whether no summary of a passage has been handed over at this step already. */
function isOpen({ settings, steps }: Plan, { ref }: Passage): boolean {
  return !settings.summaries.some(({ refs, at }) => at === steps.length - 1 && refs.includes(ref));
}

const subjectOf = (passages: Passage[], care: number): Subject => ({ passages, tokens: sizeOf(passages), care });

/** Settles a plan whose newest step has just arrived, and gives that step's results. */
export function newResults(plan: Plan): Subject[] {
  const care = careOf(plan);
  settle(plan);
  const passages = plan.steps
    .at(-1)!
    .results.filter(maySummarize)
    .map((result) => newPassage(plan, result, care));
  return passages.filter((passage) => isOpen(plan, passage)).map((passage) => subjectOf([passage], care));
}

/** Settles such a plan, and gives in batches the results that a fold hid, if there was one. */
export function hiddenBatches(plan: Plan): Subject[] {
  const care = careOf(plan);
  const showing = [...plan.elidable].filter(maySummarize).sort((a, b) => a.position - b.position);
  const before = showing.map((result) => ({ result, passage: oldPassage(plan, result, care) }));
  settle(plan);
  const hidden = before.flatMap(({ result: { fate }, passage }) =>
    (fate === "elided" || fate === "dropped") && isOpen(plan, passage) ? passage : [],
  );
  return batchesOf(hidden).map((passages) => subjectOf(passages, care));
}
