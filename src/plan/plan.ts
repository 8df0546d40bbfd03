// The state of a replay: every step so far, and what has become of it.
import type { Preview } from "../cutting/preview.js";
import type { Replacement } from "../formats/format.js";
import type { Result, Step } from "../formats/message.js";
import type { Decision } from "../formats/write.js";
import type { Action } from "../harness/action.js";
import { hashText, resultRef } from "../refs.js";
import type { Reading } from "./kind.js";
import { LineIndex } from "./line-index.js";
import type { Settings } from "./settings.js";

export type Fate = "whole" | "capped" | "elided" | "dropped" | "summarized";

/** Text in the view that a pointer may point to. */
export interface Source {
  readonly text: string;
  readonly fingerprints: Int32Array;
  /** How a pointer names it. */
  readonly label: () => string;
  readonly step: PlannedStep;
  readonly pointers: PlannedResult[];
  gone: boolean;
}

export interface PlannedResult extends Result, Reading {
  /** 1 for the first result of the history. */
  readonly position: number;
  readonly step: PlannedStep;
  readonly action: Action;
  /** The files that its call names. */
  readonly uses: readonly FileUse[];
  /** The estimate for its whole text. */
  readonly wholeTokens: number;
  /** Part of the floor. */
  protected: boolean;
  fate: Fate;
  form: Replacement | undefined;
  /** The estimate for its text in the view. */
  tokens: number;
  /** How it was cut on arrival, before any pointer. */
  preview: Preview | undefined;
  /** Its own text as a source, and the sources that its pointers point to. */
  source: Source | undefined;
  targets: readonly Source[];
  /** A later step read or ran the same thing. */
  superseded: boolean;
  /** It answers a request for something that was cut. */
  askedAgain: boolean;
  /** A summary has stood for it, in its own place or in another result's. */
  inSummary: boolean;
  ref: string | undefined;
  names: ReadonlyMap<number, number> | undefined;
}

/** Dropped steps that follow each other, and share a notice. */
export interface Run {
  readonly first: number;
  readonly last: number;
  readonly hash: number;
  /** The latest of the files that they edited. */
  readonly edited: readonly string[];
  readonly tokens: number;
}

/** The estimate for each part of a step's messages, results aside. */
export interface Weights {
  system: number;
  user: number;
  actions: number;
  thinking: number;
}

export interface PlannedStep extends Decision, Step {
  readonly index: number;
  readonly actions: Action[];
  readonly results: PlannedResult[];
  readonly weights: Weights;
  /** Its call arguments, as sources. */
  readonly sources: Source[];
  /** How many of the steps up to this one end with the user speaking. */
  readonly userTurns: number;
  /** How many of the steps up to this one edit something. */
  editsSoFar: number;
  /** Never dropped; its results may still be elided. */
  anchored: boolean;
  dropped: Decision["dropped"];
  notice: string | undefined;
  thinkingRemoved: boolean;
  /** What it adds to the view, its notice aside. */
  tokens: number;
  mediaBytes: number;
  mediaCount: number;
  /** Set on the first and the last step of a run. */
  run: Run | undefined;
  hash: number | undefined;
  names: ReadonlyMap<number, number> | undefined;
}

/** What the agent has done to a file. */
export interface FileUse {
  /** The last step that named it. */
  touched: number;
  touches: number;
  /** The last step whose words or plan named it, and the last that edited it. */
  mentioned: number;
  lastEdit: number;
  edited: boolean;
  /** Its reads since it was last read whole. */
  reads: PlannedResult[];
}

/** A summary that is shown at the next fold. */
export interface WaitingSummary {
  readonly text: string;
  readonly results: readonly PlannedResult[];
}

/** The caller's exact count, in place of the estimate. */
export interface Counter {
  step(step: PlannedStep): number;
  notice(text: string, step: PlannedStep): number;
}

export interface Plan {
  settings: Settings;
  counter: Counter | undefined;
  /** The plan counts in estimated tokens, or in the counter's; times this, they are the model's. */
  readonly unit: number;
  /** The budget, in the plan's tokens; infinite without a window. */
  readonly budget: number;

  readonly steps: PlannedStep[];
  readonly results: PlannedResult[];
  tokensBefore: number;
  /** The tokens of the preamble and the opening, which no fold rewrites. */
  opening: number;
  tokens: number;
  mediaBytes: number;
  mediaCount: number;
  readonly folds: number[];
  readonly warnings: Set<string>;

  /** What a fold may still take: steps, results worth a stub, and dropped steps whose user text is left. */
  readonly standing: Set<PlannedStep>;
  readonly elidable: Set<PlannedResult>;
  readonly outliving: Set<PlannedStep>;
  /** The steps whose signed thinking is in the view. */
  thinkers: PlannedStep[];
  hasThought: boolean;
  /** The cache reads spent on stale results since the last fold. */
  rent: number;
  /** What the requests so far cost with the cache, as they were and as views. */
  readonly bill: { truth: number; view: number; truthTokens: number; viewTokens: number };

  /** The steps of the floor that move on as the history grows. */
  latestUserStep: number;
  latestPlan: PlannedResult | undefined;

  readonly files: Map<string, FileUse>;
  lastEdit: number;
  /** The last result for each action key, and for each ref that was given out. */
  readonly lastAsked: Map<string, PlannedResult>;
  readonly byRef: Map<string, PlannedResult>;
  /** How often each tool's results were cut and then asked for again. */
  readonly rereads: Map<string, number>;
  /** How often the agent has asked again for what a summary stood for. */
  summaryRereads: number;
  readonly waitingSummaries: WaitingSummary[];
  /** Calls that will get more results, by id. */
  readonly running: Map<string, Action>;
  /** Sampled line fingerprints of the view, each with the latest place where it stands. */
  readonly shownLines: LineIndex<Source>;
}

export function emptyPlan(settings: Settings, preambleTokens: number): Plan {
  const held = settings.serverHistory;
  const unit = settings.countTokens ? 1 : settings.scale;
  const tokens = Math.ceil((preambleTokens * settings.scale + settings.overhead) / unit);
  return {
    settings,
    counter: undefined,
    unit,
    budget: Math.floor((settings.budget ?? Number.POSITIVE_INFINITY) / unit),
    steps: [],
    results: [],
    tokensBefore: tokens,
    opening: tokens,
    tokens,
    mediaBytes: 0,
    mediaCount: 0,
    folds: [],
    warnings: new Set(held ? [`the server holds this history (${held}), so the request passes through as it is`] : []),
    standing: new Set(),
    elidable: new Set(),
    outliving: new Set(),
    thinkers: [],
    hasThought: false,
    rent: 0,
    bill: { truth: 0, view: 0, truthTokens: 0, viewTokens: 0 },
    latestUserStep: 0,
    latestPlan: undefined,
    files: new Map(),
    lastEdit: 0,
    lastAsked: new Map(),
    byRef: new Map(),
    rereads: new Map(),
    summaryRereads: 0,
    waitingSummaries: [],
    running: new Map(),
    shownLines: new LineIndex(),
  };
}

/** How many steps have followed this one. */
export function ageOf(plan: Plan, step: PlannedStep): number {
  return plan.steps.length - 1 - step.index;
}

/** Hashing reads the whole text, so a result gets its ref only when something of it is cut. */
export function refOf(plan: Plan, result: PlannedResult): string {
  if (result.ref === undefined) {
    result.ref = resultRef(result.position, hashText(plan.settings.scanner, result.text));
    plan.byRef.set(result.ref, result);
  }
  return result.ref;
}

/** A broken history can be broken in every step; past this many, more warnings tell nothing new. */
const MAX_WARNINGS = 50;

export function warn(plan: Plan, warning: string): void {
  if (plan.warnings.size < MAX_WARNINGS) plan.warnings.add(warning);
}
