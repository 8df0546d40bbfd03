// The floor: what no fold takes. System text and the opening are safe because no fold is ever offered them.
import type { Message, Step } from "../formats/message.js";
import { toolNamed } from "../harness/tools.js";
import type { ToolOptions } from "../options.js";
import type { Answer } from "./pairing.js";
import { ageOf, type Plan, type PlannedResult, type PlannedStep } from "./plan.js";

/** How harnesses say that the user refused a call; the user's reason usually follows. */
const REFUSAL =
  /\b(?:user|human)(?: has| explicitly)? (?:doesn't want to|does not want to|rejected|denied|declined|refused|cancell?ed)|\b(?:rejected|denied|declined) by (?:the )?user/i;
const REFUSAL_WITHIN = 200;

export function toolOptions(plan: Plan, tool: string): ToolOptions | undefined {
  return Object.hasOwn(plan.settings.tools, tool) ? plan.settings.tools[tool] : undefined;
}

export function isPinned(plan: Plan, message: number): boolean {
  return plan.settings.pinned.includes(message);
}

/** Whether a result stays whole for good. */
export function isProtected(plan: Plan, { result, action, message }: Answer): boolean {
  if (isPinned(plan, message) || plan.settings.serverHistory) return true;
  if (action.verb !== "read" && action.verb !== "search" && REFUSAL.test(result.text.slice(0, REFUSAL_WITHIN)))
    return true;
  return toolOptions(plan, action.tool)?.protect ?? toolNamed(action.tool).protected;
}

export function isPlan(plan: Plan, { action: { tool } }: PlannedResult): boolean {
  return toolOptions(plan, tool)?.protect !== false && toolNamed(tool).plans;
}

/** A harness's reminder has the user's role, but it does not replace what the user last asked. */
function isUserSpeaking({ role, words, media }: Message): boolean {
  return role === "user" && (media !== undefined || words.some((text) => !text.startsWith("<system-reminder>")));
}

export function hasUserText({ messages }: Step): boolean {
  return messages.some(isUserSpeaking);
}

/** The newest step, and the one that holds the latest user text and the reply before it. */
function isCurrent(plan: Plan, step: PlannedStep): boolean {
  return ageOf(plan, step) === 0 || step.index === plan.latestUserStep;
}

export function mayCut(result: PlannedResult): boolean {
  return !result.protected && !result.fixed && result.kind !== "media";
}

export function mayElide(plan: Plan, result: PlannedResult): boolean {
  return !isCurrent(plan, result.step) && result !== plan.latestPlan;
}

export function mayDrop(plan: Plan, step: PlannedStep): boolean {
  return !isCurrent(plan, step) && step !== plan.latestPlan?.step;
}
