// The view is too large with all folded that may be. The newest results are cut harder, and old user text goes.
import { fairShare } from "../../cutting/share.js";
import { cap } from "../arrival/cap.js";
import type { ViewResult, ViewStep } from "../entries.js";
import { isProtectedMessage, mayCut, mayDrop } from "../floor.js";
import type { Plan } from "../plan.js";
import { worthDropping } from "./drop.js";
import { SAFE_MARK } from "./pressure.js";
import { removeThinking } from "./thinking.js";

/** Room for a marker and little else. */
const LEAST_TOKENS = 40;
/** User text is given up before the newest results get less than this share of the budget. */
const NEWEST_SHARE = 0.05;
/** Once user text must go, enough goes to bring the view to this share of the budget. */
const USER_TEXT_MARK = 0.7;
/** A cut writes pointers to it out again, and a caller's counter has its own rate, so one round may not do. */
const ROUNDS = 4;

const tokensOf = (results: readonly ViewResult[]): number => results.reduce((sum, { tokens }) => sum + tokens, 0);

/** What the view would be with the newest results cut to `room` tokens in all. */
function tokensWithNewestAt({ view }: Plan, room: number): number {
  return view.total.tokens - Math.max(0, tokensOf(view.newest.results.filter(mayCut)) - room);
}

export function dropUserText(plan: Plan): boolean {
  const { view, budget, settings } = plan;
  const pressed = (): number => tokensWithNewestAt(plan, NEWEST_SHARE * budget);
  if (pressed() <= budget) return false;
  const isFree = (step: ViewStep): boolean =>
    mayDrop(plan, step) &&
    !step.messages.some(({ role }, at) => role === "user" && isProtectedMessage(settings, step.start + at));
  const candidates = [...view.droppedButUserText, ...view.droppable].filter(isFree).sort((a, b) => a.index - b.index);
  const steps = worthDropping(plan, candidates, "all");
  const free = steps.reduce((sum, step) => sum + step.tokens - step.messageTokens.system, 0);
  // If the view cannot fit even so, the user's words are not spent on it.
  if (steps.length === 0 || tokensWithNewestAt(plan, LEAST_TOKENS) - free > budget) return false;

  removeThinking(plan);
  for (const step of steps) if (pressed() > USER_TEXT_MARK * budget) view.drop(step, "all");
  return true;
}

/** The newest results share the room that is left. They have not been sent yet, so this is no fold. */
export function squeezeNewest(plan: Plan): void {
  const { view, budget } = plan;
  const results = view.newest.results.filter(mayCut);
  const safe = plan.counter ? budget : Math.floor(SAFE_MARK * budget);
  for (let round = 0; round < ROUNDS && view.total.tokens > safe; round++) {
    const rest = view.total.tokens - tokensOf(results);
    // The margin is not worth starving the newest results for.
    const room = Math.max(safe - rest, Math.min(budget - rest, NEWEST_SHARE * budget));
    const sizes = results.map(({ tokens }) => tokens);
    const share = Math.max(LEAST_TOKENS, fairShare(sizes, room));
    const over = results.filter(({ tokens }) => tokens > share);
    if (over.length === 0) return;
    for (const result of over) cap(plan, result, share);
  }
}
