// Each record with all that is worked out about it: its price, its price without pinfold, and why it missed the cache.
import { cachesOf, dollarsOf, type PriceList, type Rates, ratesOf } from "../../audit/bill/prices.js";
import { promptOf, type Tokens } from "../../audit/logs/run.js";
import { lostTokens, type Sent, scaleOf, withoutPinfold } from "../../audit/net/without.js";
import { providerOf } from "../../formats/models.js";
import { chargedIn, type LedgerRecord } from "../record.js";
import { linksOf } from "./links.js";
import { type Cause, causeOf, isOurs, priceOfMiss } from "./misses.js";

export interface Entry {
  readonly record: LedgerRecord;
  /** All 0 where it is unmeasured. */
  readonly usage: Tokens;
  readonly earlier: Entry | undefined;
  /** Absent where it is unmeasured, or has no price. The dollars are then 0. */
  readonly rates: Rates | undefined;
  readonly dollars: number;
  /** An estimate. */
  dollarsWithout: number;
  /** The provider's tokens for each estimated one, in this conversation. */
  scale: number;
  readonly miss: { readonly cause: Cause; readonly tokens: number; readonly dollars: number } | undefined;
}

export const modelOf = (record: LedgerRecord): string | undefined =>
  record["gen_ai.request.model"] ?? record["gen_ai.response.model"];

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** A request may name an alias that only its answer resolves. A long prompt may be in a dearer tier. */
function ratesBy(prices: PriceList): (record: LedgerRecord, usage: Tokens) => Rates | undefined {
  const caches = new Map<string | undefined, ReturnType<typeof cachesOf>>();
  return (record, usage) => {
    for (const model of [modelOf(record), record["gen_ai.response.model"]]) {
      const listed = prices({ ...usage, messages: 0, model, time: Date.parse(record.time) });
      if (!listed) continue;
      if (!caches.has(model)) caches.set(model, cachesOf({ model, provider: providerOf(model) }));
      return ratesOf(listed, caches.get(model)!);
    }
    return undefined;
  };
}

interface Line {
  readonly entries: Entry[];
  readonly requests: Sent[];
}

/** `answered` are the records of the requests that the provider took. The entries are in order of time. */
export function entriesOf(answered: readonly LedgerRecord[], prices: PriceList): Entry[] {
  const records = answered.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time));
  const ratesFor = ratesBy(prices);
  const caching = new Set(
    records.filter((record) => chargedIn(record).input < promptOf(chargedIn(record))).map(modelOf),
  );
  const entries: Entry[] = [];
  /** Measured requests that go on from each other, and each one's place among them. */
  const lines = new Set<Line>();
  const places = new Map<Entry | undefined, { line: Line; at: number }>();

  for (const [index, { follows, isEdited }] of linksOf(records).entries()) {
    const record = records[index]!;
    const [usage, earlier] = [chargedIn(record), entries[follows ?? -1]];
    const rates = record["pinfold.measured"] ? ratesFor(record, usage) : undefined;
    const dollars = rates ? dollarsOf(usage, rates) : 0;
    const lost = earlier ? lostTokens(usage, earlier.usage) : 0;
    const missed = lost > 0 && {
      record,
      earlier: earlier!.record,
      isEdited,
      lost,
      hasCache: caching.has(modelOf(record)),
    };
    const cause = missed ? causeOf(missed) : undefined;
    const miss = cause && { cause, tokens: lost, dollars: rates ? priceOfMiss(cause, lost, usage, rates) : 0 };
    const entry = { record, usage, earlier, rates, dollars, dollarsWithout: dollars, scale: 1, miss };
    entries.push(entry);

    const { "pinfold.tokens.before": before, "pinfold.tokens.after": after } = record;
    if (!record["pinfold.measured"] || before === undefined || after === undefined) continue;
    const { line = { entries: [], requests: [] }, at } = places.get(earlier) ?? {};
    line.requests.push({
      usage,
      before,
      after,
      follows: at,
      isOurCache: record["pinfold.cache.marked"] === "by pinfold",
      isOurMiss: missed && isOurs(cause!, missed),
    });
    places.set(entry, { line, at: line.entries.push(entry) - 1 });
    lines.add(line);
  }

  for (const { entries: own, requests } of lines) {
    const scale = scaleOf(requests);
    for (const [at, tokens] of withoutPinfold(requests).entries()) {
      const entry = own[at]!;
      entry.scale = scale;
      if (entry.rates) entry.dollarsWithout = dollarsOf(tokens, ratesFor(entry.record, tokens) ?? entry.rates);
    }
  }
  return entries;
}
