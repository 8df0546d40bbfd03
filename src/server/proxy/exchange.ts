// One request with a history: read, compacted and sent, and sent once more if the provider refuses the view.
import { declaredLength, type Received, withBody } from "../body.js";
import { ServiceError } from "../errors.js";
import type { Host, Outgoing } from "../host.js";
import { billingBlockIn, isSigned } from "./billing.js";
import { forwardedHeaders } from "./headers.js";
import { isNearlyFullCodex } from "./nearly-full.js";
import type { Outcome } from "./outcome.js";
import { type Job, rewrite } from "./rewrite.js";
import { type Keys, markFolded } from "./timeline.js";
import { tooLong } from "./too-long.js";

/** Anthropic's words for signed thinking whose history has changed, as it does when options or versions do. */
const STALE_THINKING = "bound to a different conversation";
/** How far past the limit a body of unknown size is said to be, and so how much a client leaves out to get under it. */
const GUESSED_EXCESS = 1.2;

/** How a provider might refuse a signature that does not fit its body. No one knows its words, so only a trial tells. */
const REFUSALS = [400, 401, 403];
/** The owners for whom that trial showed that a signed request is taken only as it came. */
const refusedOwners = new WeakMap<Host, Set<string>>();

export interface Exchange {
  /** An error where the provider gave no answer. */
  readonly response: Response | Error;
  readonly outcome: Outcome;
}

export function send(host: Host, url: URL, request: Request, body: Outgoing["body"]): Promise<Response | Error> {
  const { method, signal } = request;
  const headers = forwardedHeaders(request, typeof body === "string");
  return host.send(url, { method, signal, body, headers }).catch((cause) => new Error("no answer", { cause }));
}

interface Attempt {
  readonly answer: Promise<Response | Error>;
  readonly outcome: Outcome;
  readonly foldable?: Keys | undefined;
  /** Whether a view went out under the client's signature. */
  readonly signed?: boolean;
  /** The request, where it may have to be sent again. */
  readonly kept?: Received | undefined;
}

function attempt(received: Received, job: Job, url: URL, request: Request): Attempt {
  const { host, owner } = job;
  const { view, outcome: done, foldable } = rewrite(received.bytes, job);
  const signed = view !== undefined && job.endpoint.format === "anthropic" && isSigned(billingBlockIn(view));
  if (signed && refusedOwners.get(host)?.has(owner)) {
    return { answer: send(host, url, request, received.raw), outcome: { skipped: "refused", facts: done.facts } };
  }
  const outcome = { ...done, nearlyFull: isNearlyFullCodex(request, received.bytes.length, host.intake.maxBytes) };
  const kept = (foldable || signed) && received.bytes.length <= host.keptBytes ? received : undefined;
  return { answer: send(host, url, request, view ?? received.raw), outcome, foldable, signed, kept };
}

/** The answer to an attempt, or to the client's own body where the provider refuses a signed view and takes that. */
async function orUnchanged(
  { answer, outcome, signed, kept }: Attempt,
  job: Job,
  url: URL,
  request: Request,
): Promise<Exchange> {
  const { host, owner } = job;
  const response = await answer;
  if (!signed || !kept || response instanceof Error || !REFUSALS.includes(response.status))
    return { response, outcome };
  const own = await send(host, url, request, kept.raw);
  if (own instanceof Error) return { response: own, outcome };
  // Both were refused, so the signature is not the cause. The view's figures are the ones that the client must act on.
  const [used, unused] = REFUSALS.includes(own.status) || own.status === 413 ? [response, own] : [own, response];
  await unused.arrayBuffer().catch(() => {});
  if (!used.ok) return { response: used, outcome };
  refusedOwners.set(host, (refusedOwners.get(host) ?? new Set<string>()).add(owner));
  return { response: own, outcome: { skipped: "refused", facts: outcome.facts } };
}

async function isStale(host: Host, response: Response | Error): Promise<boolean> {
  if (response instanceof Error || response.status !== 400) return false;
  const text = await new Response(host.decode(response.clone())).text().catch(() => "");
  return text.includes(STALE_THINKING);
}

async function sendView(job: Job, url: URL, request: Request): Promise<Exchange> {
  const { host, owner } = job;
  // The answer is awaited outside, so that the room is let go of while the model thinks.
  const first = await withBody({ request, owner, intake: host.intake }, async (received) =>
    attempt(received, job, url, request),
  );
  const { outcome, foldable, kept } = first;
  const response = await first.answer;
  if (!foldable || !(await isStale(host, response))) return orUnchanged(first, job, url, request);

  markFolded(host.marks, foldable);
  if (kept) {
    const again = await orUnchanged(attempt(kept, job, url, request), job, url, request);
    return { response: again.response, outcome: { ...again.outcome, retried: true } };
  }
  // The body is gone, but Anthropic's SDKs send it again when they are told to, and then it is folded.
  const refusal = new Response((response as Response).body, response as Response);
  refusal.headers.set("x-should-retry", "true");
  return { response: refusal, outcome };
}

export async function exchange(job: Job, url: URL, request: Request): Promise<Exchange> {
  try {
    return await sendView(job, url, request);
  } catch (error) {
    if (!(error instanceof ServiceError) || error.code !== "body_too_large") throw error;
    const limit = job.host.intake.maxBytes;
    const declared = declaredLength(request) ?? 0;
    const bytes = declared > limit ? declared : limit * GUESSED_EXCESS;
    return { response: tooLong(request, job.endpoint.format, bytes, limit, error.message), outcome: { fault: error } };
  }
}
