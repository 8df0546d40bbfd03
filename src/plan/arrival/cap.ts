// Packing and cutting are each kind's own. This tells a kind what it needs to know, and shows what it gives.
import type { Preview } from "../../cut/preview.js";
import type { Message } from "../../formats/message.js";
import { type Asked, type Context, cutToFit, cutToLimit, packResult } from "../../kinds/index.js";
import type { Action } from "../../rules/action.js";
import { isUserSpeaking } from "../../rules/voices.js";
import type { Scanner } from "../../scan/index.js";
import type { Plan } from "../plan.js";
import type { ViewResult } from "../view/entries.js";
import type { Room } from "./room.js";

/** An assistant that has said nothing for this many steps has moved on from what it said. */
const SAID_STEPS = 3;

/** Packing a shorter result saves a few tokens, and is not worth a change. */
const LEAST_PACKED = 40;

const wordsOf = (messages: readonly Message[]): string => messages.flatMap(({ words }) => words).join("\n");

function askedAt({ view, activity }: Plan): Asked {
  const said = view.steps.slice(-SAID_STEPS).map(({ messages }) => {
    return wordsOf(messages.filter(({ role }) => role === "assistant"));
  });
  return {
    question: wordsOf(activity.latestUserStep.messages.filter(isUserSpeaking)),
    said: said.findLast(Boolean) ?? "",
    did: view.steps
      .slice(-1 - SAID_STEPS, -1)
      .flatMap(({ actions }) => actions.map(({ subject }) => subject))
      .reverse()
      .join("\n"),
  };
}

/** A class, since `ref` is worked out only for a kind that writes a marker, and a getter on a literal is slow. */
export class PlanContext implements Context {
  readonly scanner: Scanner;
  readonly failures: readonly string[];
  readonly packing: Context["packing"];

  constructor(
    private readonly plan: Plan,
    readonly action: Action,
    private readonly refOf: () => string,
    mayPack = true,
  ) {
    const { scanner, failures, packing } = plan.settings;
    this.scanner = scanner;
    this.failures = failures;
    this.packing = !mayPack ? "off" : packing === "thin" && plan.activity.editsByLine ? "on" : packing;
  }

  get ref(): string {
    return this.refOf();
  }

  readonly asked = (): Asked => askedAt(this.plan);
}

function contextFor(plan: Plan, result: ViewResult): Context {
  // A value is parsed again on its way out, so packing its text would save nothing.
  return new PlanContext(plan, result.action, () => plan.view.refOf(result), !result.truth.printed);
}

export function pack(plan: Plan, result: ViewResult): void {
  if (result.tokens < LEAST_PACKED || !result.kind.pack) return;
  const packed = packResult(result.kind, result.truth.text, contextFor(plan, result));
  if (packed) plan.view.cap(result, packed, "packed");
}

/** Cuts a result's output to its limit. What the harness put around that comes on top. */
export function capToLimit(plan: Plan, { result, limit, limits }: Room): void {
  const preview = cutToLimit(result.kind, result.truth.text, limit, limits, contextFor(plan, result), result.tokens);
  plan.view.cap(result, preview, preview.whole ? "packed" : "over its limit");
}

/** What a result would be, cut to `maxTokens` in all. */
export function previewOf(plan: Plan, result: ViewResult, maxTokens: number): Preview {
  return cutToFit(result.kind, result.truth.text, maxTokens, contextFor(plan, result));
}

export function capToFit(plan: Plan, result: ViewResult, maxTokens: number): void {
  plan.view.cap(result, previewOf(plan, result, maxTokens), "cut to fit");
}
