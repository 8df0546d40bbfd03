// What each preset chooses. The caller's other options go over it.
import type { Preset } from "../options.js";

export interface Defaults {
  /** What a log or a search is cut to. Lower, logs cost less and lose more of a failure's context. */
  readonly capTokens: number;
  /** The most that anything else is cut to. */
  readonly maxFileTokens: number;
  /**
   * How many times its price a recall is taken to cost, since a live model may not notice what it lacks. Lower, the bill
   * falls and so does the share of edits whose quoted text is in view.
   */
  readonly caution: number;
  /** Lower, a fold frees more and takes results that the agent is still working from. */
  readonly keepSteps: number;
  readonly fold: "auto" | "pressure";
  readonly packing: "on" | "thin";
  /** Whether a browser's page is elided as soon as it has gone on to another. */
  readonly forgetsPages: boolean;
}

const BALANCED: Defaults = {
  capTokens: 1200,
  maxFileTokens: 8000,
  caution: 5,
  keepSteps: 3,
  fold: "auto",
  packing: "on",
  forgetsPages: false,
};

export const DEFAULTS: Readonly<Record<Preset, Defaults>> = {
  safe: { ...BALANCED, capTokens: Infinity, maxFileTokens: Infinity, caution: Infinity, fold: "pressure" },
  balanced: BALANCED,
  lean: {
    ...BALANCED,
    maxFileTokens: 4500,
    caution: 3,
    packing: "thin",
    forgetsPages: true,
  },
};
