// What each request would have been charged as a view. It starts from what was charged, so all that a replay cannot
// see stays in the bill: hidden reasoning, a cache that expired or missed, text that the log lacks.
import { promptOf, type Tokens } from "../logs/run.js";
import { charged, writes } from "../net/without.js";
import type { AuditedRequest } from "../replay.js";

/** A request as it is charged without pinfold, and its index in a replay's series. */
export interface Charge {
  readonly usage: Tokens;
  readonly at: number;
}

export interface ViewCharge {
  readonly view: Tokens;
  /** The one more request that the agent makes where the view lacks what its next action needs. */
  readonly recall: Tokens | undefined;
}

/** The size of an earlier request as it was charged, and as a view. */
interface Size {
  readonly real: number;
  readonly view: number;
}

/** What a model writes to call the recall tool, with a sentence before it. */
const RECALL_CALL_TOKENS = 80;

/** The real size of the system text, the tools and the first messages, with whatever of them the log lacks. */
export function openingOf([first]: readonly Charge[], series: readonly AuditedRequest[]): number {
  return first ? Math.max(0, promptOf(first.usage) - series[first.at]!.tokensBefore + series[0]!.tokensBefore) : 0;
}

/** The place in the view that stands for `real` tokens into the request. `sizes` ascend, from 0. */
function inView(sizes: readonly Size[], real: number): number {
  let [low, high] = [0, sizes.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sizes[middle]!.real <= real) low = middle;
    else high = middle;
  }
  const [before, after] = [sizes[low]!, sizes[high]];
  const slope = after ? (after.view - before.view) / (after.real - before.real) : 1;
  return before.view + (real - before.real) * slope;
}

/** `tool` is the tokens of the recall tool, where the replay's request lacks it. */
export function chargeViews(charges: readonly Charge[], series: readonly AuditedRequest[], tool = 0): ViewCharge[] {
  const opening = { real: openingOf(charges, series), estimate: series[0]?.tokensAfter ?? 0 };
  const hasCache = charges.some(({ usage }) => usage.input < promptOf(usage));
  const sizes: Size[] = [{ real: 0, view: 0 }];
  let writer: Tokens | undefined;
  let recalled = 0;
  let last = { at: -1, size: 0 };

  /** What the folds up to request `at` left of the last view in the cache. Estimates only give its share. */
  const keptUpTo = (at: number): number => {
    const folds = last.at < 0 ? [] : series.slice(last.at + 1, at + 1).filter(({ fold }) => fold);
    if (folds.length === 0) return Infinity;
    const beyond = folds.reduce((least, fold) => Math.min(least, fold.tokensCached), Infinity) - opening.estimate;
    const share = Math.min(1, beyond / (series[last.at]!.tokensAfter - opening.estimate));
    const start = opening.real + tool + opening.estimate - series[0]!.tokensBefore;
    return Math.max(0, start + (beyond > 0 ? share * (last.size - start) : beyond));
  };

  const neededOf = ({ tokensAfter, tokensNeedless = 0 }: AuditedRequest): number => tokensAfter - tokensNeedless;

  /** The request that followed a recorded recall. Its output is the action that the recall put off. */
  function chargeRecall({ usage, at }: Charge): ViewCharge {
    const { tokensNeedless } = series[at]!;
    if (last.at < 0 || tokensNeedless > series[last.at]!.tokensNeedless) {
      last = { ...last, at };
      return { view: charged(0, 0, 0, undefined, usage.output), recall: undefined };
    }
    const size = Math.max(0, last.size + neededOf(series[at]!) - neededOf(series[last.at]!));
    const read = hasCache ? Math.round(Math.min(last.size, size, keptUpTo(at))) : 0;
    last = { at, size };
    if (sizes.length > 1) sizes.push({ real: sizes.pop()!.real, view: size });
    return { view: charged(size, read, 0, writer, usage.output), recall: undefined };
  }

  return charges.map(({ usage, at }, index) => {
    const { tokensBefore, tokensRecalled } = series[at]!;
    if (tokensBefore === 0) return chargeRecall({ usage, at });
    const tokensAfter = neededOf(series[at]!);
    const real = promptOf(usage);
    // A client that clears old results by itself sent less than its log holds, and so had less to save.
    const [sent, logged] = [Math.max(0, real - opening.real), tokensBefore - series[0]!.tokensBefore];
    const scale = sent < logged ? sent / logged : 1;
    const size = Math.max(0, Math.round(real - (tokensBefore - tokensAfter) * scale)) + tool + recalled;
    const kept = keptUpTo(at);
    const read = Math.round(Math.min(inView(sizes, usage.cacheRead), kept, size));
    if (writes(usage)) writer = usage;
    const view = charged(size, read, usage.input, writer, usage.output);

    const recalls = tokensRecalled > 0 && charges[index + 1]?.at !== at;
    const added = recalls ? tokensRecalled + RECALL_CALL_TOKENS : 0;
    recalled += added;
    last = { at, size: size + added };
    while (sizes.length > 1 && (sizes.at(-1)!.real >= real || sizes.at(-1)!.view > kept)) sizes.pop();
    if (real > 0) sizes.push({ real, view: last.size });
    return {
      view,
      recall: recalls ? charged(last.size, hasCache ? size : 0, 0, writer, RECALL_CALL_TOKENS) : undefined,
    };
  });
}
