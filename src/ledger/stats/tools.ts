// For each tool: how often its cuts are recalled, and whether they pay.
import { dollarsOf } from "../../audit/bill/prices.js";
import { promptOf } from "../../audit/logs/run.js";
import { sumOf } from "../../audit/totals.js";
import type { ToolCuts } from "../record.js";
import type { Entry } from "./entries.js";

export interface ToolStats {
  readonly tool: string;
  /** The results of which a part was hidden, and the recalls of them. */
  cuts: number;
  recalls: number;
  /** Recalls for each cut; `null` without a cut. */
  rate: number | null;
  /** An estimate, in dollars: what its shorter results saved, less what their recalls cost. Folds are left out. */
  saved: number;
}

const cutsIn = (entry: Entry | undefined): Map<string, ToolCuts> =>
  new Map(Object.entries(entry?.record["pinfold.cuts"] ?? {}));

/** Tokens that the request before lacked too would have been read from the cache, if this one read it. */
function savedIn({ usage, rates, miss }: Entry, tokens: number, before: number): number {
  if (!rates) return 0;
  const fresh = promptOf(usage) - usage.cacheRead;
  const freshRate = fresh > 0 ? dollarsOf({ ...usage, cacheRead: 0, output: 0 }, rates) / fresh : rates.cacheRead;
  const isWarm = !miss || miss.cause === "fold";
  // What a fold takes out had been in the cache.
  const cached = miss?.cause === "fold" ? tokens : before;
  return cached * (isWarm ? rates.cacheRead : freshRate) + (tokens - cached) * freshRate;
}

/** The request that answers a recall, and the output that asked for it. */
const costOfRecall = ({ usage, rates, earlier }: Entry): number =>
  rates ? dollarsOf({ ...usage, output: earlier?.usage.output ?? 0 }, rates) : 0;

/** The most recalled first. */
export function toolStatsOf(entries: readonly Entry[]): ToolStats[] {
  const all = new Map<string, ToolStats>();
  const statsOf = (tool: string): ToolStats =>
    all.get(tool) ?? all.set(tool, { tool, cuts: 0, recalls: 0, rate: null, saved: 0 }).get(tool)!;

  for (const entry of entries) {
    const { record, earlier } = entry;
    const isExtra = record["pinfold.tokens.before"] === 0;
    const then = cutsIn(earlier);
    for (const [tool, { results, tokens }] of cutsIn(entry)) {
      statsOf(tool).cuts += Math.max(0, results - (then.get(tool)?.results ?? 0));
      if (!isExtra) statsOf(tool).saved += entry.scale * savedIn(entry, tokens, then.get(tool)?.tokens ?? 0);
    }
    const recalls = Object.entries(record["pinfold.recalls"] ?? {});
    const isRetry = earlier?.record["pinfold.steps"] === record["pinfold.steps"];
    for (const [tool, count] of recalls) {
      if (!isRetry) statsOf(tool).recalls += count;
      if (isExtra) statsOf(tool).saved -= (costOfRecall(entry) * count) / sumOf(recalls, ([, each]) => each);
    }
  }
  for (const stats of all.values()) stats.rate = stats.cuts > 0 ? stats.recalls / stats.cuts : null;
  return [...all.values()].sort((a, b) => b.recalls - a.recalls || b.saved - a.saved);
}
