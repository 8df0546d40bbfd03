// Packing and cutting are each kind's own. This tells a kind what it needs to know, and shows what it gives.
import type { Preview } from "../../cutting/preview.js";
import type { Message } from "../../formats/message.js";
import type { Action } from "../../harness/action.js";
import { isUserSpeaking } from "../../harness/voices.js";
import { type Asked, type Context, changed, cutToFit, cutToLimit, packResult } from "../../kinds/index.js";
import type { ViewResult } from "../entries.js";
import { wantedNames } from "../identifiers.js";
import type { Plan } from "../plan.js";
import type { Reason } from "../reasons.js";
import type { Room } from "./room.js";

/** An assistant that has said nothing for this many steps has moved on from what it said. */
const SAID_STEPS = 3;

const wordsOf = (messages: readonly Message[]): string => messages.flatMap(({ words }) => words).join("\n");

function askedAt({ view, activity }: Plan): Asked {
  const said = view.steps.slice(-SAID_STEPS).map(({ messages }) => {
    return wordsOf(messages.filter(({ role }) => role === "assistant"));
  });
  return {
    question: wordsOf(activity.latestUserStep.messages.filter(isUserSpeaking)),
    said: said.findLast(Boolean) ?? "",
  };
}

export function contextOf(plan: Plan, action: Action, refOf: () => string): Context {
  const { scanner, failures, packing } = plan.settings;
  return {
    scanner,
    failures,
    packing: packing === "thin" && plan.activity.editsByLine ? "on" : packing,
    action,
    get ref() {
      return refOf();
    },
    asked: () => askedAt(plan),
    wanted: () => wantedNames(plan),
  };
}

function contextFor(plan: Plan, result: ViewResult): Context {
  const context = contextOf(plan, result.action, () => plan.view.refOf(result));
  // A value is parsed again on its way out, so packing its text would save nothing.
  return result.truth.printed ? changed(context, { packing: "off" }) : context;
}

/** What a result would be, cut to `maxTokens`. */
export function previewOf(plan: Plan, result: ViewResult, maxTokens: number): Preview {
  return cutToFit(result.kind, result.truth.text, maxTokens, contextFor(plan, result));
}

export function cap(plan: Plan, result: ViewResult, maxTokens: number, reason: Reason): boolean {
  return plan.view.cap(result, previewOf(plan, result, maxTokens), reason);
}

/** On arrival: a harness's blocks come on top of the room, and each part of a result has its own limit. */
export function capToLimit(plan: Plan, { result, room, limits }: Room): void {
  const preview = cutToLimit(result.kind, result.truth.text, room, limits, contextFor(plan, result));
  plan.view.cap(result, preview, preview.whole ? "packed" : "over its limit");
}

export function pack(plan: Plan, result: ViewResult): void {
  const packed = packResult(result.kind, result.truth.text, contextFor(plan, result));
  if (packed) plan.view.cap(result, packed, "packed");
}
