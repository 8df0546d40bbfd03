// The caller's options with their defaults, read against one request.
import { type Cache, USUAL_CACHE } from "../cache.js";
import { PinfoldError } from "../errors.js";
import { bindsThinking, type MediaLimit, mediaLimitOf, tokenScaleOf, toolFraming } from "../formats/models.js";
import type { Request } from "../formats/read.js";
import type { Context } from "../kinds/index.js";
import type { Options, Summary, ToolOptions } from "../options.js";
import { type Scanner, scannerFor } from "../scan/index.js";

/** Lower, logs cost less and lose more of a failure's context. */
const CAP_TOKENS = 1200;
/** Lower, the bill falls quickly and so does the share of edits whose quoted text is in view. */
const MAX_FILE_TOKENS = 8000;
/** Lower, a fold frees more and takes results that the agent is still working from. */
const KEEP_STEPS = 3;

/** What decides a plan, as plain data. Two requests with equal rules and equal steps have equal plans. */
export interface Rules {
  readonly format: string;
  /** The window less the reserve, in the model's tokens. */
  readonly budget: number | undefined;
  /** The model's tokens for each estimated one. */
  readonly scale: number;
  /** The model's tokens that are sent beside the messages and are not in the preamble. */
  readonly overhead: number;
  readonly capTokens: number;
  readonly maxFileTokens: number;
  readonly keepSteps: number;
  readonly packing: Context["packing"];
  readonly tools: NonNullable<Options["tools"]>;
  readonly failures: readonly string[];
  readonly fold: NonNullable<Options["fold"]>;
  readonly cache: Cache | false;
  /** Whether signed thinking is void once the history before it changes. */
  readonly bindsThinking: boolean;
  readonly mediaLimit: MediaLimit | undefined;
  /** The field by which the server holds the history. Such a request is only counted. */
  readonly serverHistory: string | undefined;
}

export interface Settings extends Rules {
  readonly rules: string;
  readonly scanner: Scanner;
  readonly score: Options["score"];
  readonly countTokens: Options["countTokens"];
  /** These three may grow with the history. */
  readonly foldAt: readonly number[];
  readonly protectedMessages: readonly number[];
  readonly summaries: readonly Summary[];
}

function budgetOf({ window, reserve }: Options, request: Request): number | undefined {
  if (window === undefined) return undefined;
  if (reserve !== undefined && reserve >= window) {
    throw new PinfoldError("invalid_option", "options.reserve", `${reserve} leaves no room in a window of ${window}`);
  }
  return Math.max(0, window - (reserve ?? request.envelope.reserve ?? 0));
}

const ascending = (numbers: readonly number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

export function readSettings(options: Options, request: Request): Settings {
  const { cache = {}, thinking = "auto", pin = [] } = options;
  const { format, envelope, model, provider, raw } = request;
  const rules: Rules = {
    format: format.name,
    budget: budgetOf(options, request),
    scale: options.tokenScale ?? tokenScaleOf(model, provider),
    overhead: (options.overhead ?? 0) + toolFraming(provider, envelope.toolCount),
    capTokens: options.capTokens ?? CAP_TOKENS,
    maxFileTokens: options.maxFileTokens ?? MAX_FILE_TOKENS,
    keepSteps: Math.max(1, options.keepSteps ?? KEEP_STEPS),
    packing: "on",
    tools: options.tools ?? {},
    failures: options.failures ?? [],
    fold: envelope.serverHistory ? "never" : (options.fold ?? "auto"),
    cache: cache && { read: cache.read ?? USUAL_CACHE.read, write: cache.write ?? USUAL_CACHE.write },
    bindsThinking:
      thinking === "strip" || (thinking === "auto" && !envelope.dropsStaleThinking && bindsThinking(model)),
    mediaLimit: mediaLimitOf(provider, model),
    serverHistory: envelope.serverHistory,
  };
  // A spread would copy the rules field by field, on every call.
  return Object.assign(rules, {
    // The model's name prices media, and the back end is named so that a test of one never meets the other's plan.
    rules: JSON.stringify([Object.values(rules), model, options.backend]),
    scanner: scannerFor(options.backend),
    score: options.score,
    countTokens: options.countTokens,
    summaries: (options.summaries ?? []).map(({ refs, text, at }) => ({ refs: [...new Set(refs)], text, at })),
    foldAt: ascending(options.foldAt ?? []),
    protectedMessages:
      typeof pin === "function" ? raw.flatMap((message, index) => (pin(message, index) ? index : [])) : ascending(pin),
  });
}

export function toolOptions({ tools }: Settings, tool: string): ToolOptions | undefined {
  return Object.hasOwn(tools, tool) ? tools[tool] : undefined;
}
