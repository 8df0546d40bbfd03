import { formatNamed } from "../../formats/index.js";
import { readRequest } from "../../formats/read.js";
import { compact, type Options, PinfoldError } from "../../index.js";
import type { Bytes } from "../body.js";
import { logFailure } from "../errors.js";
import type { Host } from "../host.js";
import type { Settings } from "../settings.js";
import { isSignedRequest } from "./billing.js";
import type { Outcome } from "./outcome.js";
import type { Endpoint } from "./providers.js";
import { type Keys, keysOf, markSent, stepsSentElsewhere, timelineOf } from "./timeline.js";

export interface Job {
  readonly host: Host;
  readonly owner: string;
  readonly endpoint: Endpoint;
  readonly settingsFor: (model: string | undefined) => Settings;
}

export interface Rewritten {
  /** Absent where the request goes on as it came. */
  readonly view?: string;
  readonly outcome: Outcome;
  /** The request's names, if it holds signed thinking that a fold may remove. */
  readonly foldable?: Keys | undefined;
}

/** The settings with what the proxy remembers of this conversation, which from now on includes this request. */
function withTimeline(request: unknown, options: Options, { host, owner }: Job): [Options, Keys | undefined] {
  const { steps } = readRequest(request, options);
  const thinks = steps.some(({ messages }) => messages.some(({ thinking }) => thinking.length > 0));
  const mayFold = thinks && options.thinking !== "keep";
  if (!mayFold && !host.keepsTimes) return [options, undefined];

  const history = keysOf(owner, steps);
  if (host.keepsTimes) markSent(host.marks, history, Date.now());
  const { times, foldAt } = timelineOf(host.marks, history);
  // The provider has shown that it binds thinking, whatever the model's name suggests.
  const folds: Options = foldAt.length > 0 ? { foldAt: [...(options.foldAt ?? []), ...foldAt], thinking: "strip" } : {};
  // Claude Code resumes what it began without the proxy. To cut those steps now would void their cache and thinking.
  const isResumed = host.keepsTimes && thinks && foldAt.length === 0 && isSignedRequest(request);
  const sent = isResumed ? steps[stepsSentElsewhere(host.marks, history)]!.start : 0;
  const pins: Options = sent > 0 ? { pin: Array.from({ length: sent }, (_, index) => index) } : {};
  return [{ ...(host.keepsTimes && { times }), ...pins, ...options, ...folds }, mayFold ? history.at(-1) : undefined];
}

/** It never throws: whether a request is acceptable is for the provider to say. */
export function rewrite(bytes: Bytes, job: Job): Rewritten {
  try {
    const { format, within } = job.endpoint;
    const { listKey } = formatNamed(format);
    const { value, stringify } = job.host.parse(bytes, within ? [within, listKey] : [listKey]);
    const fields: Record<string, unknown> = Object(value);
    const model = job.endpoint.model ?? (typeof fields.model === "string" ? fields.model : undefined);
    const request = within ? fields[within] : value;
    const { shadow, ...settings } = job.settingsFor(model);
    const [options, foldable] = withTimeline(request, { format, model, ...settings }, job);
    const { body, report } = compact(request, options);
    if (shadow) return { outcome: { skipped: "shadow", report } };
    if (body === request) return { outcome: { skipped: "unchanged", report }, foldable };
    return { view: stringify(within ? { ...fields, [within]: body } : body), outcome: { report }, foldable };
  } catch (error) {
    if (error instanceof PinfoldError) return { outcome: { skipped: "unreadable", fault: error } };
    logFailure(error);
    return { outcome: { skipped: "internal" } };
  }
}
