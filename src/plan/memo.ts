// The plans of recent requests, so that in an agent loop each call replays only its new steps. This is only for speed.
// A plan is found by its content, not by the identity of messages: that notices a message changed in place, and serves
// a server that parses each request anew. Comparing a string with itself costs nothing, and with a copy, one memcmp.
import type { Media, Message, Step } from "../formats/message.js";
import type { Request } from "../formats/read.js";
import type { Summary } from "../options.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

const MAX_PLANS = 64;
/** Of the truth, in estimated tokens: some 16 MB of text. The latest plan stays up to twice that, alone. */
let maxTokens = 4_000_000;

/** For a process that serves many conversations, and has the memory. */
export function rememberUpTo(tokens: number): void {
  maxTokens = tokens;
}

interface Memo {
  readonly plan: Plan;
  /** Of the truth, when the plan was kept. */
  readonly tokens: number;
  readonly preamble: readonly string[];
  /** The messages as JSON, where the caller counts them: a count may hang on a field that pinfold does not read. */
  readonly counted: readonly string[];
}

/** The least recently used first. */
const memos: Memo[] = [];

function sameList<Item>(a: readonly Item[], b: readonly Item[], same: (a: Item, b: Item) => boolean): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!same(a[index]!, b[index]!)) return false;
  return true;
}

function sameValues<Value>(a: readonly Value[], b: readonly Value[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function sameMedia(a: Media | undefined, b: Media | undefined): boolean {
  return (
    a === b || (a?.tokens === b?.tokens && a?.bytes === b?.bytes && a?.count === b?.count && a?.large === b?.large)
  );
}

function sameCall(a: Message["calls"][number], b: typeof a): boolean {
  return a.id === b.id && a.name === b.name && sameValues(a.leaves, b.leaves);
}

function sameResult(a: Message["results"][number], b: typeof a): boolean {
  const sameState = a.failed === b.failed && a.running === b.running && a.uncuttable === b.uncuttable;
  return (
    sameState &&
    a.forProgram === b.forProgram &&
    a.id === b.id &&
    a.name === b.name &&
    a.text === b.text &&
    sameValues(a.parts ?? [], b.parts ?? []) &&
    sameMedia(a.media, b.media)
  );
}

function sameMessage(a: Message, b: Message): boolean {
  if (a === b) return true;
  if (
    a.role !== b.role ||
    a.hiddenThinking !== b.hiddenThinking ||
    a.undroppable !== b.undroppable ||
    a.fleeting !== b.fleeting ||
    !sameMedia(a.media, b.media)
  )
    return false;
  if (!sameValues(a.words, b.words) || !sameValues(a.thinking, b.thinking) || !sameValues(a.other, b.other))
    return false;
  if (a.calls.length !== b.calls.length || a.results.length !== b.results.length) return false;
  for (let at = 0; at < a.calls.length; at++) if (!sameCall(a.calls[at]!, b.calls[at]!)) return false;
  for (let at = 0; at < a.results.length; at++) if (!sameResult(a.results[at]!, b.results[at]!)) return false;
  return true;
}

function sameSummary(a: Summary, b: Summary): boolean {
  return a.at === b.at && a.text === b.text && sameValues(a.refs, b.refs);
}

function beginsWith(steps: readonly Step[], planned: readonly Step[]): boolean {
  // The opening, then from the newest back: conversations differ in their task, or else in their latest steps.
  for (let turn = 0; turn < planned.length; turn++) {
    const index = turn === 0 ? 0 : planned.length - turn;
    const then = planned[index]!.messages;
    const now = steps[index]!.messages;
    if (then === now) continue;
    if (then.length !== now.length) return false;
    for (let at = 0; at < then.length; at++) if (!sameMessage(then[at]!, now[at]!)) return false;
  }
  return true;
}

/** `undefined` for a message that JSON cannot hold, whose plan is then not kept. */
function jsonOf(message: unknown): string | undefined {
  try {
    return JSON.stringify(message);
  } catch {
    return undefined;
  }
}

function isContinuedBy({ plan, preamble, counted }: Memo, request: Request, now: Settings): boolean {
  const { settings: then } = plan;
  const { steps } = plan.view;
  if (steps.length > request.steps.length || !sameValues(then.rules, now.rules)) return false;
  const messages = request.steps[steps.length]?.start ?? request.raw.length;
  const sameBelow = (a: ReadonlySet<number>, b: ReadonlySet<number>, end: number): boolean =>
    a.size + b.size === 0 ||
    sameValues(
      [...a].filter((at) => at < end),
      [...b].filter((at) => at < end),
    );
  const handedOver = ({ summaries }: Settings): Summary[] => summaries.filter(({ at }) => at < steps.length);
  return (
    then.score === now.score &&
    then.countTokens === now.countTokens &&
    beginsWith(request.steps, steps) &&
    sameBelow(then.coldSteps, now.coldSteps, steps.length) &&
    sameBelow(then.foldAt, now.foldAt, steps.length) &&
    sameBelow(then.protectedMessages, now.protectedMessages, messages) &&
    sameList(handedOver(then), handedOver(now), sameSummary) &&
    sameValues(preamble, request.envelope.preamble) &&
    counted.every((json, at) => json === jsonOf(request.raw[at]))
  );
}

/** Takes out the plan that this request continues, so that a replay which throws leaves no half-made plan behind. */
export function takePlan(request: Request, settings: Settings): Plan | undefined {
  const index = memos.findLastIndex((memo) => isContinuedBy(memo, request, settings));
  return index < 0 ? undefined : memos.splice(index, 1)[0]!.plan;
}

export function keepPlan(plan: Plan, request: Request): void {
  if (plan.view.total.truthTokens > 2 * maxTokens) return;
  const counted = plan.settings.countTokens ? request.raw.map(jsonOf) : [];
  if (!counted.every((json) => json !== undefined)) return;
  memos.push({ plan, tokens: plan.view.total.truthTokens, preamble: request.envelope.preamble, counted });
  let held = memos.reduce((sum, { tokens }) => sum + tokens, 0);
  while (memos.length > MAX_PLANS || (memos.length > 1 && held > maxTokens)) held -= memos.shift()!.tokens;
}
