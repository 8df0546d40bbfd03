// The open file's audit, as `pinfold audit` makes it. It is replayed in slices, so that the Web Worker can report
// progress and hear of a newer question.
import type { AuditedRequest } from "../../../src/audit/replay.js";
import { auditor, type BilledAudit, type ReviewedRun, reviewRuns } from "../../../src/audit/runs.js";
import { sumOf, type Totals, totalsOf } from "../../../src/audit/totals.js";
import { priceList } from "../../../src/cli/audit-prices.js";
import { readRequest } from "../../../src/formats/read.js";
import { compact, type Options, type Prices } from "../../../src/index.js";
import { auditCommand } from "./code.js";
import type { Transcript } from "./open.js";

/** Lets other messages in, reports the share that is done, and throws if a newer call of this method has come. */
export type Pause = (share?: number) => Promise<void>;

/** What a session's log says beside its messages, and the replay goes by. */
export type Recorded = Pick<Options, "format" | "times" | "overhead">;

export interface Replayed extends BilledAudit {
  readonly recorded: Recorded;
  /** The models that the table of prices lacks. */
  readonly unknown: readonly string[];
  /** Of all the file's runs, and the command that prints it. */
  readonly total: Totals & { readonly runs: number; readonly dollars: number };
  readonly command: string;
  /** The assistant speaks in several turns, and calls no tool. */
  readonly isAllProse: boolean;
  /** The last of `series` is no request of the run, but all of it, with the assistant's closing message. */
  readonly hasClosing: boolean;
}

/** How long a replay works before it looks for a newer call. */
const SLICE_MS = 40;

async function inSlices<Result>(steps: Generator<number, Result>, pause: Pause): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() - since < SLICE_MS) continue;
    await pause(value);
    since = performance.now();
  }
}

/** A review holds every preset and no prices, so the last one serves another preset, part or price at once. */
const latest = new WeakMap<Transcript, { key: string; reviewed: ReviewedRun[] }>();

async function reviewsOf(file: Transcript, options: Options, pause: Pause): Promise<ReviewedRun[]> {
  const key = JSON.stringify({ ...options, preset: undefined });
  if (latest.get(file)?.key !== key) {
    latest.set(file, { key, reviewed: await inSlices(reviewRuns(file.runs, options), pause) });
  }
  return latest.get(file)!.reviewed;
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

export async function replay(
  file: Transcript,
  { run, options, prices }: { run: number; options: Options; prices: Prices | undefined },
  pause: Pause,
): Promise<Replayed> {
  const reviewed = await reviewsOf(file, options, pause);
  const listed = priceList();
  const audited = auditor((usage) => listed(usage) ?? prices, options.preset);
  const audits = reviewed.map(({ review }) => audited(review));
  const at = reviewed.findIndex((one) => one.run === file.runs[run]);
  const [audit, { review }, { body, source }] = [audits[at]!, reviewed[at]!, file.runs[run]!];

  const { format, times, overhead } = review.options;
  const { steps, raw } = readRequest(body, { format });
  const last = audit.series.at(-1)!;
  const hasClosing = source === "request" && last.messages < raw.length;
  return {
    ...audit,
    series: hasClosing ? [...audit.series, closingRequest(body, options, last, raw.length)] : audit.series,
    recorded: { format, times, overhead },
    unknown: Object.keys(auditor(listed)(review).bill.unpriced),
    total: {
      ...totalsOf(audits.flatMap(({ series }) => series)),
      runs: audits.length,
      dollars: sumOf(audits, ({ bill }) => bill.dollars),
    },
    command: auditCommand(file.origin, options),
    isAllProse: steps.length > 2 && steps.every(({ messages }) => messages.every(({ calls }) => calls.length === 0)),
    hasClosing,
  };
}
