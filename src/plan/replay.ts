// The planner. It visits each point at which a request was made and decides there from the past alone, so a longer
// history repeats the decisions of a shorter one: that is what keeps the views of a stateless function cache-stable.

import type { Step } from "../formats/message.js";
import { arrive } from "./arrival/index.js";
import { hidesSome } from "./asking-again.js";
import { fold } from "./fold/index.js";
import { squeezeNewest } from "./fold/last-resort.js";
import { type Plan, warn } from "./plan.js";
import { receiveSummaries } from "./summaries.js";

const NO_RECALL_WARNING =
  "this request declares tools but not pinfold_recall, so the model cannot get back what is hidden: add recallTool(format)";

/** Brings the view, with the step that has just arrived, to the form in which it is sent. */
export function settle(plan: Plan): void {
  const { view, ledger, settings } = plan;
  const { index } = view.newest;
  receiveSummaries(plan);
  if (settings.coldSteps.has(index)) ledger.expire();
  const folded = index === settings.pausedStep ? undefined : fold(plan);
  if (folded) plan.folds.push(index);
  squeezeNewest(plan);
  if (settings.lacksRecall && (folded || view.newest.results.some(hidesSome))) warn(plan, NO_RECALL_WARNING);
  ledger.enter(view, settings.cache, folded?.kept);
}

export function visit(plan: Plan, step: Step): void {
  arrive(plan, step);
  settle(plan);
}
