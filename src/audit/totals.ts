import type { Measure } from "./checks.js";
import type { AuditedRequest } from "./replay.js";

/** How many were looked for in the views, and how many of those were not there. */
export interface Tally {
  readonly total: number;
  readonly hidden: number;
}

/** Sums over requests. */
export interface Totals extends Readonly<Record<Measure, Tally>> {
  readonly requests: number;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  readonly costBefore: number;
  readonly costAfter: number;
  readonly folds: number;
  readonly unparsed: number;
}

export const sumOf = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

export function totalsOf(series: readonly AuditedRequest[]): Totals {
  const sum = (of: (request: AuditedRequest) => number): number => sumOf(series, of);
  const tally = (kind: Measure): Tally => ({
    total: sum(({ checked }) => checked[kind]),
    hidden: sum(({ misses }) => misses.filter(({ measure }) => measure === kind).length),
  });
  return {
    requests: series.length,
    tokensBefore: sum((request) => request.tokensBefore),
    tokensAfter: sum((request) => request.tokensAfter),
    costBefore: sum((request) => request.costBefore),
    costAfter: sum((request) => request.costAfter),
    folds: sum((request) => Number(request.fold)),
    edits: tally("edits"),
    actions: tally("actions"),
    failures: tally("failures"),
    rereads: tally("rereads"),
    unparsed: sum((request) => request.unparsed),
  };
}
