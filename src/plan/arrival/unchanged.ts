// Some clients answer a second read of a file with "unchanged, see your earlier read". They do not know that the view
// may have lost that read, so the answer then says how to get it.

import { saysUnchanged } from "../../rules/readers.js";
import { marker } from "../../text/markers.js";
import { hidesSome } from "../asking-again.js";
import { canShrink } from "../floor.js";
import type { Plan } from "../plan.js";
import type { ViewResult } from "../view/entries.js";

/** Says whether the result is such an answer. It is then no read of its own, and makes no earlier one obsolete. */
export function referToEarlierRead({ view, activity }: Plan, result: ViewResult): boolean {
  const isAsGiven = result.fate === "whole";
  const earlier = isAsGiven && saysUnchanged(result.action, result.truth.text) && activity.earlierRead(result.action);
  if (!earlier || earlier.truth.text.length <= result.truth.text.length) return false;
  const remark = marker("if that earlier read is not shown in full, recall it", view.refOf(earlier));
  if (canShrink(result)) view.refer(result, earlier, remark, !hidesSome(earlier));
  return true;
}
