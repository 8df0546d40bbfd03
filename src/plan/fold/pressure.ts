// A fold under pressure: the least relevant results and steps go, down to a low mark, so that the next fold is far off.
import { mayElide } from "../floor.js";
import type { Plan } from "../plan.js";
import { hostSteps } from "../summaries.js";
import { mostAttachments } from "../view/size.js";
import { type Candidate, candidatesOf } from "./candidates.js";
import { dropOldExchanges, isChat } from "./chat.js";
import { freedBy } from "./drop.js";
import { elide } from "./elide.js";
import { instructionSteps } from "./instructions.js";
import { rank } from "./relevance.js";
import { removableThinking, removeThinking } from "./thinking.js";

/** Past this share of the budget a fold is due. The rest is the margin for the estimate's error. */
export const HIGH_MARK = 0.85;
/** A fold fills this share of the room above the floor. Lower, folds are rarer and each hides more. */
const LOW_MARK = 0.5;
/** Unless it makes the view fit, a fold must free this share of the budget, or a large floor would cause one each step. */
const LEAST_GAIN = 0.1;
/** No fold ends above this share by choice. */
export const FOLDED_MARK = HIGH_MARK - LEAST_GAIN;
/** The share of the budget up to which a view is trusted to fit. */
export const SAFE_MARK = 0.95;
/** What is only guessed to be instructions may fill this share of the budget, or the largest are elided. */
const GUESSED_SHARE = 0.25;

/** How full the request is of media, against the provider's limits on its bytes and its number. */
function mediaLoad({ settings: { mediaLimit }, view: { total } }: Plan): number {
  return mediaLimit
    ? Math.max(total.mediaBytes / mediaLimit.bytes, total.mediaCount / mostAttachments(total, mediaLimit))
    : 0;
}

export function relieveMedia(plan: Plan): boolean {
  if (mediaLoad(plan) <= HIGH_MARK) return false;
  let elided = false;
  for (const result of [...plan.view.elidableMedia]) {
    if (mediaLoad(plan) <= LOW_MARK) break;
    if (mayElide(plan, result)) elided = elide(plan, result, "too many attachments") || elided;
  }
  return elided;
}

/** The guesses that are over their share. The user's answers are short, so the longest go first. */
function excessGuesses({ view, budget }: Plan): Candidate[] {
  const guessed = [...view.elidable].filter(({ protection, step }) => protection && step !== view.newest);
  let room = GUESSED_SHARE * budget;
  return guessed
    .sort((a, b) => a.tokens - b.tokens || b.position - a.position)
    .flatMap((result) => {
      room -= result.tokens;
      return room < 0 ? { step: result.step, result } : [];
    });
}

function takeUntil(plan: Plan, candidates: readonly Candidate[], goal: number): void {
  for (const { step, result } of candidates) {
    if (plan.view.total.tokens <= goal) return;
    if (result) elide(plan, result, "window full");
    else if (!step.dropped) plan.view.drop(step, "actions");
  }
}

/** The tokens that would go if every candidate were taken. */
function mostFreed(plan: Plan, candidates: readonly Candidate[]): number {
  const dropping = new Set(candidates.flatMap(({ step, result }) => (result ? [] : step)));
  const what = isChat(plan) ? "all" : "actions";
  return candidates.reduce((sum, { step, result }) => {
    if (!result) return sum + freedBy(step, what);
    return dropping.has(step) ? sum : sum + plan.view.tokensOf(result);
  }, 0);
}

export function relieveTokens(plan: Plan): boolean {
  const { view, budget } = plan;
  const before = view.total.tokens;
  if (before <= HIGH_MARK * budget) return false;
  const guesses = excessGuesses(plan);
  const candidates = candidatesOf(plan);
  const free = mostFreed(plan, [...guesses, ...candidates]);
  const isUrgent = before > SAFE_MARK * budget && view.total.lastingTokens < budget;
  if (Math.max(free, removableThinking(plan)) <= (isUrgent ? 0 : LEAST_GAIN * budget)) return false;

  removeThinking(plan);
  const floor = before - free;
  const goal = Math.min(floor + LOW_MARK * (budget - floor), FOLDED_MARK * budget);
  const ranked = rank(plan, candidates);
  const hosts = new Set([...hostSteps(plan), ...instructionSteps(plan)]);
  const isSpared = ({ step, result }: Candidate): boolean =>
    view.ageOf(step) < plan.settings.keepSteps || (!result && hosts.has(step));
  const first = [...guesses, ...ranked.filter((candidate) => !isSpared(candidate))];
  if (isChat(plan) && !plan.settings.score) {
    const steps = first.flatMap(({ step, result }) => (result ? [] : step)).sort((a, b) => a.index - b.index);
    const results = first.filter(({ result }) => result);
    takeUntil(plan, results, goal);
    dropOldExchanges(plan, steps, goal);
  } else takeUntil(plan, first, goal);

  const spared = ranked.filter(isSpared);
  const last = [...spared.filter(({ result }) => result), ...spared.filter(({ result }) => !result)];
  takeUntil(plan, last, HIGH_MARK * budget);
  return true;
}
