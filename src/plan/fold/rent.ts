// A fold that pays, by rent or buy. Each request pays the cache's read price on the stale results: that is the rent.
// Eliding them means writing the cache anew: that is the price. Nobody knows how long a run will last, and buying
// once the rent has come to the price never costs more than twice the best choice in hindsight.

import { costOfFold } from "../../cache.js";
import type { Plan } from "../plan.js";
import type { ViewResult } from "../view/entries.js";
import { elideAll, freedByEliding, isOld, oldResults } from "./elide.js";
import { notWorthKeeping } from "./relevance.js";
import { wouldInterrupt } from "./thinking.js";

/**
 * A file or a tool's data is in play for this many steps after a call names it, times the preset's caution: 30 by
 * default. Lower, folds come sooner and hide more.
 */
const IN_PLAY_STEPS = 6;
/** A fold that is not free leaves a file that was edited within this many steps, whatever its odds. */
const IN_WORK_STEPS = 12;
/** A result is in play for this many steps after a later one points to it. */
const POINTED_STEPS = 10;
/** A fold waits while it would take the bill so far past this multiple of the truth's: the run may end right after. */
const MOST_COST = 1.05;
/** The fold is called off if, on a closer look, less than this share of what was paid rent for can go. */
const LEAST_FREED = 0.5;
/** With twice this many results in view, they are looked over at every second step, so time stays linear. */
const RESULTS_A_STEP = 64;

const mayBeReused = ({ activity }: Plan, result: ViewResult): boolean =>
  result.kind.staysInPlay && !activity.isSuperseded(result);

function isPointedTo({ target }: ViewResult, now: number): boolean {
  if (target?.pointers.size) for (const { step } of target.pointers) if (now - step.index < POINTED_STEPS) return true;
  return false;
}

/** This runs for each result at each step, so it is plain loops. */
function isStale(plan: Plan, result: ViewResult, now: number): boolean {
  if (mayBeReused(plan, result)) {
    const span = IN_PLAY_STEPS * plan.settings.caution;
    if (now - result.step.index < span) return false;
    for (const { touched, mentioned } of plan.activity.usesOf(result.action)) {
      if (now - Math.max(touched, mentioned) < span) return false;
    }
  }
  return !isPointedTo(result, now);
}

function staleResults(plan: Plan): ViewResult[] {
  const stale: ViewResult[] = [];
  const now = plan.view.newest.index;
  for (const result of plan.view.elidable) if (isStale(plan, result, now) && isOld(plan, result)) stale.push(result);
  return stale;
}

/**
 * What a fold takes, once the cache is to be written anew in any case. What the agent has done with a file tells whether
 * it will need it again. Of a tool's data, such as an order's number, nothing tells, so that stays while it is in play.
 */
function resultsToElide(plan: Plan, inWorkSteps: number): ViewResult[] {
  const old = oldResults(plan);
  const files = old.filter((result) => mayBeReused(plan, result) && result.action.paths.length > 0);
  const now = plan.view.newest.index;
  const isInWork = ({ action }: ViewResult): boolean =>
    plan.activity.usesOf(action).some(({ edited }) => edited >= 0 && now - edited < inWorkSteps);
  const unlikely = new Set(
    notWorthKeeping(
      plan,
      files.filter((file) => !isInWork(file)),
    ),
  );
  const goes = (result: ViewResult): boolean =>
    !mayBeReused(plan, result) || (result.action.paths.length > 0 ? unlikely.has(result) : isStale(plan, result, now));
  return old.filter(goes);
}

function stepsBetweenLooks({ view }: Plan): number {
  return Math.max(1, Math.floor(view.elidable.size / RESULTS_A_STEP));
}

/** Where the cache has expired, all is written anew in any case, and a fold is free. */
export function foldIfCold(plan: Plan): boolean {
  const { view, settings } = plan;
  const isFirstOfPauses = !settings.coldSteps.has(view.newest.index - 1);
  if (!isFirstOfPauses && view.newest.index % stepsBetweenLooks(plan) !== 0) return false;
  return !wouldInterrupt(plan) && elideAll(plan, resultsToElide(plan, settings.keepSteps), "cache expired");
}

/** So it is where a tool has joined the tools, which stand first in the cache. */
export function foldWithLoad(plan: Plan): void {
  elideAll(plan, resultsToElide(plan, plan.settings.keepSteps), "tool loaded");
}

/** Charges this request's rent, and elides the stale results if that now pays. Without a cache it always does. */
export function foldIfItPays(plan: Plan): boolean {
  const { view, ledger } = plan;
  const { cache } = plan.settings;
  const every = stepsBetweenLooks(plan);
  if (view.newest.index % every !== 0) return false;
  if (!cache) return !wouldInterrupt(plan) && elideAll(plan, oldResults(plan), "old");

  const stale = staleResults(plan);
  const freed = freedByEliding(plan, stale);
  ledger.chargeRent(cache, every * freed);
  // The oldest result is seldom far from the opening. The newest step has to be written in any case.
  const price = costOfFold(cache, view.total.tokens - freed - ledger.opening - view.newest.tokens, freed);
  if (ledger.rent < price || !ledger.affords(price, MOST_COST)) return false;
  if (wouldInterrupt(plan)) return false;
  const going = resultsToElide(plan, IN_WORK_STEPS);
  const pays = freedByEliding(plan, going) >= LEAST_FREED * freed;
  if (!pays) ledger.clearRent();
  return pays && elideAll(plan, going, "old");
}
