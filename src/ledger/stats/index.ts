// What a ledger comes to. All that is an estimate stands under `estimated`.
import type { PriceList } from "../../audit/bill/prices.js";
import { NO_MODEL } from "../../audit/bill/requests.js";
import { sumOf } from "../../audit/totals.js";
import { addTokens, NO_TOKENS } from "../../audit/usage.js";
import type { LedgerRecord } from "../record.js";
import { type Entry, entriesOf, groupBy, modelOf } from "./entries.js";
import { type Holdout, holdoutOf } from "./holdout.js";
import type { Cause } from "./misses.js";
import { type ToolStats, toolStatsOf } from "./tools.js";

export interface Sums {
  /** Those that the provider answered, and how many of them had no usage, or usage and no price. */
  readonly requests: number;
  readonly unmeasured: number;
  readonly unpriced: number;
  readonly usage: {
    readonly uncached: number;
    readonly read: number;
    readonly written: number;
    readonly output: number;
  };
  readonly dollars: number;
  readonly recalls: number;
  readonly folds: number;
  readonly estimated: {
    /** Input tokens without pinfold, and as they were sent. */
    readonly tokensBefore: number;
    readonly tokensAfter: number;
    readonly dollarsWithoutPinfold: number;
    /** Negative for a loss. */
    readonly saved: number;
  };
}

export interface MissStats {
  readonly cause: Cause;
  readonly requests: number;
  readonly tokens: number;
  readonly dollars: number;
}

export interface Stats {
  /** `failed` requests were refused, and count nowhere else. `followUps` had an earlier one that the cache could hold. */
  readonly total: Sums & { readonly failed: number; readonly followUps: number };
  readonly days: readonly (Sums & { readonly day: string })[];
  readonly models: readonly (Sums & { readonly model: string })[];
  readonly conversations: readonly (Sums & { readonly conversation: string; readonly start: string })[];
  readonly tools: readonly ToolStats[];
  readonly misses: readonly MissStats[];
  readonly holdout: Holdout | null;
}

export function sumsOf(entries: readonly Entry[]): Sums {
  const sum = (of: (record: LedgerRecord) => number | boolean | undefined): number =>
    sumOf(entries, ({ record }) => Number(of(record) ?? 0));
  const { input, cacheRead, cacheWrite, cacheWriteHour, output } = entries
    .map(({ usage }) => usage)
    .reduce(addTokens, NO_TOKENS);
  const [dollars, without] = [
    sumOf(entries, (entry) => entry.dollars),
    sumOf(entries, (entry) => entry.dollarsWithout),
  ];
  return {
    requests: entries.length,
    unmeasured: sum((record) => !record["pinfold.measured"]),
    unpriced: entries.filter(({ record, rates }) => record["pinfold.measured"] && !rates).length,
    usage: { uncached: input, read: cacheRead, written: cacheWrite + cacheWriteHour, output },
    dollars,
    recalls: sum((record) => sumOf(Object.values(record["pinfold.recalls"] ?? {}), (count) => count)),
    folds: sum((record) => record["pinfold.folded"]),
    estimated: {
      tokensBefore: sum((record) => record["pinfold.tokens.before"]),
      tokensAfter: sum((record) => record["pinfold.tokens.after"]),
      dollarsWithoutPinfold: without,
      saved: without - dollars,
    },
  };
}

function missesOf(entries: readonly Entry[]): MissStats[] {
  const misses = entries.flatMap(({ miss }) => miss ?? []);
  return Array.from(groupBy(misses, ({ cause }) => cause).values(), (own) => ({
    cause: own[0]!.cause,
    requests: own.length,
    tokens: sumOf(own, ({ tokens }) => tokens),
    dollars: sumOf(own, ({ dollars }) => dollars),
  })).sort((a, b) => b.dollars - a.dollars || b.tokens - a.tokens);
}

/** In the local time zone. */
export function dayOf(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Requests before the day `since` count nowhere, but later ones may go on from them. */
export function statsOf(records: readonly LedgerRecord[], prices: PriceList, since = ""): Stats {
  const counts = ({ time }: LedgerRecord): boolean => dayOf(time) >= since;
  const answered = records.filter((record) => !record["error.type"]);
  const entries = entriesOf(answered, prices).filter(({ record }) => counts(record));
  const by = (keyOf: (record: LedgerRecord) => string): [string, Entry[]][] => [
    ...groupBy(entries, ({ record }) => keyOf(record)),
  ];
  const dearest = (a: Sums, b: Sums): number => b.dollars - a.dollars || b.requests - a.requests;
  return {
    total: {
      ...sumsOf(entries),
      failed: records.filter(counts).length - entries.length,
      followUps: entries.filter(({ record, earlier }) => record["pinfold.measured"] && earlier).length,
    },
    days: by(({ time }) => dayOf(time)).map(([day, own]) => ({ day, ...sumsOf(own) })),
    models: by((record) => modelOf(record) ?? NO_MODEL)
      .map(([model, own]) => ({ model, ...sumsOf(own) }))
      .sort(dearest),
    conversations: by((record) => record["gen_ai.conversation.id"] ?? "(unread)")
      .map(([conversation, own]) => ({ conversation, start: own[0]!.record.time, ...sumsOf(own) }))
      .sort(dearest),
    tools: toolStatsOf(entries),
    misses: missesOf(entries),
    holdout: holdoutOf(entries),
  };
}
