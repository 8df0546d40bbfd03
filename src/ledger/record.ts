// One line of the ledger. It is stored, so within a version a field may be added, and none may change its meaning.
// The names that begin with `gen_ai.`, and `error.type`, are OpenTelemetry's.
import { promptOf, type Tokens } from "../audit/logs/run.js";

export const LEDGER_VERSION = 1;

export type Group = "holdout" | "compacted";

/** Hashes by which a request is compared with an earlier one. Of a pair, the first is that of the step before. */
export interface Hashes {
  readonly tools: number;
  /** The system text, with the tools. */
  readonly system: number;
  /** The request's own settings that a cache depends on, such as `tool_choice`. */
  readonly settings: number;
  /** pinfold's options. */
  readonly options: number;
  readonly messages: readonly [number, number];
  /** The model's turns alone, which stay the same when a client edits a result. */
  readonly turns: readonly [number, number];
}

/** What pinfold's changes to one tool's results come to, in one view. */
export interface ToolCuts {
  /** How many results it hides a part of. */
  readonly results: number;
  /** The tokens that it saves on them, less those of their recalls. */
  readonly tokens: number;
}

/** What is known before the answer. A request that could not be read has none of it. */
export interface RequestFacts {
  readonly "gen_ai.request.model"?: string | undefined;
  /** A hash. */
  readonly "gen_ai.conversation.id"?: string | undefined;
  readonly "pinfold.steps"?: number | undefined;
  /** An estimate of the request without pinfold: no recalls and no recall tool. 0 if only a recall caused it. */
  readonly "pinfold.tokens.before"?: number | undefined;
  /** An estimate of what was sent. */
  readonly "pinfold.tokens.after"?: number | undefined;
  /** Under `shadow`, of the view that was not sent. */
  readonly "pinfold.tokens.shadow"?: number | undefined;
  /** How many there have been in this history, and whether this request made one. */
  readonly "pinfold.folds"?: number | undefined;
  readonly "pinfold.folded"?: boolean | undefined;
  /** The recalls that this request answers, by the tool whose result they ask for. */
  readonly "pinfold.recalls"?: Readonly<Record<string, number>> | undefined;
  readonly "pinfold.cuts"?: Readonly<Record<string, ToolCuts>> | undefined;
  /** Only for a conversation that began under a holdout. */
  readonly "pinfold.group"?: Group | undefined;
  /** How long the cache lasts after this request, in milliseconds. */
  readonly "pinfold.cache.lifetime"?: number | undefined;
  /** Only for a request that needs a cache marker and came without one. */
  readonly "pinfold.cache.marked"?: false | "by pinfold" | undefined;
  readonly "pinfold.hashes"?: Hashes | undefined;
}

/** One request and what it was charged. It holds no content and no key. */
export interface LedgerRecord extends RequestFacts {
  readonly "pinfold.version": typeof LEDGER_VERSION;
  /** When the request was made, as ISO 8601. */
  readonly time: string;
  readonly "gen_ai.provider.name"?: string | undefined;
  readonly "gen_ai.response.model"?: string | undefined;
  /** The status with which the provider refused it. */
  readonly "error.type"?: string | undefined;
  /** Whether the answer had usage. Without it the counts are absent. */
  readonly "pinfold.measured": boolean;
  /** With the tokens that were read from the cache and written to it. */
  readonly "gen_ai.usage.input_tokens"?: number | undefined;
  readonly "gen_ai.usage.cache_read.input_tokens"?: number | undefined;
  readonly "gen_ai.usage.cache_write.input_tokens"?: number | undefined;
  /** How many of those were written for an hour. */
  readonly "pinfold.usage.cache_write_1h.input_tokens"?: number | undefined;
  /** With reasoning. */
  readonly "gen_ai.usage.output_tokens"?: number | undefined;
}

/** The request and the answer choose the names of models and tools, and a line must stay short whatever they choose. */
export const shortName = (name: string): string => name.slice(0, 128).toWellFormed();

interface Answered {
  readonly time: number;
  readonly provider: string | undefined;
  readonly status?: number;
  readonly model: string | undefined;
  readonly tokens: Tokens | undefined;
}

export function recordOf(facts: RequestFacts, { time, provider, status = 200, model, tokens }: Answered): LedgerRecord {
  return {
    "pinfold.version": LEDGER_VERSION,
    time: new Date(time).toISOString(),
    "gen_ai.provider.name": provider,
    ...facts,
    "gen_ai.response.model": model && shortName(model),
    "error.type": status >= 300 ? String(status) : undefined,
    "pinfold.measured": tokens !== undefined,
    ...(tokens && {
      "gen_ai.usage.input_tokens": promptOf(tokens),
      "gen_ai.usage.cache_read.input_tokens": tokens.cacheRead,
      "gen_ai.usage.cache_write.input_tokens": tokens.cacheWrite + tokens.cacheWriteHour,
      "pinfold.usage.cache_write_1h.input_tokens": tokens.cacheWriteHour || undefined,
      "gen_ai.usage.output_tokens": tokens.output,
    }),
  };
}

export function chargedIn(record: LedgerRecord): Tokens {
  const cacheRead = record["gen_ai.usage.cache_read.input_tokens"] ?? 0;
  const written = record["gen_ai.usage.cache_write.input_tokens"] ?? 0;
  const cacheWriteHour = record["pinfold.usage.cache_write_1h.input_tokens"] ?? 0;
  const input = (record["gen_ai.usage.input_tokens"] ?? 0) - cacheRead - written;
  const output = record["gen_ai.usage.output_tokens"] ?? 0;
  return { input, cacheRead, cacheWrite: written - cacheWriteHour, cacheWriteHour, output };
}
