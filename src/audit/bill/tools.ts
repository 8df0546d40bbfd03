// What a run's tool definitions cost, and what loading them on demand would have saved.
import { isExpired } from "../../cache.js";
import { promptOf } from "../logs/run.js";
import { sumOf } from "../totals.js";
import type { PricedRequest } from "./requests.js";
import type { RunTools } from "./run-tools.js";

export interface ToolsBill {
  /** The tools that a run declared and never called: the tokens of their definitions in all its requests, and their cost. */
  readonly unused: Readonly<Record<string, { readonly tokens: number; readonly dollars: number }>>;
  /** What lazy tools would have saved, loading included: with the cache as it was, and after cache markers. */
  readonly lazy: number;
  readonly lazyAfterMarkers: number;
}

/** What a model writes to load a tool, with a sentence before it. */
const LOAD_CALL_TOKENS = 50;

/** Dollars for a token that is read again, for one that is new, and for one of the tools, which stand first. */
function ratesFor({ usage, rates, caches, uses, repeated, pause }: PricedRequest, front: number, marks: boolean) {
  const isMarked = marks && uses === "none" && caches.hour.lifetime !== caches.usual.lifetime;
  if (uses === "none" && !isMarked) return { read: rates.input, fresh: rates.input, front: rates.input };
  const fresh = uses === "hour" ? rates.cacheWriteHour : rates.cacheWrite;
  const cached = !isMarked ? usage.cacheRead : isExpired(caches.usual, pause) ? 0 : repeated;
  const share = Math.min(1, cached / Math.max(1, front));
  return { read: rates.cacheRead, fresh, front: share * rates.cacheRead + (1 - share) * fresh };
}

/** Each turn that is the first to call a lazy tool takes one request more, which brings the definition. */
function savedByLazy(
  { declared, added, loadForfeitsCache }: RunTools,
  requests: readonly PricedRequest[],
  marks: boolean,
): number {
  const front = sumOf(declared, ({ tokens }) => tokens);
  const lazy = declared.filter(({ isLazy }) => isLazy);
  return sumOf(requests, (request) => {
    const { step, usage, rates } = request;
    const rate = ratesFor(request, front, marks);
    const loadTurns = new Set(lazy.map(({ firstCall }) => firstCall).filter((first) => first <= step)).size;
    const hidden = sumOf(lazy, ({ tokens, firstCall }) => (firstCall > step ? tokens : 0));
    const saved = Math.min(hidden, promptOf(usage)) - added - loadTurns * LOAD_CALL_TOKENS;
    const loaded = sumOf(lazy, ({ tokens, firstCall }) => (firstCall === step + 1 ? tokens : 0));
    if (loaded === 0) return saved * rate.front;
    const again = (promptOf(usage) - saved) * (loadForfeitsCache ? rate.fresh : rate.read);
    return saved * rate.front - again - (loaded + LOAD_CALL_TOKENS) * rate.fresh - LOAD_CALL_TOKENS * rates.output;
  });
}

export function toolsBillOf(tools: RunTools, requests: readonly PricedRequest[]): ToolsBill {
  const front = sumOf(tools.declared, ({ tokens }) => tokens);
  const perToken = sumOf(requests, (request) => ratesFor(request, front, false).front);
  const unused = tools.declared
    .filter(({ firstCall }) => firstCall === Number.POSITIVE_INFINITY && requests.length > 0)
    .map(({ name, tokens }) => [name, { tokens: tokens * requests.length, dollars: tokens * perToken }]);
  return {
    unused: Object.fromEntries(unused),
    lazy: savedByLazy(tools, requests, false),
    lazyAfterMarkers: savedByLazy(tools, requests, true),
  };
}
