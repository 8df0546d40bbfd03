// Drop: whole steps go, and each run of them leaves one notice with their refs.

import type { Plan } from "../plan.js";
import type { ViewStep } from "../view/entries.js";
import { joinRuns, runOf } from "../view/notices.js";

/** The tokens that dropping a step frees. */
export function freedBy({ tokens, messageTokens }: ViewStep, what: "actions" | "all"): number {
  return tokens - messageTokens.system - (what === "all" ? 0 : messageTokens.user);
}

/**
 * Leaves out the stretches of steps that, all together, are smaller than the notice that would replace them.
 * Whatever part of the rest a fold drops, it ends at its goal or with the view smaller than it was.
 */
export function worthDropping(plan: Plan, steps: readonly ViewStep[], what: "actions" | "all"): ViewStep[] {
  const { view, settings } = plan;
  const stretches: ViewStep[][] = [];
  for (const step of steps) {
    if (stretches.at(-1)?.at(-1)?.index === step.index - 1) stretches.at(-1)!.push(step);
    else stretches.push([step]);
  }
  return stretches.flatMap((stretch) => {
    const freed = stretch.reduce((sum, step) => sum + freedBy(step, what), 0);
    if (stretch.some(({ dropped }) => dropped) || view.steps[stretch[0]!.index - 1]!.dropped) {
      return freed > 0 ? stretch : [];
    }
    const run = stretch.map((step) => runOf(settings.scanner, step)).reduce(joinRuns);
    return freed > view.notices.tokensOf(run) ? stretch : [];
  });
}
