// The planner's decisions, written back into the request's own messages.
import type { Fields } from "../check.js";
import { reword } from "./blocks.js";
import type { Edit, Replacement, Rewritten } from "./format.js";
import type { Result, Step } from "./message.js";
import { mayBeClaude } from "./models.js";
import { withoutMarkers } from "./output.js";
import type { Request } from "./read.js";

/** New text for `words[index]` of the user's message at index `message` of the request. */
export interface Rewording {
  readonly message: number;
  readonly index: number;
  readonly text: string;
}

/** What becomes of one step. */
export interface Decision {
  /** One entry for each of its results, in order. `form` is absent where the result stays whole. */
  readonly results: readonly { readonly form: Replacement | undefined }[];
  /** `"actions"`: the turn and its results go, and the user's text stays. `"all"`: only system text stays. */
  readonly dropped: false | "actions" | "all";
  /** The notice that stands in its place, if it is the first of a run of dropped steps. */
  readonly notice: string | undefined;
  readonly thinkingRemoved: boolean;
  readonly words?: readonly Rewording[] | undefined;
}

/** Whether `Replacement.attach` can show this result's attachments again. They then cost its `media`. */
export function mayAttach({ attachments, inValue, uncuttable }: Result): boolean {
  return attachments !== undefined && !inValue && !uncuttable;
}

function resolved({ steps }: Request, form: Replacement | undefined): Rewritten | undefined {
  const place = form?.attach;
  if (!place) return form;
  const step = steps.findLast(({ start }) => start <= place.message);
  const result = step?.messages[place.message - step.start]?.results[place.result];
  return result && mayAttach(result) ? { ...form, attached: result.attachments!.map(withoutMarkers) } : form;
}

/** Message `at` of a step as the view has it: `undefined` if it is gone, by reference if untouched. */
function written(
  request: Request,
  { start, messages }: Step,
  at: number,
  firstResult: number,
  decision: Decision,
): unknown {
  const { role, results, thinking } = messages[at]!;
  const { dropped, words } = decision;
  if (dropped && role !== "system" && (role !== "user" || dropped === "all")) return undefined;

  const { format, raw } = request;
  let message: unknown = raw[start + at];
  if (words && role === "user") {
    for (const { message: place, index, text } of words) {
      if (place === start + at) message = (format.reword ?? reword)(message as Fields, index, text);
    }
  }
  const removeThinking = decision.thinkingRemoved && thinking.length > 0;
  const end = firstResult + results.length;
  let changed = removeThinking;
  for (let result = firstResult; result < end; result++) changed ||= Boolean(dropped || decision.results[result]!.form);
  if (!changed) return message;
  const forms: Edit["results"][number][] = [];
  for (let result = firstResult; result < end; result++) {
    forms.push(dropped ? "remove" : resolved(request, decision.results[result]!.form));
  }
  return format.rewrite(message as Fields, { results: forms, removeThinking });
}

const hasForm = ({ form }: Decision["results"][number]): boolean => form !== undefined;

/** Appends what is left of step `index` to `view`. */
export function writeStep(request: Request, index: number, decision: Decision, view: unknown[]): void {
  const step = request.steps[index]!;
  if (!decision.dropped && !decision.thinkingRemoved && !decision.words && !decision.results.some(hasForm)) {
    const { raw, steps } = request;
    for (let at = step.start, end = steps[index + 1]?.start ?? raw.length; at < end; at++) view.push(raw[at]);
    return;
  }
  for (let at = 0, result = 0; at < step.messages.length; result += step.messages[at++]!.results.length) {
    const message = written(request, step, at, result, decision);
    if (message !== undefined) view.push(message);
  }
}

function moveLast(view: unknown[], places: readonly number[]): void {
  const first = places[0]!;
  const moved = new Set(places);
  const tail = view.splice(first);
  for (const isMoved of [false, true]) {
    for (const [at, message] of tail.entries()) if (moved.has(first + at) === isMoved) view.push(message);
  }
}

/**
 * Claude takes a system message only between a user's turn and an assistant's. So where the turn after one is gone, it
 * waits for the next that is left, behind the notice and the user's text. What opens the request stays first.
 */
function writeMessages(request: Request, decisions: readonly Decision[]): unknown[] {
  const { format, model, raw, steps } = request;
  const ordersSystem = format.carriesClaude === true && mayBeClaude(model);
  const view: unknown[] = [];
  if (!decisions.some(({ dropped }) => dropped)) {
    for (let index = 0; index < decisions.length; index++) writeStep(request, index, decisions[index]!, view);
    return view;
  }
  /** The places in the view of the system messages since the last turn. */
  const waiting: number[] = [];
  let hasOpened = false;
  let turnIsGone = false;
  for (let index = 0; index < decisions.length; index++) {
    const decision = decisions[index]!;
    const step = steps[index]!;
    if (decision.notice !== undefined) view.push(format.notice(decision.notice, raw, step.start));
    for (let at = 0, result = 0; at < step.messages.length; result += step.messages[at++]!.results.length) {
      const { role } = step.messages[at]!;
      const message = written(request, step, at, result, decision);
      if (role !== "system") hasOpened = true;
      else if (hasOpened && ordersSystem) waiting.push(view.length);
      if (role === "assistant") {
        if (message !== undefined && waiting.length > 0) {
          if (turnIsGone) moveLast(view, waiting);
          waiting.length = 0;
        }
        turnIsGone = message === undefined;
      }
      if (message !== undefined) view.push(message);
    }
  }
  if (turnIsGone && waiting.length > 0) moveLast(view, waiting);
  return view;
}

/** The body with the view in place of its messages; the body itself if nothing differs. */
export function writeRequest<Body>(body: Body, request: Request, decisions: readonly Decision[]): Body {
  const { format, raw } = request;
  let view = writeMessages(request, decisions);
  if (view.length === raw.length && view.every((message, index) => message === raw[index])) return body;
  if (format.mend && decisions.some(({ dropped, thinkingRemoved }) => dropped || thinkingRemoved))
    view = format.mend(view);
  return (Array.isArray(body) ? view : { ...body, [request.key]: view }) as Body;
}
