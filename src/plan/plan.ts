// The state of a replay. Each part of it has one owner.
import type { Declared } from "../formats/declared.js";
import { toolFraming } from "../formats/models.js";
import type { Request } from "../formats/read.js";
import { catalogueOf } from "../recall/catalogue.js";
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

  /** Of the preamble, what is not tools; and the model's tokens around each tool. */
  readonly systemTokens: number;
  readonly toolFraming: number;

  readonly view: View;
  readonly activity: Activity;
  readonly openTasks: OpenTasks;
  readonly states: States;
  readonly ledger: Ledger;
  /** Calls that will get more results, by id. Kept by `arrival/pairing.ts`. */
  readonly openCalls: Map<string, Action>;
  /** Each block of instructions that stands beside a stub, with whose it is. Kept by `fold/instructions.ts`. */
  readonly instructionStubs: Map<string, ViewResult>;
  /**
   * The lazy tools that are loaded, each with the id of the call whose result loaded it in the provider's own way, or
   * with nothing if it has joined the request's tools. These three are kept by `arrival/loads.ts`.
   */
  readonly loaded: Map<string, string | undefined>;
  joined: number;
  /** What the recall tool's description says of the lazy tools. */
  catalogue: string;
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
  const { envelope, provider } = request;
  const system =
    countLeaves(scanner, envelope.preamble.slice(0, envelope.toolsFrom)) * scale +
    overhead -
    toolFraming(provider, envelope.toolCount);
  const view = new View(scanner, unit, preamble, () => plan.counter);
  const plan: Plan = {
    settings,
    counter: countTokens && counterFor(request, countTokens),
    budget: Math.floor((settings.budget ?? Number.POSITIVE_INFINITY) / unit),
    systemTokens: Math.min(preamble, Math.ceil(system / unit)),
    toolFraming: toolFraming(provider, 2) - toolFraming(provider, 1),
    view,
    activity: new Activity(view),
    openTasks: new OpenTasks(),
    states: new States(),
    ledger: new Ledger(),
    openCalls: new Map(),
    instructionStubs: new Map(),
    loaded: new Map(),
    joined: 0,
    catalogue: "",
    waitingSummaries: [],
    folds: [],
    warnings: new Set(),
  };
  if (settings.lazy) {
    for (const tool of settings.lazy.tools.values()) view.addToTools(-tokensOfTool(plan, tool));
    relist(plan);
  }
  return plan;
}

/** Rounded down, so that the preamble less its lazy tools is never too small. */
export function tokensOfTool({ settings: { scanner, scale }, view, toolFraming }: Plan, { leaves }: Declared): number {
  return Math.floor((countLeaves(scanner, leaves()) * scale + toolFraming) / view.unit);
}

/** Lists the lazy tools that have not joined the request's tools. */
export function relist(plan: Plan): void {
  const {
    settings: { lazy, scanner, scale },
    view,
    loaded,
    catalogue,
  } = plan;
  const tokensOf = (text: string): number => Math.ceil((scanner.tokens(text) * scale) / view.unit);
  plan.catalogue = catalogueOf([...lazy!.tools.values()].filter(({ name }) => !loaded.has(name) || loaded.get(name)));
  view.addToTools(tokensOf(plan.catalogue) - tokensOf(catalogue));
}

/** A broken history can be broken in every step; past this many, more warnings tell nothing new. */
const MAX_WARNINGS = 50;

export function warn(plan: Plan, warning: string): void {
  if (plan.warnings.size < MAX_WARNINGS) plan.warnings.add(warning);
}
