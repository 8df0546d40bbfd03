// Drop: whole steps go, and each run of them leaves one notice with their refs.
import type { ViewStep } from "../entries.js";
import { isEmptied, joinRuns, runOf } from "../notices.js";
import type { Plan } from "../plan.js";

/**
 * Leaves out the stretches of steps that, all together, are smaller than the notice that would replace them.
 * Whatever part of the rest a fold drops, it ends at its target or with the view smaller than it was.
 */
export function worthDropping(plan: Plan, steps: readonly ViewStep[], what: "actions" | "all"): ViewStep[] {
  const { view, settings } = plan;
  const stays = ({ messageTokens }: ViewStep): number =>
    messageTokens.system + (what === "all" ? 0 : messageTokens.user);
  const stretches: ViewStep[][] = [];
  for (const step of steps) {
    const last = stretches.at(-1)?.at(-1);
    if (last?.index === step.index - 1 && stays(last) === 0) stretches.at(-1)!.push(step);
    else stretches.push([step]);
  }
  return stretches.flatMap((stretch) => {
    const freed = stretch.reduce((sum, step) => sum + step.tokens - stays(step), 0);
    const run = stretch.map((step) => runOf(settings.scanner, step)).reduce(joinRuns);
    const hasNotice = stretch.some(({ dropped }) => dropped) || isEmptied(view.steps[run.first - 1]!);
    return freed > (hasNotice ? 0 : view.tokensOfNotice(run)) ? stretch : [];
  });
}
