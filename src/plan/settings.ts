// The caller's options with their defaults, read against one request.
import { type Cache, cacheOf, isExpired } from "../cache.js";
import type { Fields } from "../check.js";
import { marksFor } from "../formats/mark.js";
import { bindsThinking, type MediaLimit, mediaLimitOf, tokenScaleOf, toolFraming } from "../formats/models.js";
import type { Request } from "../formats/read.js";
import type { Context } from "../kinds/index.js";
import type { Options, Summary, ToolOptions } from "../options.js";
import { toolsEditByLine } from "../rules/by-line.js";
import { type Scanner, scannerFor } from "../scan/index.js";
import { entryFor } from "../text/pattern.js";
import { budgetOf } from "./budget.js";
import { type Lazy, lazyToolsOf } from "./lazy.js";
import { DEFAULTS, type Defaults } from "./presets.js";

/** What decides a plan, as plain data. Two requests with equal rules and equal steps have equal plans. */
export interface Rules extends Omit<Defaults, "fold" | "packing"> {
  readonly format: string;
  /** The window less the reserve, in the model's tokens. */
  readonly budget: number | undefined;
  /** The model's tokens for each estimated one. */
  readonly scale: number;
  /** The model's tokens that are sent beside the messages and are not in the preamble. */
  readonly overhead: number;
  readonly packing: Context["packing"];
  /** A limit that the caller gives holds whether or not the cut pays. */
  readonly isCapGiven: boolean;
  readonly isFileLimitGiven: boolean;
  /** The request declares tools, and none by which the model could follow a marker. */
  readonly lacksRecall: boolean;
  readonly cutPasted: boolean;
  readonly tools: NonNullable<Options["tools"]>;
  readonly failures: readonly string[];
  readonly fold: NonNullable<Options["fold"]>;
  readonly cache: Cache | false;
  /** Whether signed thinking is void once the history before it changes. */
  readonly bindsThinking: boolean;
  readonly mediaLimit: MediaLimit | undefined;
  /** The field by which the server holds the history. Such a request is only counted. */
  readonly serverHistory: string | undefined;
  /** The step that holds a paused reply. The provider goes on with it only if all before it is as it was sent. */
  readonly pausedStep: number | undefined;
}

export interface Settings extends Rules {
  /** A copy of the rules, to compare with another request's. */
  readonly rules: readonly unknown[];
  readonly scanner: Scanner;
  readonly lazy: Lazy | undefined;
  /** The lifetime of the cache markers to add. */
  readonly marks: "5m" | "1h" | undefined;
  readonly score: Options["score"];
  readonly countTokens: Options["countTokens"];
  /** What is wrong with this request or these options, whatever the history holds. */
  readonly warnings: readonly string[];
  /** These four may grow with the history. The sets are in ascending order. */
  readonly foldAt: ReadonlySet<number>;
  readonly coldSteps: ReadonlySet<number>;
  readonly protectedMessages: ReadonlySet<number>;
  readonly summaries: readonly Summary[];
}

const NO_CACHE_WARNING =
  "this request asks for no prompt cache, which would save more than pinfold can: " +
  'set cache: { mark: true }, or add cache_control: { type: "ephemeral" } to it (on Bedrock, a cachePoint block)';

/** Without recall, a miss takes a guess at the right call to make again, and is taken to cost this many times more. */
const WITHOUT_RECALL = 2;

/** A client with a tool search declares its MCP tools only once they are found, and that must not change old views. */
const mayLeadToRecall = (leaf: string): boolean =>
  leaf.includes("pinfold_recall") || (leaf.length < 40 && /tool_?search/i.test(leaf));

const NO_TOOLS = {};
const EDGE = {};
const NO_NUMBERS: ReadonlySet<number> = new Set();

function ascending(numbers: readonly number[]): ReadonlySet<number> {
  return numbers.length === 0 ? NO_NUMBERS : new Set(numbers.toSorted((a, b) => a - b));
}

type Model = Pick<Request, "model" | "provider" | "cacheAsked">;
let latest: (Model & Pick<Rules, "scale" | "bindsThinking" | "mediaLimit"> & { readonly cache: Cache }) | undefined;

/** What follows from a model's name takes some twenty patterns to find, and the next call is likely to name the same. */
function habitsOf({ model, provider, cacheAsked }: Model): NonNullable<typeof latest> {
  if (latest?.provider === provider && latest.model === model && latest.cacheAsked === cacheAsked) return latest;
  latest = {
    model,
    provider,
    cacheAsked,
    scale: tokenScaleOf(model, provider),
    bindsThinking: bindsThinking(model),
    mediaLimit: mediaLimitOf(provider, model),
    cache: cacheOf({ model, provider, cacheAsked }),
  };
  return latest;
}

function cacheFor({ cache: given }: Options, usual: Cache): Cache | false {
  if (given === false) return false;
  if (!given) return usual;
  const { read = usual.read, write = usual.write, lifetime = usual.lifetime } = given;
  return { read, write, lifetime, hits: usual.hits };
}

/** The steps whose request came after the cache had expired. The last of `times` is the newest step's. */
function coldStepsOf(times: readonly number[], cache: Cache | false, { steps }: Request): Set<number> {
  const shift = steps.length - times.length;
  const cold = new Set<number>();
  for (let at = Math.max(1, 1 - shift); at < times.length; at++) {
    if (isExpired(cache, times[at]! - times[at - 1]!)) cold.add(at + shift);
  }
  return cold;
}

function warningsOf({ times = [], cache, overhead }: Options, { steps, cacheAsked, envelope }: Request): string[] {
  const warnings: string[] = [];
  const held = envelope.serverHistory;
  if (held) warnings.push(`the server holds this history (${held}), so the request passes through as it is`);
  if (envelope.serverPreamble && overhead === undefined) {
    warnings.push(`the text that ${envelope.serverPreamble} names is not counted; give its tokens as overhead`);
  }
  if (cacheAsked === "none" && cache !== false) warnings.push(NO_CACHE_WARNING);
  if (times.length > steps.length) {
    warnings.push(`times has ${times.length} entries for ${steps.length} requests; a retry must not add one`);
  }
  return warnings;
}

/** Appends an object's values to `list`. Each inner object gives its keys too, between two marks. */
function flattened(fields: object, list: unknown[], withKeys = false): unknown[] {
  for (const key in fields) {
    const value = (fields as Fields)[key];
    if (withKeys) list.push(key);
    if (typeof value !== "object" || value === null) list.push(value);
    else {
      list.push(EDGE);
      flattened(value, list, true).push(EDGE);
    }
  }
  return list;
}

export function readSettings(options: Options, given: Request): Settings {
  const marks = options.cache ? marksFor(given, options.cache) : undefined;
  const request = marks ? { ...given, cacheAsked: marks } : given;
  const { thinking = "auto", pin = [] } = options;
  const { format, envelope, model, provider, raw, steps } = request;
  const preset = DEFAULTS[options.preset ?? "balanced"];
  const habits = habitsOf(request);
  const budget = budgetOf(options, request);
  const thins = preset.packing === "thin" && !toolsEditByLine(envelope.preamble);
  const lacksRecall = envelope.toolCount > 0 && !envelope.deferred && !envelope.preamble.some(mayLeadToRecall);
  const rules: Rules = {
    format: format.name,
    budget: budget.tokens,
    scale: options.tokenScale ?? habits.scale,
    overhead: (options.overhead ?? 0) + toolFraming(provider, envelope.toolCount),
    capTokens: options.capTokens ?? preset.capTokens,
    maxFileTokens: options.maxFileTokens ?? preset.maxFileTokens,
    isCapGiven: options.capTokens !== undefined,
    isFileLimitGiven: options.maxFileTokens !== undefined,
    caution: preset.caution * (lacksRecall ? WITHOUT_RECALL : 1),
    lacksRecall,
    keepSteps: Math.max(1, options.keepSteps ?? preset.keepSteps),
    forgetsPages: preset.forgetsPages,
    packing: options.pack === false ? "off" : thins ? "thin" : "on",
    cutPasted: options.cutPasted ?? false,
    tools: options.tools ?? NO_TOOLS,
    failures: options.failures ?? [],
    fold: envelope.serverHistory ? "never" : (options.fold ?? preset.fold),
    cache: cacheFor(options, habits.cache),
    bindsThinking:
      thinking === "strip" || (thinking === "auto" && !envelope.dropsStaleThinking && habits.bindsThinking),
    mediaLimit: habits.mediaLimit,
    serverHistory: envelope.serverHistory,
    pausedStep: envelope.resumes && steps.at(-1)!.messages.at(-1)?.role === "assistant" ? steps.length - 1 : undefined,
  };
  const warnings = warningsOf(options, request).concat(budget.warning ?? []);
  const lazy = options.tools && lazyToolsOf(options.tools, request, rules.pausedStep, warnings);
  // A spread would copy the rules field by field, on every call.
  return Object.assign(rules, {
    // The model's name prices media, and the back end is named so that a test of one never meets the other's plan.
    rules: flattened(rules, [model, options.backend, lazy?.key]),
    scanner: scannerFor(options.backend),
    score: options.score,
    countTokens: options.countTokens,
    warnings,
    lazy,
    marks,
    summaries: (options.summaries ?? []).map(({ refs, text, at }) => ({ refs: [...new Set(refs)], text, at })),
    foldAt: ascending(options.foldAt ?? []),
    coldSteps: options.times ? coldStepsOf(options.times, rules.cache, request) : NO_NUMBERS,
    protectedMessages: ascending(
      typeof pin === "function" ? raw.flatMap((message, index) => (pin(message, index) ? index : [])) : pin,
    ),
  });
}

export function toolOptions({ tools }: Settings, tool: string): ToolOptions | undefined {
  return tools === NO_TOOLS ? undefined : entryFor(tools, tool);
}
