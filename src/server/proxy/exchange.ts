// One request with a history: read, compacted and sent, and sent once more if the provider finds its thinking stale.
import { declaredLength, type Received, withBody } from "../body.js";
import { ServiceError } from "../errors.js";
import type { Host, Outgoing } from "../host.js";
import { forwardedHeaders } from "./headers.js";
import { isNearlyFullCodex } from "./nearly-full.js";
import type { Outcome } from "./outcome.js";
import { type Job, rewrite } from "./rewrite.js";
import { markFolded } from "./timeline.js";
import { tooLong } from "./too-long.js";

/** Anthropic's words for signed thinking whose history has changed, as it does when options or versions do. */
const STALE_THINKING = "bound to a different conversation";
/** How far past the limit a body of unknown size is said to be, and so how much a client leaves out to get under it. */
const GUESSED_EXCESS = 1.2;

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

function attempt(received: Received, job: Job, url: URL, request: Request) {
  const { view, outcome: done, foldable } = rewrite(received.bytes, job);
  const outcome = { ...done, nearlyFull: isNearlyFullCodex(request, received.bytes.length, job.host.intake.maxBytes) };
  const kept = foldable && received.bytes.length <= job.host.keptBytes ? received : undefined;
  return { answer: send(job.host, url, request, view ?? received.raw), outcome, foldable, kept };
}

async function isStale(host: Host, response: Response | Error): Promise<boolean> {
  if (response instanceof Error || response.status !== 400) return false;
  const text = await new Response(host.decode(response.clone())).text().catch(() => "");
  return text.includes(STALE_THINKING);
}

async function sendView(job: Job, url: URL, request: Request): Promise<Exchange> {
  const { host, owner } = job;
  // The answer is awaited outside, so that the room is let go of while the model thinks.
  const { answer, outcome, foldable, kept } = await withBody(
    { request, owner, intake: host.intake },
    async (received) => attempt(received, job, url, request),
  );
  const response = await answer;
  if (!foldable || !(await isStale(host, response))) return { response, outcome };

  markFolded(host.marks, foldable);
  if (kept) {
    const again = attempt(kept, job, url, request);
    return { response: await again.answer, outcome: { ...again.outcome, retried: true } };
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
