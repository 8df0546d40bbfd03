// The view is too large with all folded that may be. The newest results are cut harder, and old user text goes.
import { fairShare } from "../cutting/share.js";
import { cap } from "./arrival.js";
import { drop, worthDropping } from "./drop.js";
import { isPinned, mayCut, mayDrop } from "./floor.js";
import type { Plan, PlannedStep } from "./plan.js";
import { forget } from "./pointers.js";
import { SAFE_MARK } from "./pressure.js";
import { removeThinking } from "./thinking.js";

/** Room for a marker and little else. */
const LEAST_TOKENS = 40;
/** User text is given up before the newest results get less than this share of the budget. */
const NEWEST_SHARE = 0.05;
/** Once user text must go, enough goes to bring the view to this share of the budget. */
const USER_TEXT_MARK = 0.7;

/** What the view would be with the newest results cut to `room` tokens in all. */
function tokensWithNewestAt(plan: Plan, room: number): number {
  const newest = plan.steps.at(-1)!.results.filter(mayCut);
  const size = newest.reduce((sum, { tokens }) => sum + tokens, 0);
  return plan.tokens - Math.max(0, size - room);
}

export function dropUserText(plan: Plan): boolean {
  const pressed = (): number => tokensWithNewestAt(plan, NEWEST_SHARE * plan.budget);
  if (pressed() <= plan.budget) return false;
  const isFree = (step: PlannedStep): boolean =>
    mayDrop(plan, step) && !step.messages.some(({ role }, at) => role === "user" && isPinned(plan, step.start + at));
  const candidates = [...plan.outliving, ...plan.standing].filter(isFree).sort((a, b) => a.index - b.index);
  const steps = worthDropping(plan, candidates, "all");
  const free = steps.reduce((sum, step) => sum + step.tokens - step.weights.system, 0);
  // If the view cannot fit even so, the user's words are not spent on it.
  if (steps.length === 0 || tokensWithNewestAt(plan, LEAST_TOKENS) - free > plan.budget) return false;

  removeThinking(plan);
  for (const step of steps) if (pressed() > USER_TEXT_MARK * plan.budget) drop(plan, step, "all");
  return true;
}

/** The newest results share the room that is left. They have not been sent yet, so this is no fold. */
export function squeezeNewest(plan: Plan): void {
  const results = plan.steps.at(-1)!.results.filter(mayCut);
  const safe = plan.counter ? plan.budget : Math.floor(SAFE_MARK * plan.budget);
  // A cut writes pointers to it out again, and a caller's counter has its own rate, so one round may not do.
  for (let round = 0; round < 4 && plan.tokens > safe; round++) {
    const size = results.reduce((sum, { tokens }) => sum + tokens, 0);
    const rest = plan.tokens - size;
    // The margin is not worth starving the newest results for.
    const room = Math.max(safe - rest, Math.min(plan.budget - rest, NEWEST_SHARE * plan.budget));
    const share = Math.max(
      LEAST_TOKENS,
      fairShare(
        results.map(({ tokens }) => tokens),
        room,
      ),
    );
    const over = results.filter(({ tokens }) => tokens > share);
    if (over.length === 0) return;
    for (const result of over) {
      if (!cap(plan, result, share)) continue;
      result.targets = [];
      forget(plan, result.source);
    }
  }
}
