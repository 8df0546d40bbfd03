// A fold that pays, by rent or buy. Each request pays the cache's read price on the stale results: that is the rent.
// Eliding them means writing the cache anew: that is the price. Nobody knows how long a run will last, and buying
// once the rent has come to the price never costs more than twice the best choice in hindsight.
import { costOfFold } from "../../cache.js";
import type { Plan } from "../plan.js";
import type { ViewResult } from "../view/entries.js";
import { elideAll, freedByEliding, isOld, oldResults } from "./elide.js";
import { wouldInterrupt } from "./thinking.js";

/** A file is in play for this many steps after a call names it. Lower, folds pay sooner and hide what edits quote. */
const TOUCHED_STEPS = 20;
/** The same once it has been edited, and for a file that the agent has spoken of and has yet to edit. */
const EDITED_STEPS = 40;
const MENTIONED_STEPS = 100;
/** A result is in play for this many steps after a later one points to it. */
const POINTED_STEPS = 10;
/** A fold waits while it would take the bill so far past this multiple of the truth's: the run may end right after. */
const MOST_COST = 1.05;
/** With twice this many results in view, they are looked over at every second step, so time stays linear. */
const RESULTS_A_STEP = 64;

/** `patience` shortens each of the spans above: 0.5 halves them. This runs for each result at each step, so it is plain loops. */
function isStale({ activity }: Plan, result: ViewResult, now: number, patience: number): boolean {
  if (result.kind.staysInPlay && !activity.isSuperseded(result)) {
    if (now - result.step.index < patience * TOUCHED_STEPS) return false;
    for (const { touched, edited, mentioned } of activity.usesOf(result.action)) {
      if (now - touched < patience * (edited >= 0 ? EDITED_STEPS : TOUCHED_STEPS)) return false;
      if (edited < 0 && mentioned >= 0 && now - mentioned < patience * MENTIONED_STEPS) return false;
    }
  }
  if (!result.target?.pointers.size) return true;
  for (const { step } of result.target.pointers) if (now - step.index < patience * POINTED_STEPS) return false;
  return true;
}

function staleResults(plan: Plan, patience: number): ViewResult[] {
  const stale: ViewResult[] = [];
  const now = plan.view.newest.index;
  for (const result of plan.view.elidable) {
    if (isStale(plan, result, now, patience) && isOld(plan, result)) stale.push(result);
  }
  return stale;
}

function stepsBetweenLooks({ view }: Plan): number {
  return Math.max(1, Math.floor(view.elidable.size / RESULTS_A_STEP));
}

/** Where the cache has expired, all is written anew in any case, and a fold is free. */
export function foldIfCold(plan: Plan): boolean {
  const { view, settings } = plan;
  const isFirstOfPauses = !settings.coldSteps.has(view.newest.index - 1);
  if (!isFirstOfPauses && view.newest.index % stepsBetweenLooks(plan) !== 0) return false;
  return !wouldInterrupt(plan) && elideAll(plan, staleResults(plan, settings.coldPatience), "cache expired");
}

/** Charges this request's rent, and elides the stale results if that now pays. Without a cache it always does. */
export function foldIfItPays(plan: Plan): boolean {
  const { view, ledger } = plan;
  const { cache } = plan.settings;
  const every = stepsBetweenLooks(plan);
  if (view.newest.index % every !== 0) return false;
  if (!cache) return !wouldInterrupt(plan) && elideAll(plan, oldResults(plan), "old");

  const stale = staleResults(plan, 1);
  const freed = freedByEliding(plan, stale);
  ledger.chargeRent(cache, every * freed);
  // The oldest result is seldom far from the opening. The newest step has to be written in any case.
  const price = costOfFold(cache, view.total.tokens - freed - ledger.opening - view.newest.tokens, freed);
  if (ledger.rent < price || !ledger.affords(price, MOST_COST)) return false;
  return !wouldInterrupt(plan) && elideAll(plan, stale, "old");
}
