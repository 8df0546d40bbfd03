// The one model of the prompt cache, for the planner and the audit.

/** Prices are multiples of the input price. */
export interface Cache {
  readonly read: number;
  readonly write: number;
}

export const USUAL_CACHE: Cache = { read: 0.1, write: 1.25 };

/** What a request costs, in tokens at the input price, if its first `cached` tokens are in the cache. */
export function costOf(cache: Cache | false, tokens: number, cached: number): number {
  return cache ? cache.read * cached + cache.write * (tokens - cached) : tokens;
}

/** What it costs extra to write `rewritten` cached tokens again, in a request that is `freed` tokens shorter for it. */
export function costOfFold(cache: Cache, rewritten: number, freed: number): number {
  return (cache.write - cache.read) * rewritten - cache.read * freed;
}
