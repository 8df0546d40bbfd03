// What each request would have been charged as a view. It starts from what was charged, so all that a replay cannot
// see stays in the bill: hidden reasoning, a cache that expired or missed, text that the log lacks.
import { promptOf, type Tokens } from "../logs/run.js";
import type { AuditedRequest } from "../replay.js";

/** A request that was charged, and its index in a replay's series. */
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

/** A request of `size` tokens. What it does not read is written as `writer` wrote, but for `plain` tokens. */
function charged(size: number, read: number, plain: number, writer: Tokens | undefined, output: number): Tokens {
  const fresh = size - read;
  const input = writer ? Math.min(plain, fresh) : fresh;
  const hourShare = writer ? writer.cacheWriteHour / (writer.cacheWrite + writer.cacheWriteHour) : 0;
  const cacheWriteHour = Math.round((fresh - input) * hourShare);
  return { input, cacheRead: read, cacheWrite: fresh - input - cacheWriteHour, cacheWriteHour, output };
}

export function chargeViews(charges: readonly Charge[], series: readonly AuditedRequest[]): ViewCharge[] {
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
    return Math.max(0, opening.real + (beyond > 0 ? share * (last.size - opening.real) : beyond));
  };

  return charges.map(({ usage, at }, index) => {
    const { tokensBefore, tokensAfter, tokensRecalled } = series[at]!;
    const real = promptOf(usage);
    // A client that clears old results by itself sent less than its log holds, and so had less to save.
    const [sent, logged] = [Math.max(0, real - opening.real), tokensBefore - series[0]!.tokensBefore];
    const scale = sent < logged ? sent / logged : 1;
    const size = Math.max(0, Math.round(real - (tokensBefore - tokensAfter) * scale)) + recalled;
    const kept = keptUpTo(at);
    const read = Math.round(Math.min(inView(sizes, usage.cacheRead), kept, size));
    if (usage.cacheWrite + usage.cacheWriteHour > 0) writer = usage;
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
