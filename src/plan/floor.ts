// The floor: what no fold takes. System text and the opening are safe because no fold is ever offered them.
import type { Result } from "../formats/message.js";
import type { Action } from "../harness/action.js";
import { toolNamed } from "../harness/tools.js";
import { isRefusal } from "../harness/voices.js";
import type { ViewResult, ViewStep } from "./entries.js";
import type { Plan } from "./plan.js";
import { type Settings, toolOptions } from "./settings.js";

/** Whether the caller's `pin` names this message. */
export function isProtectedMessage({ protectedMessages }: Settings, message: number): boolean {
  return protectedMessages.includes(message);
}

/** Whether a result stays whole for good. */
export function isProtected(settings: Settings, { text }: Result, action: Action, message: number): boolean {
  if (isProtectedMessage(settings, message) || settings.serverHistory || isRefusal(action, text)) return true;
  return toolOptions(settings, action.tool)?.protect ?? toolNamed(action.tool).protected;
}

export function isTaskList(settings: Settings, { tool }: Action): boolean {
  return toolOptions(settings, tool)?.protect !== false && toolNamed(tool).plans;
}

/** The newest step, and the one that holds the latest user text and the reply before it. */
function isCurrent({ view, activity }: Plan, step: ViewStep): boolean {
  return step === view.newest || step === activity.latestUserStep;
}

export function mayCut(result: ViewResult): boolean {
  return !result.protected && !result.truth.fixed && result.kind.limit !== "none";
}

export function mayElide(plan: Plan, result: ViewResult): boolean {
  return !isCurrent(plan, result.step) && result !== plan.activity.taskList;
}

export function mayDrop(plan: Plan, step: ViewStep): boolean {
  return !isCurrent(plan, step) && step !== plan.activity.taskList?.step;
}
