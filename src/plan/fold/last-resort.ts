// The view is too large with all folded that may be. Guesses yield, old user text goes, the newest results are cut harder.
import { fairShare } from "../../cut/share.js";
import { capToFit } from "../arrival/cap.js";
import { canShrink, isCurrent, mayDrop } from "../floor.js";
import type { Plan } from "../plan.js";
import type { ViewResult, ViewStep } from "../view/entries.js";
import { freedBy, worthDropping } from "./drop.js";
import { elide } from "./elide.js";
import { SAFE_MARK } from "./pressure.js";
import { removeThinking } from "./thinking.js";

/** Room for a marker and little else. */
const LEAST_TOKENS = 40;
/** User text is given up before the newest results get less than this share of the budget. */
export const NEWEST_SHARE = 0.05;
/** Once user text must go, enough goes to bring the view to this share of the budget. */
const USER_TEXT_MARK = 0.7;
/** A cut writes pointers to it out again, and a caller's counter has its own rate, so one round may not do. */
const ROUNDS = 4;

const tokensOf = (results: readonly ViewResult[]): number => results.reduce((sum, { tokens }) => sum + tokens, 0);

/** The size up to which a view surely fits: an estimate needs a margin, and the caller's count does not. */
export function safeTokens({ counter, budget }: Plan): number {
  return counter ? budget : Math.floor(SAFE_MARK * budget);
}

/** What the view would be with the newest results cut to `room` tokens in all. */
function tokensWithNewestAt({ view }: Plan, room: number): number {
  return view.total.tokens - Math.max(0, tokensOf(view.newest.results.filter(canShrink)) - room);
}

/** What no fold could take: the opening, what is firmly protected, and the words of the current steps. */
export function leastTokens({ view, activity }: Plan): number {
  const current = [...new Set([view.newest, activity.latestUserStep])].filter((step) => view.droppable.has(step));
  return current.reduce((sum, { messageTokens: own }) => sum + own.user + own.actions, view.total.lastingTokens);
}

/** Takes what ordinary folds spare, the least dear first, if that can make the view fit. */
export function giveUpProtection(plan: Plan): boolean {
  const { view, budget } = plan;
  const pressed = (): number => tokensWithNewestAt(plan, NEWEST_SHARE * budget);
  if (pressed() <= safeTokens(plan) || leastTokens(plan) > budget) return false;

  const results = [...view.elidable].filter(({ step }) => step !== view.newest);
  let folded = false;
  for (const result of results.sort((a, b) => view.tokensOf(b) - view.tokensOf(a))) {
    // The step that the user last answered is worth the margin, but not an overflow.
    const most = isCurrent(plan, result.step) ? budget : safeTokens(plan);
    if (pressed() > most) folded = elide(plan, result, "window full") || folded;
  }
  if (pressed() <= safeTokens(plan)) return folded;

  const old = [...view.droppedButUserText, ...view.droppable].filter((step) => !isCurrent(plan, step));
  const reach = (step: ViewStep): "actions" | "all" => (step.keepsUserText ? "actions" : "all");
  const steps = worthDropping(
    plan,
    old.sort((a, b) => a.index - b.index),
    "all",
  );
  const free = steps.reduce((sum, step) => sum + freedBy(step, reach(step)), 0);
  // If the view cannot fit even so, the user's words are not spent on it.
  if (free <= 0 || tokensWithNewestAt(plan, LEAST_TOKENS) - free > budget) return folded;

  removeThinking(plan);
  for (const step of steps)
    if (mayDrop(plan, step) && pressed() > USER_TEXT_MARK * budget) view.drop(step, reach(step));
  for (const step of steps) if (!step.dropped && pressed() > safeTokens(plan)) view.drop(step, reach(step));
  return true;
}

/** The newest results share the room that is left. They have not been sent yet, so this is no fold. */
export function squeezeNewest(plan: Plan): void {
  const { view, budget } = plan;
  const safe = safeTokens(plan);
  if (view.total.tokens <= safe) return;
  const results = view.newest.results.filter(canShrink);
  for (let round = 0; round < ROUNDS && view.total.tokens > safe; round++) {
    const rest = view.total.tokens - tokensOf(results);
    // The margin is not worth starving the newest results for.
    const room = Math.max(safe - rest, Math.min(budget - rest, NEWEST_SHARE * budget));
    const sizes = results.map(({ tokens }) => tokens);
    const share = Math.max(LEAST_TOKENS, fairShare(sizes, room));
    const over = results.filter(({ tokens }) => tokens > share);
    if (over.length === 0) return;
    for (const result of over) capToFit(plan, result, share);
  }
}
