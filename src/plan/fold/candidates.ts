import { mayDrop, mayElide } from "../floor.js";
import type { Plan } from "../plan.js";
import type { ViewResult, ViewStep } from "../view/entries.js";
import { worthDropping } from "./drop.js";

/** What a fold may take: a result to elide, or else its step to drop. */
export interface Candidate {
  readonly step: ViewStep;
  readonly result: ViewResult | undefined;
}

/** About what a result is, once it is a stub or too short for one. */
const SMALL_RESULT = 30;

export function candidatesOf(plan: Plan): Candidate[] {
  const results = [...plan.view.elidable].filter((result) => mayElide(plan, result));
  const steps = [...plan.view.droppable].filter((step) => mayDrop(plan, step));
  return [
    ...results.map((result) => ({ step: result.step, result })),
    ...worthDropping(plan, steps, "actions").map((step) => ({ step, result: undefined })),
  ];
}

/** What taking a candidate frees. A step counts as if its results were stubs already. */
export function tokensFreed({ view }: Plan, { step, result }: Candidate): number {
  if (result) return view.tokensOf(result);
  const { actions, thinking } = step.messageTokens;
  return actions + (step.thinkingRemoved ? 0 : thinking) + SMALL_RESULT * step.results.length;
}
