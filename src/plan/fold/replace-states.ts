// A state that has been shown anew is elided at once, where the cache keeps all that stands before it.
import { costOf, costOfFold, keepsPrefix } from "../../cache.js";
import { mayElide } from "../floor.js";
import type { Plan } from "../plan.js";
import { elideAll, freedByEliding } from "./elide.js";
import { wouldInterrupt } from "./thinking.js";

/** The fold must pay within this many more requests. Higher, more of them are made, and a short run pays for them. */
const PAYBACK_REQUESTS = 4;

/** Gives the tokens at the front of the view that the cache still holds, if it folded. */
export function replaceStates(plan: Plan): { readonly kept: number } | undefined {
  const { view, ledger } = plan;
  const { cache } = plan.settings;
  const obsolete = plan.states.takeReplaced().filter((result) => view.elidable.has(result) && mayElide(plan, result));
  if (obsolete.length === 0 || wouldInterrupt(plan)) return undefined;

  const { step: first } = obsolete[0]!;
  const sentSince = view.steps.slice(first.index, -1).reduce((sum, { tokens }) => sum + tokens, 0);
  const sent = view.total.tokens - view.newest.tokens;
  const kept = !cache || keepsPrefix(cache, view.ageOf(first)) ? sent - sentSince : ledger.opening;
  const freed = freedByEliding(plan, obsolete);
  const pays =
    !cache || costOfFold(cache, sent - kept - freed, freed) <= PAYBACK_REQUESTS * costOf(cache, freed, freed);
  return pays && elideAll(plan, obsolete, "replaced by a newer state") ? { kept } : undefined;
}
