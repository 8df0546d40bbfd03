// The plans that summaries are chosen from and judged against. Each is a replay of its own, since a plan only moves on.
import type { Request } from "../formats/read.js";
import { arrive } from "./arrival/index.js";
import { squeezeNewest } from "./fold/last-resort.js";
import { newPlan, type Plan } from "./plan.js";
import { settle, visit } from "./replay.js";
import type { Settings } from "./settings.js";

/** The newest step has arrived, and no fold has answered it yet. */
export function planOnArrival(request: Request, settings: Settings): Plan {
  const plan = newPlan(request, settings);
  for (const step of request.steps.slice(0, -1)) visit(plan, step);
  arrive(plan, request.steps.at(-1)!);
  return plan;
}

/** The view with the results at these positions as they were: a new one whole, old ones unfolded, as far as that fits. */
export function planOfOriginal(request: Request, settings: Settings, positions: readonly number[]): Plan {
  const plan = planOnArrival(request, settings);
  const result = plan.view.results[positions[0]! - 1]!;
  if (result.step !== plan.view.newest) squeezeNewest(plan);
  else {
    plan.view.restore(result, true);
    settle(plan);
  }
  return plan;
}
