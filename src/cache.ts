// The one model of the prompt cache, for the planner and the audit. docs/cost.md shows the same figures.
import type { Request } from "./formats/read.js";

export interface Cache {
  /** The prices of a token that is read from it and of one that is not, as multiples of the input price. */
  readonly read: number;
  readonly write: number;
  /** A pause of more than this many milliseconds empties it. */
  readonly lifetime: number;
  /** What outlasts a rewrite: all that stands before it, or only an entry that a recent request's marker left. */
  readonly hits: "prefix" | "markers";
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const CLAUDE: Cache = { read: 0.1, write: 1.25, lifetime: 5 * MINUTE, hits: "markers" };
const CLAUDE_FOR_AN_HOUR = { write: 2, lifetime: HOUR };
const GPT_FOR_12_HOURS = { write: 2.5, lifetime: 12 * HOUR };
/** Where a provider promises no lifetime, a long one is assumed: a fold that is wrongly taken for free costs money. */
const AUTOMATIC: Cache = { read: 0.1, write: 1, lifetime: 24 * HOUR, hits: "prefix" };
/** For a request that names no model, folds are priced as high as any provider's. */
const UNKNOWN: Cache = { ...CLAUDE, lifetime: AUTOMATIC.lifetime };

/**
 * How a family's cache differs from its provider's usual one, from a version on: 505 is 5.5. Every row that matches
 * applies, in order, so a model that is newer than any here gets the multiples of the newest of its family.
 */
const MODELS: readonly (readonly [family: RegExp, since: number, differs: Partial<Cache>])[] = [
  [/opus|sonnet/i, 505, { read: 0.05 }],
  [/fable|mythos/i, 501, { read: 0.025 }],
  [/gpt-4o|\bo1\b/i, 0, { read: 0.5 }],
  [/gpt-4\.1|\bo[34]\b/i, 0, { read: 0.25 }],
  [/gpt/i, 506, { write: 1.25, lifetime: 30 * MINUTE, hits: "markers" }],
  [/gpt.*-sol/i, 601, { read: 0.05 }],
  [/gpt(?!.*-(?:luna|terra))/i, 602, { read: 0.05 }],
  [/gemini/i, 0, { lifetime: HOUR }],
  [/gemini/i, 400, { read: 0.05 }],
];

/** A name with no digit, such as `opus` or `gemini-flash-latest`, stands for the newest. */
function versionOf(model: string): number {
  const found = /(?:claude|opus|sonnet|fable|mythos|gpt|gemini)-(\d)(?!\d)(?:[-.](\d\d?)(?!\d))?/i.exec(model);
  if (found) return 100 * Number(found[1]) + Number(found[2] ?? 0);
  // Claude Code asks for the long window with a suffix, as in `opus[1m]`.
  return /^[^[]*\d/.test(model) ? 0 : Number.POSITIVE_INFINITY;
}

/** Steps back from the newest within which a provider finds an earlier request's marker: 20 blocks, at 4 or 5 a step. */
const LOOKBACK_STEPS = 4;

export function cacheOf({ model, provider, cacheAsked }: Pick<Request, "model" | "provider" | "cacheAsked">): Cache {
  const isClaude = provider === "claude";
  let cache = isClaude ? CLAUDE : model || provider === "gemini" ? AUTOMATIC : UNKNOWN;
  const version = versionOf(model ?? "");
  for (const [family, since, differs] of MODELS) {
    if (version >= since && family.test(model ?? "")) cache = { ...cache, ...differs };
  }
  if (!isClaude && cacheAsked === "12h") return { ...cache, ...GPT_FOR_12_HOURS };
  return isClaude && cacheAsked === "1h" ? { ...cache, ...CLAUDE_FOR_AN_HOUR } : cache;
}

export function isExpired(cache: Cache | false, pause: number): boolean {
  return cache !== false && pause > cache.lifetime;
}

/** Whether what stands before a rewritten step is still read from the cache, if `age` steps have followed that one. */
export function keepsPrefix(cache: Cache, age: number): boolean {
  return cache.hits === "prefix" || age <= LOOKBACK_STEPS;
}

/** What a request costs, in tokens at the input price, if its first `cached` tokens are in the cache. */
export function costOf(cache: Cache | false, tokens: number, cached: number): number {
  return cache ? cache.read * cached + cache.write * (tokens - cached) : tokens;
}

/** What it costs extra to write `rewritten` cached tokens again, in a request that is `freed` tokens shorter for it. */
export function costOfFold(cache: Cache, rewritten: number, freed: number): number {
  return (cache.write - cache.read) * rewritten - cache.read * freed;
}
