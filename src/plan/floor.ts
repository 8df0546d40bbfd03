// The floor: what no fold takes. System text and the opening are safe because no fold is ever offered them.
// What the caller protects is firm. What pinfold only guesses to matter has a ceiling, and yields before the view overflows.
import type { Action } from "../rules/action.js";
import { seemsToInstruct } from "../rules/voices.js";
import type { Plan } from "./plan.js";
import { type Settings, toolOptions } from "./settings.js";
import type { NewResult, ViewResult, ViewStep } from "./view/entries.js";

/** No answer, skill or memory is longer than this. Higher, a wrong guess keeps more output uncut. */
const GUESS_CEILING = 12_000;

/** Whether the caller, or the provider's hold on the history, keeps a tool's result in this message as it is. */
export function isFirm(settings: Settings, { tool }: Action, message: number): boolean {
  return Boolean(
    toolOptions(settings, tool)?.protect || settings.protectedMessages.has(message) || settings.serverHistory,
  );
}

export function protectionOf(
  settings: Settings,
  { truth, action, kind, wholeTokens }: Omit<NewResult, "protection">,
  message: number,
): NewResult["protection"] {
  if (isFirm(settings, action, message)) return "firm";
  const told = toolOptions(settings, action.tool)?.protect;
  const isLongLog = kind.limit === "cap" && wholeTokens > settings.capTokens;
  if (told === false || isLongLog || wholeTokens > GUESS_CEILING) return undefined;
  return truth.unasked || seemsToInstruct(action, truth.text) ? "guessed" : undefined;
}

export function mayHoldTasks(settings: Settings, { tool }: Action): boolean {
  return toolOptions(settings, tool)?.protect !== false;
}

/** The newest step, and the one that holds the latest user text and the reply before it. */
export function isCurrent({ view, activity }: Plan, step: ViewStep): boolean {
  return step === view.newest || step === activity.latestUserStep;
}

/** Whether a result has a shorter form that the caller allows, if it comes to the worst. */
export function canShrink({ protection, truth, kind }: ViewResult): boolean {
  return protection !== "firm" && !truth.uncuttable && kind.limit !== "none";
}

export function mayCut(result: ViewResult): boolean {
  return canShrink(result) && !result.protection;
}

export function isGuessedToMatter({ openTasks }: Plan, result: ViewResult): boolean {
  return (result.protection === "guessed" && result.fate !== "elided") || openTasks.holds(result);
}

export function mayElide(plan: Plan, result: ViewResult): boolean {
  return !isCurrent(plan, result.step) && !isGuessedToMatter(plan, result) && !plan.states.isPresent(result);
}

export function mayDrop(plan: Plan, step: ViewStep): boolean {
  return !isCurrent(plan, step) && step.results.every((result) => mayElide(plan, result));
}
