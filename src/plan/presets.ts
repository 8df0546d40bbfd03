// What each preset chooses. The caller's other options go over it.
import type { Preset } from "../options.js";

export interface Defaults {
  /** Lower, logs cost less and lose more of a failure's context. */
  readonly capTokens: number;
  /** Lower, the bill falls and so does the share of edits whose quoted text is in view. */
  readonly maxFileTokens: number;
  /** The same for a file that the agent has spoken of or edited, which is where most edits go. */
  readonly namedFileTokens: number;
  /** Lower, a fold frees more and takes results that the agent is still working from. */
  readonly keepSteps: number;
  readonly fold: "auto" | "pressure";
  readonly packing: "on" | "thin";
  /** The share of its usual time for which a file stays in play when the cache is cold, and a fold is free. */
  readonly coldPatience: number;
  /** Whether a browser's page is elided as soon as it has gone on to another. */
  readonly forgetsPages: boolean;
}

const BALANCED: Defaults = {
  capTokens: 1200,
  maxFileTokens: 8000,
  namedFileTokens: 12_000,
  keepSteps: 3,
  fold: "auto",
  packing: "on",
  coldPatience: 0.07,
  forgetsPages: false,
};

export const DEFAULTS: Readonly<Record<Preset, Defaults>> = {
  safe: { ...BALANCED, capTokens: Infinity, maxFileTokens: Infinity, fold: "pressure" },
  balanced: BALANCED,
  lean: {
    ...BALANCED,
    maxFileTokens: 4500,
    namedFileTokens: 4500,
    packing: "thin",
    coldPatience: 0,
    forgetsPages: true,
  },
};
