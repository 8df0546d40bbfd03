// The state of a replay. Each part of it has one owner.
import type { Request } from "../formats/read.js";
import type { Action } from "../rules/action.js";
import { Activity } from "./activity.js";
import { Ledger } from "./ledger.js";
import { OpenTasks } from "./open-tasks.js";
import type { Settings } from "./settings.js";
import { States } from "./states.js";
import { countLeaves } from "./view/count.js";
import { type Counter, counterFor } from "./view/counter.js";
import type { ViewResult } from "./view/entries.js";
import { View } from "./view.js";

/** A summary that is shown at the next fold. */
export interface WaitingSummary {
  readonly text: string;
  readonly results: readonly ViewResult[];
}

export interface Plan {
  /** These two are of the call that carries the plan on. */
  settings: Settings;
  counter: Counter | undefined;
  /** In the view's tokens; infinite without a window. */
  readonly budget: number;

  readonly view: View;
  readonly activity: Activity;
  readonly openTasks: OpenTasks;
  readonly states: States;
  readonly ledger: Ledger;
  /** Calls that will get more results, by id. Kept by `arrival/pairing.ts`. */
  readonly openCalls: Map<string, Action>;
  /** Each block of instructions that stands beside a stub, with whose it is. Kept by `fold/instructions.ts`. */
  readonly instructionStubs: Map<string, ViewResult>;
  /** Kept by `summaries.ts`. */
  readonly waitingSummaries: WaitingSummary[];
  /** Kept by `replay.ts`. */
  readonly folds: number[];
  readonly warnings: Set<string>;
}

/** A plan of no steps yet, which no other call shares. */
export function newPlan(request: Request, settings: Settings): Plan {
  const { scanner, scale, overhead, countTokens } = settings;
  const unit = countTokens ? 1 : scale;
  const preamble = Math.ceil((countLeaves(scanner, request.envelope.preamble) * scale + overhead) / unit);
  const view = new View(scanner, unit, preamble, () => plan.counter);
  const plan: Plan = {
    settings,
    counter: countTokens && counterFor(request, countTokens),
    budget: Math.floor((settings.budget ?? Number.POSITIVE_INFINITY) / unit),
    view,
    activity: new Activity(view),
    openTasks: new OpenTasks(),
    states: new States(),
    ledger: new Ledger(),
    openCalls: new Map(),
    instructionStubs: new Map(),
    waitingSummaries: [],
    folds: [],
    warnings: new Set(),
  };
  return plan;
}

/** A broken history can be broken in every step; past this many, more warnings tell nothing new. */
const MAX_WARNINGS = 50;

export function warn(plan: Plan, warning: string): void {
  if (plan.warnings.size < MAX_WARNINGS) plan.warnings.add(warning);
}
