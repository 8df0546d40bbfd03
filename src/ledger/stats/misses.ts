// Why a request did not find the one before it in the cache. That it missed is measured; the cause is worked out.
import type { Rates } from "../../audit/bill/prices.js";
import { dollarsOf } from "../../audit/bill/prices.js";
import { promptOf, type Tokens } from "../../audit/logs/run.js";
import { writes } from "../../audit/net/without.js";
import { chargedIn, type Hashes, type LedgerRecord } from "../record.js";

export type Cause = (typeof CAUSES)[number][0];

export interface Miss {
  readonly record: LedgerRecord;
  readonly earlier: LedgerRecord;
  readonly isEdited: boolean;
  readonly lost: number;
  /** Some request to this model has read the cache or written to it. */
  readonly hasCache: boolean;
}

/** No provider asks for more tokens than this before it caches. */
const LARGEST_MINIMUM = 4096;
/** Where a provider promises no lifetime, a pause longer than this is the likeliest cause left. */
const SHORTEST_LIFETIME = 5 * 60_000;

const pauseOf = ({ record, earlier }: Miss): number => Date.parse(record.time) - Date.parse(earlier.time);

const differs =
  (part: keyof Hashes) =>
  ({ record, earlier }: Miss): boolean =>
    record["pinfold.hashes"]![part] !== earlier["pinfold.hashes"]![part];

/** Claude charges what follows its last marker as plain input, and writes none of it. */
function lacksMarker({ earlier, lost }: Miss): boolean {
  const usage = chargedIn(earlier);
  const isCached = usage.input < promptOf(usage);
  if (!isCached) return earlier["pinfold.cache.marked"] === false;
  return /claude/i.test(earlier["gen_ai.request.model"] ?? "") && usage.input >= 0.9 * lost;
}

function hasFolded({ record, earlier, hasCache }: Miss): boolean {
  const { "pinfold.folded": folded, "pinfold.folds": folds = 0 } = record;
  return hasCache && (folded || folds > (earlier["pinfold.folds"] ?? 0));
}

function wasTooShort({ record, earlier }: Miss): boolean {
  const usage = chargedIn(earlier);
  return promptOf(usage) < LARGEST_MINIMUM && !writes(usage) && usage.cacheRead + chargedIn(record).cacheRead === 0;
}

/** The first that holds is the cause. Where a fold and the client's own edit meet, pinfold takes the blame. */
const CAUSES = [
  ["marker", lacksMarker],
  ["pause", (miss) => pauseOf(miss) > (miss.earlier["pinfold.cache.lifetime"] ?? Infinity)],
  ["model", ({ record, earlier }) => record["gen_ai.request.model"] !== earlier["gen_ai.request.model"]],
  ["tools", differs("tools")],
  ["settings", differs("settings")],
  ["system", differs("system")],
  ["fold", hasFolded],
  ["options", differs("options")],
  ["edit", ({ isEdited }) => isEdited],
  ["short", wasTooShort],
  ["pause", (miss) => pauseOf(miss) > SHORTEST_LIFETIME],
  ["unknown", () => true],
] as const satisfies readonly (readonly [string, (miss: Miss) => boolean])[];

export const causeOf = (miss: Miss): Cause => CAUSES.find(([, holds]) => holds(miss))![0];

/** Whether the request would have hit without pinfold. A cut can leave a request too short to be cached. */
export function isOurs(cause: Cause, { record, earlier, hasCache }: Miss): boolean {
  const before = earlier["pinfold.tokens.before"] || record["pinfold.tokens.before"] || 0;
  return hasCache && (cause === "fold" || cause === "options" || (cause === "short" && before >= LARGEST_MINIMUM));
}

/** What the lost tokens cost beyond a read. A marker would also have had the new tokens written, at their price. */
export function priceOfMiss(cause: Cause, lost: number, usage: Tokens, rates: Rates): number {
  const fresh = promptOf(usage) - usage.cacheRead;
  const paid = dollarsOf({ ...usage, cacheRead: 0, output: 0 }, rates) / fresh;
  return lost * (paid - rates.cacheRead) - (cause === "marker" ? (fresh - lost) * (rates.cacheWrite - paid) : 0);
}
