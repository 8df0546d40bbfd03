// What a check is expected to cost, and the ceiling that it stays under.
import { cachesOf, dollarsOf, type PriceList, ratesOf } from "../../audit/bill/prices.js";
import type { Tokens } from "../../audit/logs/run.js";
import { sumOf } from "../../audit/totals.js";
import { NO_TOKENS } from "../../audit/usage.js";
import { providerOf } from "../../formats/models.js";
import { dollars } from "../audit-text.js";
import { usageError } from "../command.js";
import { number } from "../report.js";
import type { Arms } from "./arms.js";
import type { Sample } from "./samples.js";

/** A turn with some reasoning. */
const USUAL_OUTPUT = 500;
/** How far a model's count may be above the estimate. */
const ESTIMATE_MARGIN = 1.3;

export class CeilingReached extends Error {}

/** Amounts are dollars, or tokens if a model has no price. */
export class Spending {
  readonly unit: "dollars" | "tokens";
  readonly estimate: number;
  readonly ceiling: number;
  spent = 0;
  requests = 0;

  constructor(
    samples: readonly Sample[],
    readonly prices: PriceList,
    maxCost: number | undefined,
  ) {
    const unpriced = samples.find(({ arms: { model } }) => !prices({ ...NO_TOKENS, messages: 0, model }))?.arms.model;
    if (unpriced && maxCost !== undefined) {
      throw usageError(
        "--max-cost",
        `no price is known for ${unpriced}; give --price INPUT,OUTPUT in dollars for a million tokens`,
      );
    }
    this.unit = unpriced ? "tokens" : "dollars";
    this.estimate = sumOf(samples, ({ arms, report: { tokensBefore, tokensAfter } }) =>
      sumOf([tokensBefore, tokensBefore, tokensAfter], (tokens) => this.#uncached(arms, tokens, USUAL_OUTPUT)),
    );
    const dearest = Math.max(0, ...samples.map(({ arms, report }) => this.#most(arms, report.tokensBefore)));
    this.ceiling = maxCost ?? 2 * this.estimate + dearest;
  }

  #amountOf({ model }: Arms, tokens: Tokens): number {
    if (this.unit === "tokens") return sumOf(Object.values(tokens), (count) => count);
    const prices = this.prices({ ...tokens, messages: 0, model })!;
    return dollarsOf(tokens, ratesOf(prices, cachesOf({ model, provider: providerOf(model) })));
  }

  /** A request that finds nothing in the cache, and writes it as the recorded one asked. */
  #uncached(arms: Arms, input: number, output: number): number {
    const { cacheAsked } = arms;
    const kind = cacheAsked === "none" ? "input" : cacheAsked === "1h" ? "cacheWriteHour" : "cacheWrite";
    return this.#amountOf(arms, { ...NO_TOKENS, [kind]: input, output });
  }

  #most(arms: Arms, input: number): number {
    return this.#uncached(arms, input * ESTIMATE_MARGIN, arms.outputLimit);
  }

  /** Books the most that a request may cost, which stands unless the function that it gives is told the usage. */
  book(arms: Arms, input: number): (usage: Tokens | undefined, output?: number) => void {
    const most = this.#most(arms, input);
    if (this.spent + most > this.ceiling) throw new CeilingReached();
    this.spent += most;
    this.requests++;
    return (usage, output = 0) => {
      this.spent += (usage ? this.#amountOf(arms, usage) : this.#uncached(arms, input, output)) - most;
    };
  }

  show(amount: number): string {
    return this.unit === "dollars" ? dollars(Math.max(0, amount)) : `${number(Math.round(amount))} tokens`;
  }
}
