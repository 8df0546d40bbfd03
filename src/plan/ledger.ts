// What the requests so far have cost with the cache, as they were and as views.
import { type Cache, costOf } from "../cache.js";
import type { View } from "./view.js";

export class Ledger {
  #truth = { cost: 0, tokens: 0 };
  #view = { cost: 0, tokens: 0 };
  #opening = 0;
  #rent = 0;

  /** The tokens of the preamble and the opening, which no fold rewrites. */
  get opening(): number {
    return this.#opening;
  }

  /** The cache reads spent on stale results since they were last elided. */
  get rent(): number {
    return this.#rent;
  }

  /** Whether the views' bill, with `extra` on top, stays within `share` of the truth's. */
  affords(extra: number, share: number): boolean {
    return this.#view.cost + extra <= share * this.#truth.cost;
  }

  chargeRent(cache: Cache, staleTokens: number): void {
    this.#rent += costOf(cache, staleTokens, staleTokens);
  }

  clearRent(): void {
    this.#rent = 0;
  }

  /** The cache has expired, for the truth as for the views. */
  expire(): void {
    this.#truth.tokens = this.#view.tokens = 0;
  }

  /** Enters the request that the view now stands for. After a fold, only `kept` tokens of it are still cached. */
  enter({ total: { tokens, truthTokens }, steps }: View, cache: Cache | false, kept = Infinity): void {
    if (steps.length === 1) this.#opening = tokens;
    const cached = Math.min(kept, this.#view.tokens);
    this.#truth = { cost: this.#truth.cost + costOf(cache, truthTokens, this.#truth.tokens), tokens: truthTokens };
    this.#view = { cost: this.#view.cost + costOf(cache, tokens, cached), tokens };
  }
}
