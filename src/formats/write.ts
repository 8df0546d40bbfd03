// The planner's decisions, written back into the request's own messages.
import type { Fields } from "../check.js";
import { reword } from "./blocks.js";
import type { Edit, Replacement, Rewritten } from "./format.js";
import type { Message, Result } from "./message.js";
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
export function mayAttach({ attachments, inValue, fixed }: Result): boolean {
  return attachments !== undefined && !inValue && !fixed;
}

function resolved({ steps }: Request, form: Replacement | undefined): Rewritten | undefined {
  const place = form?.attach;
  if (!place) return form;
  const step = steps.findLast(({ start }) => start <= place.message);
  const result = step?.messages[place.message - step.start]?.results[place.result];
  return result && mayAttach(result) ? { ...form, attached: result.attachments!.map(withoutMarkers) } : form;
}

/** Hands each message of a step to `take`, as the view has it: `undefined` if it is gone, by reference if untouched. */
function eachWritten(
  request: Request,
  index: number,
  decision: Decision,
  take: (message: unknown, role: Message["role"]) => void,
): void {
  const { format, raw, steps } = request;
  const { start, messages } = steps[index]!;
  const { dropped } = decision;
  let next = 0;
  for (let at = 0; at < messages.length; at++) {
    const { role, results, thinking } = messages[at]!;
    const first = next;
    next += results.length;
    if (dropped && role !== "system" && (role !== "user" || dropped === "all")) {
      take(undefined, role);
      continue;
    }

    let message: unknown = raw[start + at];
    if (decision.words && role === "user") {
      for (const { message: place, index: word, text } of decision.words) {
        if (place === start + at) message = (format.reword ?? reword)(message as Fields, word, text);
      }
    }
    const removeThinking = decision.thinkingRemoved && thinking.length > 0;
    let changed = removeThinking;
    for (let result = first; result < next; result++) changed ||= Boolean(dropped || decision.results[result]!.form);
    if (changed) {
      const forms: Edit["results"][number][] = [];
      for (let result = first; result < next; result++) {
        forms.push(dropped ? "remove" : resolved(request, decision.results[result]!.form));
      }
      message = format.rewrite(message as Fields, { results: forms, removeThinking });
    }
    take(message, role);
  }
}

/** Appends what is left of step `index` to `view`. */
export function writeStep(request: Request, index: number, decision: Decision, view: unknown[]): void {
  eachWritten(request, index, decision, (message) => message === undefined || view.push(message));
}

/**
 * Claude takes a system message only between a user's turn and an assistant's. So where the turn after one is gone, it
 * waits for the next that is left, behind the notice and the user's text. What opens the request stays first.
 */
function writeMessages(request: Request, decisions: readonly Decision[]): unknown[] {
  const { format, model, raw, steps } = request;
  const ordersSystem = format.carriesClaude === true && mayBeClaude(model);
  const view: unknown[] = [];
  const waiting: unknown[] = [];
  /** How many messages open the view and are system text, and how many end it and are. */
  let opening = 0;
  let closing = 0;
  let turnIsGone = false;
  const release = (): void => {
    for (const message of waiting) view.push(message);
    waiting.length = 0;
    turnIsGone = false;
  };
  const loseTurn = (): void => {
    if (!ordersSystem) return;
    for (const message of view.splice(view.length - closing)) waiting.push(message);
    closing = 0;
    turnIsGone = true;
  };
  function take(message: unknown, role: Message["role"]): void {
    if (message === undefined) {
      if (role === "assistant") loseTurn();
    } else if (role !== "system") {
      if (role === "assistant" && turnIsGone) release();
      view.push(message);
      closing = 0;
    } else if (turnIsGone) waiting.push(message);
    else if (view.push(message) === opening + 1) opening++;
    else closing++;
  }
  decisions.forEach((decision, index) => {
    if (decision.notice !== undefined) {
      loseTurn();
      take(format.notice(decision.notice, raw, steps[index]!.start), "user");
    }
    eachWritten(request, index, decision, take);
  });
  release();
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
