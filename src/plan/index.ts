// The planner as the rest of pinfold sees it. To read it, begin at replay.ts.
import type { Request } from "../formats/read.js";
import { keepPlan, takePlan } from "./memo.js";
import { newPlan, type Plan } from "./plan.js";
import { visit } from "./replay.js";
import type { Settings } from "./settings.js";
import { counterFor } from "./view/counter.js";

export { previewOf } from "./arrival/cap.js";
export { RECALL_PENDING } from "./arrival/in-flight.js";
export { candidatesOf } from "./fold/candidates.js";
export { failureOf } from "./fold/elide.js";
export { FEATURES, featuresOf } from "./fold/features.js";
export { keyNames } from "./identifiers.js";
export { isRecallTool, lazyToolsOf } from "./lazy.js";
export { rememberUpTo } from "./memo.js";
export { type Obstacle, obstaclesOf } from "./obstacles.js";
export { crowdingOf, type Parts, partsOf } from "./parts.js";
export type { Plan } from "./plan.js";
export { settle } from "./replay.js";
export { readSettings, type Settings } from "./settings.js";
export { maySummarize } from "./summaries.js";
export { countMedia, countMessages } from "./view/count.js";
export type { Fate, ViewResult, ViewStep } from "./view/entries.js";
export { refOfStep } from "./view/notices.js";
export { REASONS, type Reason } from "./view/reasons.js";
export { mostAttachments } from "./view/size.js";
export { planOfOriginal, planOnArrival } from "./what-if.js";
export { writeView } from "./write.js";

/** The plan for a request. It is good until the next call, which may carry it further. */
export function planRequest(request: Request, settings: Settings): Plan {
  const plan = takePlan(request, settings) ?? newPlan(request, settings);
  plan.settings = settings;
  plan.counter = settings.countTokens && counterFor(request, settings.countTokens);
  for (let index = plan.view.steps.length; index < request.steps.length; index++) visit(plan, request.steps[index]!);
  plan.counter = undefined;
  keepPlan(plan, request);
  return plan;
}

/** The plan after each step in turn, for a replay of every request at the price of the last. It is one object, growing. */
export function* planEachStep(request: Request, settings: Settings): Generator<Plan, void> {
  const plan = newPlan(request, settings);
  for (const step of request.steps) {
    visit(plan, step);
    yield plan;
  }
}
