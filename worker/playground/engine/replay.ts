// Whole runs, replayed in slices so that the Web Worker can report progress and hear of a newer question.
import { auditInSteps } from "../../../src/audit/index.js";
import type { AuditedRequest } from "../../../src/audit/replay.js";
import { readRequest } from "../../../src/formats/read.js";
import { type Audit, compact, type Options } from "../../../src/index.js";

/** Lets other messages in, reports the share that is done, and throws if a newer call of this method has come. */
export type Pause = (share?: number) => Promise<void>;

export interface Replayed extends Audit {
  /** The assistant speaks in several turns, and calls no tool. */
  readonly isAllProse: boolean;
  /** The last of `series` is no request of the run, but all of it, with the assistant's closing message. */
  readonly hasClosing: boolean;
}

/** How long a replay works before it looks for a newer call. */
const SLICE_MS = 40;

export async function inSlices<Result>(steps: Generator<number, Result>, pause: Pause): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() - since < SLICE_MS) continue;
    await pause(value);
    since = performance.now();
  }
}

/** An audit takes a closing assistant message for the last answer. In a request body it may be a prefill, which is sent. */
function closingRequest(body: unknown, options: Options, last: AuditedRequest, messages: number): AuditedRequest {
  const { steps: step, tokensBefore, tokensAfter, folds } = compact(body, options).report;
  return {
    ...last,
    step,
    messages,
    tokensBefore,
    tokensRecorded: tokensBefore,
    tokensAfter,
    fold: folds.includes(step),
    misses: [],
  };
}

export async function replay(body: unknown, options: Options, isRequest: boolean, pause: Pause): Promise<Replayed> {
  const audit = await inSlices(auditInSteps(body, options), pause);
  const { steps, raw } = readRequest(body, options);
  const isAllProse =
    steps.length > 2 && steps.every(({ messages }) => messages.every(({ calls }) => calls.length === 0));
  const last = audit.series.at(-1)!;
  const hasClosing = isRequest && last.messages < raw.length;
  const series = hasClosing ? [...audit.series, closingRequest(body, options, last, raw.length)] : audit.series;
  return { ...audit, series, isAllProse, hasClosing };
}
