// A fold under pressure: the least relevant results and steps go, down to a low mark, so that the next fold is far off.
import { mayElide } from "../floor.js";
import type { Plan } from "../plan.js";
import { hostSteps } from "../summaries.js";
import { type Candidate, candidatesOf } from "./candidates.js";
import { elide } from "./elide.js";
import { rank } from "./relevance.js";
import { removableThinking, removeThinking } from "./thinking.js";

/** Past this share of the budget a fold is due. The rest is the margin for the estimate's error. */
const HIGH_MARK = 0.85;
/** A fold fills this share of the room above the floor. Lower, folds are rarer and each hides more. */
const LOW_MARK = 0.5;
/** While the view still fits, a fold must free this share of the budget, or a large floor would cause one in each step. */
const LEAST_GAIN = 0.1;
/** No fold ends above this share by choice. */
export const FOLDED_MARK = HIGH_MARK - LEAST_GAIN;
/** The share of the budget up to which a view is trusted to fit. */
export const SAFE_MARK = 0.95;

/** How full the request is of media, against the provider's limits on its bytes and its number. */
function mediaLoad({ settings: { mediaLimit }, view: { total } }: Plan): number {
  return mediaLimit ? Math.max(total.mediaBytes / mediaLimit.bytes, total.mediaCount / mediaLimit.count) : 0;
}

export function relieveMedia(plan: Plan): boolean {
  if (mediaLoad(plan) <= HIGH_MARK) return false;
  let elided = false;
  for (const result of [...plan.view.elidable]) {
    if (mediaLoad(plan) <= LOW_MARK) break;
    if (result.truth.media && mayElide(plan, result)) elided = elide(plan, result) || elided;
  }
  return elided;
}

function takeUntil(plan: Plan, candidates: readonly Candidate[], goal: number): void {
  for (const { step, result } of candidates) {
    if (plan.view.total.tokens <= goal) return;
    if (result) elide(plan, result);
    else plan.view.drop(step, "actions");
  }
}

/** The tokens that would go if every candidate were taken. */
function mostFreed({ view }: Plan, candidates: readonly Candidate[]): number {
  const dropping = new Set(candidates.flatMap(({ step, result }) => (result ? [] : step)));
  return candidates.reduce((sum, { step, result }) => {
    if (!result) return sum + step.tokens - step.messageTokens.user - step.messageTokens.system;
    return dropping.has(step) ? sum : sum + view.tokensOf(result);
  }, 0);
}

export function relieveTokens(plan: Plan): boolean {
  const { view, budget } = plan;
  const before = view.total.tokens;
  if (before <= HIGH_MARK * budget) return false;
  const candidates = candidatesOf(plan);
  const free = mostFreed(plan, candidates);
  if (Math.max(free, removableThinking(plan)) <= (before <= SAFE_MARK * budget ? LEAST_GAIN * budget : 0)) return false;

  removeThinking(plan);
  const floor = before - free;
  const ranked = rank(plan, candidates);
  const hosts = hostSteps(plan);
  const isSpared = ({ step, result }: Candidate): boolean =>
    view.ageOf(step) < plan.settings.keepSteps || (!result && hosts.has(step));
  const first = ranked.filter((candidate) => !isSpared(candidate));
  takeUntil(plan, first, Math.min(floor + LOW_MARK * (budget - floor), FOLDED_MARK * budget));
  const spared = ranked.filter(isSpared);
  const last = [...spared.filter(({ result }) => result), ...spared.filter(({ result }) => !result)];
  takeUntil(plan, last, HIGH_MARK * budget);
  return true;
}
