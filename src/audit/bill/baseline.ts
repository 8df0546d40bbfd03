// The run without pinfold, which every saving is measured against. A client's log holds the truth, but where the client
// ran behind pinfold, the usage in that log is the views'.
import { type Cache, isExpired } from "../../cache.js";
import type { Preset } from "../../options.js";
import type { Audit } from "../index.js";
import { promptOf, type Tokens, type Usage } from "../logs/run.js";
import { withoutPinfold } from "../net/without.js";
import { sumOf } from "../totals.js";

export interface Baseline {
  /** One for each request. */
  readonly without: readonly Tokens[];
  /** For a request that only a recall caused, the output that asked for that recall. */
  readonly recallOutput: readonly number[];
  /** The preset whose views were charged for. */
  readonly sentAs: Preset | undefined;
}

type Charges = readonly { readonly usage: Usage; readonly at: number }[];

/** A provider's count is within this factor of the estimate. */
const MOST_SCALE = 2;
/** Of two sizes that grow in step with the usage, this makes the one that needs less scaling the nearer. */
const SCALE_PENALTY = 0.1;

const CLEARLY_WORSE = 1.5;

/** How far the growth of the requests that were charged is from that of `size`, whatever the provider's tokenizer. */
function distance(charges: Charges, size: (at: number) => number): number {
  const growth = charges.slice(1).map(({ usage, at }, index) => ({
    real: promptOf(usage) - promptOf(charges[index]!.usage),
    estimate: size(at) - size(charges[index]!.at),
  }));
  const [real, estimate] = [sumOf(growth, (one) => Math.abs(one.real)), sumOf(growth, (one) => Math.abs(one.estimate))];
  const scale = Math.min(MOST_SCALE, Math.max(1 / MOST_SCALE, real / estimate || 1));
  return (
    sumOf(growth, (one) => Math.abs(one.real - scale * one.estimate)) + SCALE_PENALTY * real * Math.abs(Math.log(scale))
  );
}

/** The preset that explains the usage best, unless the history as it is does. The default goes first unless it is clearly worse. */
function presetBehind(charges: Charges, audits: Readonly<Record<Preset, Audit>>): Preset | undefined {
  const away = (preset: Preset | undefined): number =>
    distance(charges, (at) => audits[preset ?? "safe"].series[at]![preset ? "tokensAfter" : "tokensRecorded"]);
  const candidates = ["balanced", "safe", "lean", undefined] as const;
  const distances = candidates.map(away);
  return candidates[distances.findIndex((own) => own <= CLEARLY_WORSE * Math.min(...distances))];
}

/** `mayBeViews` says that the usage is real, and that the run has recalls or their tool. */
export function baselineOf(
  charges: Charges,
  audits: Readonly<Record<Preset, Audit>>,
  mayBeViews: boolean,
  cache: Cache | false,
): Baseline {
  const sentAs = mayBeViews ? presetBehind(charges, audits) : undefined;
  const { series } = audits[sentAs ?? "safe"];
  const recallOutput = charges.map(
    ({ at }, index) => (series[at]!.tokensBefore === 0 && charges[index - 1]?.usage.output) || 0,
  );
  if (!mayBeViews) {
    const asksToRecall = (index: number): boolean => (recallOutput[index + 1] ?? 0) > 0;
    const without = charges.map(({ usage }, index) => (asksToRecall(index) ? { ...usage, output: 0 } : usage));
    return { without, recallOutput, sentAs };
  }

  const hasCache = charges.some(({ usage }) => usage.input < promptOf(usage));
  const requests = charges.map(({ usage, at }, index) => {
    const earlier = charges[index - 1];
    const folded = sentAs !== undefined && series.slice((earlier?.at ?? at) + 1, at + 1).some(({ fold }) => fold);
    const isCold = isExpired(cache, (usage.time ?? 0) - (earlier?.usage.time ?? usage.time ?? 0));
    const [before, after] = [series[at]!.tokensBefore, series[at]![sentAs ? "tokensAfter" : "tokensRecorded"]];
    return { usage, before, after, follows: earlier && index - 1, isOurMiss: folded && hasCache && !isCold };
  });
  return { without: withoutPinfold(requests), recallOutput, sentAs };
}
