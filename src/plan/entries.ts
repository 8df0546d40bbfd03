// A step and a result as the view holds them. Only `View` changes them.
import type { Preview } from "../cutting/preview.js";
import type { Replacement } from "../formats/format.js";
import type { Result, Step } from "../formats/message.js";
import type { Decision } from "../formats/write.js";
import type { Action } from "../harness/action.js";
import type { Kind, ResultKind } from "../kinds/index.js";
import type { MessageTokens } from "./count.js";

export type Fate = "whole" | "capped" | "elided" | "dropped" | "summarized";

/** What is known of a result before the view takes it in. */
export interface NewResult {
  readonly truth: Result;
  readonly action: Action;
  readonly kind: ResultKind<Kind>;
  /** The estimate for its whole text. */
  readonly wholeTokens: number;
  /** Part of the floor. */
  readonly protected: boolean;
}

/** How a result stands in the view. */
export interface Appearance {
  readonly fate: Fate;
  /** Absent while it is whole, and once it is dropped. */
  readonly form: Replacement | undefined;
  /** The estimate for its text. */
  readonly tokens: number;
}

export interface ViewResult extends NewResult, Appearance {
  /** 1 for the first result of the history. */
  readonly position: number;
  readonly step: ViewStep;
  /** Absent until something of it is cut. */
  readonly ref: string | undefined;
  /** What was left of it on arrival, before any pointer. */
  readonly preview: Preview | undefined;
  /** Its own text, for pointers to point to. */
  readonly target: Target | undefined;
  /** What its own pointers point to. */
  readonly pointsTo: readonly Target[];
}

export interface ViewStep extends Decision, Step {
  readonly index: number;
  readonly actions: readonly Action[];
  readonly results: readonly ViewResult[];
  readonly messageTokens: MessageTokens;
  /** What it adds to the view, its notice aside. */
  readonly tokens: number;
  readonly mediaBytes: number;
  readonly mediaCount: number;
  /** What its calls wrote, for pointers to point to. */
  readonly targets: readonly Target[];
}

export interface Lines {
  readonly text: string;
  readonly fingerprints: Int32Array;
}

/** Text in the view that a pointer may point to. */
export interface Target extends Lines {
  /** How a pointer names it. */
  readonly label: () => string;
  /** The results that point to it now. */
  readonly pointers: ReadonlySet<ViewResult>;
  /** It has left the view. */
  readonly gone: boolean;
}
