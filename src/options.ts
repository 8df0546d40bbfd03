import {
  aBoolean,
  aFunction,
  aString,
  type Check,
  listOf,
  oneOf,
  recordOf,
  rule,
  shape,
  tokenLimit,
  wholeNumber,
} from "./check.js";
import { PinfoldError } from "./errors.js";
import { type FormatName, formatNames } from "./formats/index.js";
import { type Kind, kindNames } from "./kinds/index.js";
import type { Backend } from "./scan/index.js";

export const PRESETS = ["safe", "balanced", "lean"] as const;
export type Preset = (typeof PRESETS)[number];

export interface ToolOptions {
  /** Treat every result of this tool as this kind. */
  kind?: Kind | undefined;
  /** This tool's own limit, in place of `capTokens` or `maxFileTokens`. */
  capTokens?: number | undefined;
  /** Never cut, elide or drop its results. `false` lifts a default protection. */
  protect?: boolean | undefined;
  /** The model sees only its name and first sentence, until it loads the tool through the recall tool. Default: no. */
  lazy?: boolean | undefined;
}

export interface CacheOptions {
  /** The prices of a token that is read and of one that is written, as multiples of the input price. Default: the model's. */
  read?: number | undefined;
  write?: number | undefined;
  /** In milliseconds. Default: the model's. With `mark`, more than five minutes asks for the one-hour cache. */
  lifetime?: number | undefined;
  /** Adds cache markers to a request for Claude that has none. Default: no. */
  mark?: boolean | undefined;
}

/** A step as `score` sees it, at the fold that asks. */
export interface ScoredStep {
  /** 1 for the first assistant turn. */
  readonly step: number;
  /** How many steps have followed it. */
  readonly age: number;
  /** Its size in the view. */
  readonly tokens: number;
  /** What the assistant wrote. */
  readonly text: string;
  readonly results: readonly {
    readonly tool: string;
    readonly kind: Kind;
    /** The files that the call names. */
    readonly paths: readonly string[];
    /** The whole text. */
    readonly text: string;
    /** A later step read or ran the same thing. */
    readonly superseded: boolean;
  }[];
}

/** What a model wrote of one result or of several, as `summarize` gives it. */
export interface Summary {
  readonly refs: readonly string[];
  readonly text: string;
  /** The step count (`report.steps`) of the first request that it is passed with. */
  readonly at: number;
}

/** `Message` is the type of one message of the request, as `pin` and `countTokens` receive it. */
export interface Options<Message = unknown> {
  /** `safe` hides nothing until the window forces it, and `lean` hides more, which pays on most runs. Default: `balanced`. */
  preset?: Preset | undefined;
  /** The model's context size. Without it nothing is dropped. */
  window?: number | undefined;
  /** The room kept for the reply. Default: the request's output limit, unless that would crowd out the request. */
  reserve?: number | undefined;
  /** Default: detected. `text-protocol` is never detected. */
  format?: FormatName | undefined;
  /** The model's name, where the request does not give it. */
  model?: string | undefined;
  /** Tokens of system text and tools that are sent beside a bare array of messages. */
  overhead?: number | undefined;
  /** The size to which a log or a search is cut. */
  capTokens?: number | undefined;
  /** The size up to which a file or JSON stays whole. */
  maxFileTokens?: number | undefined;
  /** The newest steps, which a fold leaves alone if it can. */
  keepSteps?: number | undefined;
  /** `false` leaves padding, repeated paths and indentation as the tools print them. */
  pack?: boolean | undefined;
  /** Lets a document that the user pasted be cut as a page, where nothing else makes the view fit. Default: no. */
  cutPasted?: boolean | undefined;
  /** Settings by tool name, or by a pattern such as `browser_*`. */
  tools?: Readonly<Record<string, ToolOptions>> | undefined;
  /** Messages that stay as they are: their indexes, or a predicate. */
  pin?: readonly number[] | ((message: Message, index: number) => boolean) | undefined;
  /** More literal strings that mark a failure line. */
  failures?: readonly string[] | undefined;
  /** `auto` (default) folds to fit and when it pays, `pressure` only to fit, `never` not at all. */
  fold?: "auto" | "pressure" | "never" | undefined;
  /** Step counts (`report.steps`) at which to fold. Keep passing them on later requests. */
  foldAt?: readonly number[] | undefined;
  /** When each request of this history was made, in milliseconds, this one last. Where the cache had expired, a fold is free. */
  times?: readonly number[] | undefined;
  /** The prompt cache; `false` if there is none. */
  cache?: false | CacheOptions | undefined;
  /** What a fold does to Claude's signed thinking. Default: `auto`, as the model needs. */
  thinking?: "auto" | "keep" | "strip" | undefined;
  /** The model's tokens for each estimated one. Default: by provider and model. */
  tokenScale?: number | undefined;
  /** An exact count for one message of the request or the view, in place of the estimate. */
  countTokens?: ((message: Message) => number) | undefined;
  /** A step's relevance, from the past alone: under pressure the lowest go first. */
  score?: ((step: ScoredStep) => number) | undefined;
  /** From `summarize`. Only ever append to the list, and pass all of it each time. */
  summaries?: readonly Summary[] | undefined;
  /** Default: `wasm`, or `js` where WASM is barred. */
  backend?: Backend | undefined;
}

/** Below this a cap has no room for its own marker. */
const LEAST_CAP = 30;

export function checkSummaries(value: unknown, path: string): void {
  const someRefs: Check = (refs, at) => {
    listOf(aString)(refs, at);
    rule("at least one ref", () => (refs as unknown[]).length > 0)(refs, at);
  };
  listOf(shape({ refs: someRefs, text: aString, at: wholeNumber(0) }, ["refs", "text", "at"]))(value, path);
}

function optionChecks(): Check {
  const price = rule("a number of at least 0", (value) => Number.isFinite(value) && Number(value) >= 0);
  const prices = shape({ read: price, write: price, lifetime: price, mark: aBoolean });
  const aTime = rule("a time in milliseconds, as Date.now() gives it", Number.isFinite);
  const indexes = listOf(wholeNumber(0));
  const kind = oneOf(kindNames());
  const checks: Record<keyof Options, Check> = {
    window: wholeNumber(1),
    reserve: wholeNumber(0),
    format(value, path) {
      if (formatNames().includes(value as FormatName)) return;
      const known = formatNames().join(", ");
      throw new PinfoldError("unknown_format", path, `unknown format "${String(value)}"; the known ones are ${known}`);
    },
    model: aString,
    overhead: wholeNumber(0),
    capTokens: tokenLimit(LEAST_CAP),
    maxFileTokens: tokenLimit(LEAST_CAP),
    keepSteps: wholeNumber(0),
    preset: oneOf(PRESETS),
    pack: aBoolean,
    cutPasted: aBoolean,
    tools: recordOf(shape({ kind, capTokens: tokenLimit(LEAST_CAP), protect: aBoolean, lazy: aBoolean })),
    pin: (value, path) => typeof value === "function" || indexes(value, path),
    failures: listOf(aString),
    fold: oneOf(["auto", "pressure", "never"]),
    foldAt: indexes,
    // It is long, and comes with every request, so it is looked at entry by entry only to name a fault.
    times: (value, path) => (Array.isArray(value) && value.every(Number.isFinite)) || listOf(aTime)(value, path),
    cache: (value, path) => value === false || prices(value, path),
    thinking: oneOf(["auto", "keep", "strip"]),
    tokenScale: rule("a number from 0.1 to 10", (value) => typeof value === "number" && value >= 0.1 && value <= 10),
    countTokens: aFunction,
    score: aFunction,
    summaries: checkSummaries,
    backend: oneOf(["wasm", "js"]),
  };
  return shape(checks);
}

let check: Check | undefined;

export function checkOptions(options: unknown): asserts options is Options {
  check ??= optionChecks();
  check(options, "options");
}
