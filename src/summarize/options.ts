import { type Ask, aSignal, aTimeout, type CallLimits } from "../ask.js";
import { aFunction, isFields, rule, shape, wholeNumber } from "../check.js";
import type { MessageOf } from "../compact.js";
import { checkOptions, type Options } from "../options.js";

/** Gives the action that the agent takes on a view: what it calls and with what, as plain data without ids. */
export type NextAction<Body> = (view: Body, options: { readonly signal: AbortSignal }) => unknown;

/** Beside its own, it takes the options that the caller gives to `compact`. */
export interface SummarizeOptions<Body = unknown> extends Options<MessageOf<Body>> {
  /** The model that writes the candidates. */
  ask: Ask;
  /** With it, a summary stands only if the agent does after it what it does after the original. */
  nextAction?: NextAction<Body> | undefined;
  /** A result or a batch is summarised from this size in the view. Default 600. */
  minTokens?: number | undefined;
  /** The most new results, and the most batches, that one call tries: the largest. Default 4. */
  maxSummaries?: number | undefined;
  /** How long each call of `ask` or `nextAction` may take. Default 60,000. */
  timeoutMs?: number | undefined;
  /** Stops the calls, and rejects with its reason. */
  signal?: AbortSignal | undefined;
}

export interface SummarySettings {
  readonly ask: Ask;
  readonly nextAction: NextAction<unknown> | undefined;
  readonly minTokens: number;
  readonly maxSummaries: number;
  readonly limits: CallLimits;
  readonly compacting: Options;
}

export function settingsOf(options: SummarizeOptions): SummarySettings {
  rule("an object with ask", isFields)(options, "options");
  const { ask, nextAction, minTokens = 600, maxSummaries = 4, timeoutMs = 60_000, signal, ...compacting } = options;
  const checks = {
    ask: aFunction,
    nextAction: aFunction,
    minTokens: wholeNumber(1),
    maxSummaries: wholeNumber(1),
    timeoutMs: aTimeout,
    signal: aSignal,
  };
  shape(checks, ["ask"])({ ask, nextAction, minTokens, maxSummaries, timeoutMs, signal }, "options");
  checkOptions(compacting);
  return { ask, nextAction, minTokens, maxSummaries, limits: { timeoutMs, signal }, compacting };
}
