// A fold rewrites history, which forfeits the cache. So it happens rarely, for one of three causes, and in one batch.
import type { Plan } from "../plan.js";
import { showSummaries } from "../summaries.js";
import { elideAll, oldResults } from "./elide.js";
import { dropUserText } from "./last-resort.js";
import { FOLDED_MARK, relieveMedia, relieveTokens } from "./pressure.js";
import { foldIfItPays } from "./rent.js";
import { removeThinking } from "./thinking.js";

/** Folds if the caller asks, if it pays, or if the view is too full, and says whether it did. */
export function fold(plan: Plan): boolean {
  const { settings, view } = plan;
  const asked = settings.foldAt.includes(view.newest.index);
  if (asked) elideAll(plan, oldResults(plan));
  const paid = !asked && settings.fold === "auto" && foldIfItPays(plan);
  const forced = [relieveMedia(plan), relieveTokens(plan), dropUserText(plan)].includes(true);
  if (!asked && !paid && !forced) return false;
  removeThinking(plan);
  showSummaries(plan, FOLDED_MARK * plan.budget);
  return true;
}
