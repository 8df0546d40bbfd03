// What providers charged for a corpus's runs, and what they would have charged for a replay's views.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cachesOf, dollarsOf, ratesOf } from "../../src/audit/bill/prices.js";
import { chargeViews } from "../../src/audit/bill/views.js";
import type { AuditedRequest } from "../../src/audit/replay.js";
import { priceList } from "../../src/cli/audit-prices.js";
import { providerOf } from "../../src/formats/models.js";
import { sum } from "./figures.js";

type Row = readonly [seconds: number, uncached: number, cacheRead: number, cacheWrite: number, output: number];

export interface Billed {
  readonly model: string;
  /** The cache's lifetime in seconds. */
  readonly ttl: number;
  /** One for each assistant turn; `null` where it had no request of its own. */
  readonly requests: readonly (Row | null)[];
}

const prices = priceList();

/** By the name of a run's file. */
export function readBilled(folder: string): ReadonlyMap<string, Billed> {
  const file = join(folder, "usage.json");
  return new Map(existsSync(file) ? Object.entries(JSON.parse(readFileSync(file, "utf8"))) : []);
}

export const lastsAnHour = ({ ttl }: Billed): boolean => ttl >= 3600;

/** The option `times` for a history of `steps` steps, the opening included. */
export function timesOf({ requests }: Billed, steps: number): number[] {
  let time = 0;
  return Array.from({ length: steps }, (_, step) => (time = Math.max(time, 1000 * (requests[step]?.[0] ?? 0))));
}

/** Dollars at today's list prices, with recalls charged, and `tool` more tokens in each request for their tool. */
export function dollarsFor(
  billed: Billed,
  series: readonly AuditedRequest[],
  tool: number,
): { before: number; after: number } {
  const { model } = billed;
  const caches = cachesOf({ model, provider: providerOf(model) });
  const charges = series.flatMap(({ step, messages }, at) => {
    const row = billed.requests[step];
    if (!row) return [];
    const [, input, cacheRead, written, output] = row;
    const cacheWriteHour = lastsAnHour(billed) ? written : 0;
    const usage = { messages, model, input, cacheRead, cacheWrite: written - cacheWriteHour, cacheWriteHour, output };
    const listed = prices(usage);
    if (!listed) throw new Error(`usage.json names ${model}, for which no price is known`);
    return { at, usage, rates: ratesOf(listed, caches) };
  });
  const after = chargeViews(charges, series, tool).flatMap(({ view, recall = {} }, index) =>
    [view, recall].map((tokens) => dollarsOf(tokens, charges[index]!.rates)),
  );
  return { before: sum(charges.map(({ usage, rates }) => dollarsOf(usage, rates))), after: sum(after) };
}
