// A fold that pays, by rent or buy. Each request pays the cache's read price on the stale results: that is the rent.
// Eliding them means writing the cache anew: that is the price. Nobody knows how long a run will last, and buying
// once the rent has come to the price never costs more than twice the best choice in hindsight.
import { costOfFold } from "../../cache.js";
import type { ViewResult } from "../entries.js";
import type { Plan } from "../plan.js";
import { elideAll, oldResults, STUB_TOKENS } from "./elide.js";
import { wouldInterrupt } from "./thinking.js";

/** A file is in play for this many steps after a call names it. Lower, folds pay sooner and hide what edits quote. */
const TOUCHED_STEPS = 20;
/** The same once it has been edited, and for a file that the agent has spoken of and has yet to edit. */
const EDITED_STEPS = 40;
const MENTIONED_STEPS = 100;
/** A result is in play for this many steps after a later one points to it. */
const POINTED_STEPS = 10;
/** A fold waits while it would take the bill so far past this multiple of the truth's: the run may end right after. */
const MOST_COST = 1.07;

function isInPlay({ view, activity }: Plan, result: ViewResult): boolean {
  for (const { step } of result.target?.pointers ?? []) if (view.ageOf(step) < POINTED_STEPS) return true;
  if (!result.kind.staysInPlay || activity.isSuperseded(result)) return false;
  if (view.ageOf(result.step) < TOUCHED_STEPS) return true;
  const now = view.newest.index;
  return activity
    .usesOf(result.action)
    .some(({ touched, edited, mentioned }) =>
      edited >= 0
        ? now - touched < EDITED_STEPS
        : now - touched < TOUCHED_STEPS || (mentioned >= 0 && now - mentioned < MENTIONED_STEPS),
    );
}

/** Charges this request's rent, and elides the stale results if that now pays. Without a cache it always does. */
export function foldIfItPays(plan: Plan): boolean {
  const { view, ledger } = plan;
  const { cache } = plan.settings;
  const stale = oldResults(plan).filter((result) => !cache || !isInPlay(plan, result));
  if (cache) {
    const freed = stale.reduce((sum, result) => sum + Math.max(0, view.tokensOf(result) - STUB_TOKENS), 0);
    ledger.chargeRent(cache, freed);
    // Providers keep entries only where a request ended, so all but the opening is written again. The newest step
    // has to be written in any case.
    const price = costOfFold(cache, view.total.tokens - freed - ledger.opening - view.newest.tokens, freed);
    if (ledger.rent < price || !ledger.affords(price, MOST_COST)) return false;
  }
  return !wouldInterrupt(plan) && elideAll(plan, stale);
}
