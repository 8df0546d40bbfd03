// A fold rewrites history, which forfeits the cache from there on. So it needs a cause, and is done in one batch.
import { joinTools } from "../arrival/loads.js";
import type { Plan } from "../plan.js";
import { showSummaries } from "../summaries.js";
import { elideAll, oldResults } from "./elide.js";
import { giveUpProtection } from "./last-resort.js";
import { cutPasted } from "./pasted.js";
import { FOLDED_MARK, relieveMedia, relieveTokens } from "./pressure.js";
import { foldIfCold, foldIfItPays, foldWithLoad } from "./rent.js";
import { replaceStates } from "./replace-states.js";
import { removeThinking } from "./thinking.js";

export interface Fold {
  /** The tokens at the front of the view that the cache still holds. */
  readonly kept: number;
}

/** Folds if the caller asks, if it is free or pays, if a lazy tool joins the tools, or if the view is too full. */
export function fold(plan: Plan): Fold | undefined {
  const { settings, view, ledger } = plan;
  const { index } = view.newest;
  const joined = joinTools(plan);
  const cutOldText = cutPasted(plan);
  if (index === 0 || (settings.fold === "never" && !joined)) return undefined;
  if (joined) removeThinking(plan);
  if (settings.fold === "never") return { kept: 0 };
  const asked = settings.foldAt.has(index);
  if (asked) elideAll(plan, oldResults(plan), "fold asked for");
  const isAuto = settings.fold === "auto";
  const replaced = isAuto ? replaceStates(plan) : undefined;
  if (isAuto && joined) foldWithLoad(plan);
  const paid = isAuto && !asked && !joined && (settings.coldSteps.has(index) ? foldIfCold(plan) : foldIfItPays(plan));
  const forced = [joined, cutOldText, relieveMedia(plan), relieveTokens(plan), giveUpProtection(plan)].includes(true);
  if (!asked && !paid && !forced && !replaced) return undefined;

  const hadThinking = removeThinking(plan);
  if (!asked && !paid && !forced && !hadThinking) return replaced;
  showSummaries(plan, FOLDED_MARK * plan.budget);
  ledger.clearRent();
  return { kept: joined ? 0 : ledger.opening };
}
