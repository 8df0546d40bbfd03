import { formatNamed } from "../../formats/index.js";
import { type Request, readRequest } from "../../formats/read.js";
import { compact, type Options, PinfoldError } from "../../index.js";
import { type Compaction, type Facts, factsOf } from "../../ledger/facts.js";
import { conversationOf, type KnownHashes } from "../../ledger/hashes.js";
import type { Group } from "../../ledger/record.js";
import { scanning } from "../../scan/index.js";
import type { Bytes } from "../body.js";
import { logFailure } from "../errors.js";
import type { Host } from "../host.js";
import type { Settings } from "../settings.js";
import { isSignedRequest } from "./billing.js";
import { drawGroup, lastingGroup, needsView, onlyToFit, sessionOf } from "./holdout.js";
import type { Outcome } from "./outcome.js";
import type { Endpoint } from "./providers.js";
import { type Keys, keysOf, markSent, stepsSentElsewhere, timelineOf } from "./timeline.js";

export interface Job {
  readonly host: Host;
  readonly owner: string;
  readonly endpoint: Endpoint;
  readonly headers: Headers;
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
function withTimeline(
  request: unknown,
  { steps }: Request,
  known: Keys[] | undefined,
  options: Options,
  { host, owner }: Job,
): [Options, Keys | undefined] {
  const thinks = steps.some(({ messages }) => messages.some(({ thinking }) => thinking.length > 0));
  const mayFold = thinks && options.thinking !== "keep";
  if (!mayFold && !host.keepsTimes) return [options, undefined];

  const history = known ?? keysOf(owner, steps);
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

/** A host that parses only what is new gives the same messages in request after request. */
const knownHashes: KnownHashes = new WeakMap();

/** A fault here must not cost the request its view, or the conversation would lose its cache. */
function factsFor(compaction: Compaction, group: Group | undefined, shadow: boolean): Facts | undefined {
  try {
    const { view, truth } = factsOf(compaction, knownHashes);
    const unsent = shadow ? compaction.report.tokensAfter : undefined;
    return {
      view: { ...view, "pinfold.group": group },
      truth: { ...truth, "pinfold.group": group, "pinfold.tokens.shadow": unsent },
    };
  } catch (error) {
    logFailure(error);
    return undefined;
  }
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
    const { shadow = false, holdout = 0, ...settings } = job.settingsFor(model);
    const given = { format, model, ...settings };
    const read = readRequest(request, given);

    const { host, owner } = job;
    const session = sessionOf(job.headers, request);
    const conversation = scanning(() => conversationOf(read, session, owner));
    const history = host.keepsTimes ? keysOf(owner, read.steps) : undefined;
    const drawn = shadow ? undefined : drawGroup(conversation, holdout);
    const group = history && !shadow ? lastingGroup(host.marks, history, session && conversation, drawn) : drawn;
    const chosen = group === "holdout" ? onlyToFit(given) : given;

    const [options, foldable] = withTimeline(request, read, history, chosen, job);
    const { body, report } = compact(request, options);
    const facts = factsFor({ body: request, request: read, options: chosen, report, conversation }, group, shadow);
    if (shadow) return { outcome: { skipped: "shadow", report, facts } };
    if (group === "holdout" && !needsView(report)) return { outcome: { skipped: "holdout", facts }, foldable };
    if (body === request) return { outcome: { skipped: "unchanged", report, facts }, foldable };
    return { view: stringify(within ? { ...fields, [within]: body } : body), outcome: { report, facts }, foldable };
  } catch (error) {
    if (error instanceof PinfoldError) return { outcome: { skipped: "unreadable", fault: error } };
    logFailure(error);
    return { outcome: { skipped: "internal" } };
  }
}
