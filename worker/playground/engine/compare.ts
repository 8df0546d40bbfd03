// One request, as rows in which the truth stands beside the view.

import { isFields } from "../../../src/check.js";
import type { Call, Message } from "../../../src/formats/message.js";
import { cap, estimateTokens, type Kind, type Options } from "../../../src/index.js";
import type { Fate, Plan, Reason, ViewResult, ViewStep } from "../../../src/plan/index.js";
import { hashText, resultRef } from "../../../src/refs.js";
import { argumentsOf } from "../../../src/rules/action.js";
import { scannerFor } from "../../../src/scan/index.js";
import { brief } from "../../../src/text/clip.js";
import { aligned, type Block, gapOf, linesOf, unchanged } from "./blocks.js";

export interface Entry {
  readonly label: string;
  readonly fate: Fate;
  /** What a result was taken for, and the rule that changed it. */
  readonly kind?: Kind;
  readonly reason?: Reason | undefined;
  readonly tokens?: readonly [before: number, after: number];
  /** What its markers stand for, where they do not say. */
  readonly ref?: string | undefined;
  /** Every kept line is drawn at once, since any of them may be what went wrong. */
  readonly isOpen?: boolean;
  /** What its lines are, if not lines. */
  readonly unit?: "step";
  readonly blocks: readonly Block[];
}

export interface Row {
  readonly title: string;
  readonly entries: readonly Entry[];
}

/** How many steps of a dropped run are listed. */
const LISTED_STEPS = 6;
/** A log that is cut to this many lines is drawn whole. Twenty of them are as much as a page draws quickly. */
const OPEN_LINES = 300;

/** A step, or the dropped steps that share a notice. */
export function groupsOf({ view: { steps } }: Plan): ViewStep[][] {
  const groups: ViewStep[][] = [];
  for (const step of steps) {
    if (step.dropped && step.notice === undefined) groups.at(-1)!.push(step);
    else groups.push([step]);
  }
  return groups;
}

export function isChanged([step]: readonly ViewStep[]): boolean {
  return Boolean(step!.dropped) || step!.results.some(({ fate }) => fate !== "whole");
}

function callText(call: Call): string[] {
  // An action that is written in prose is among the words already.
  if (call.leaves.length === 0 && typeof call.input === "string") return [];
  const { input } = argumentsOf(call);
  const fields = isFields(input) ? Object.entries(input) : [["input", input] as const];
  const texts = fields.map(([, value]) => (typeof value === "string" ? value : (JSON.stringify(value) ?? "")));
  if (texts.length === 1) return [`→ ${call.name}: ${texts[0]}`];
  return [`→ ${call.name}`, ...fields.map(([key], at) => `  ${key}: ${texts[at]!.replaceAll("\n", "\n    ")}`)];
}

/** Encrypted reasoning is priced as media too, but counts as no attachment. */
const attached = (media: Message["media"]): string => (media?.count ? `, with ${media.count} attached` : "");

function wordsOf({ role, words, calls, media }: Message): Entry[] {
  const text = [...words, ...calls.flatMap(callText)].filter(Boolean).join("\n");
  if (role === "tool" || !(text || media?.count)) return [];
  return [{ label: role + attached(media), fate: "whole", blocks: unchanged(text) }];
}

function thinkingOf({ thinking }: Message, removed: boolean): Entry[] {
  const text = thinking.join("\n");
  if (thinking.length === 0) return [];
  const blocks = removed ? [gapOf(linesOf(text), 1, [])] : unchanged(text);
  return [{ label: "thinking", fate: removed ? "dropped" : "whole", blocks }];
}

function resultOf(
  plan: Plan,
  { action, truth: { text, media }, kind, fate, reason, form, preview, ref, ...size }: ViewResult,
): Entry {
  return {
    label: `${action.tool} result${attached(media)}`,
    fate,
    kind: kind.name,
    reason,
    isOpen: kind.name === "log" && form !== undefined && linesOf(form.text).length <= OPEN_LINES,
    tokens: [Math.round(size.wholeTokens * plan.view.unit), Math.round(size.tokens * plan.view.unit)],
    ref,
    blocks: form ? aligned(text, form.text, preview?.pinned ?? []) : unchanged(text),
  };
}

function droppedRow(steps: readonly ViewStep[]): Row {
  const listed = steps.map(({ index, actions, messages }) => {
    const did = actions.map(({ tool, subject }) => `${tool}: ${subject}`).join("; ");
    return `step ${index}  ${brief(did || messages.flatMap(({ words }) => words).join(" "), 120)}`;
  });
  const outliving = steps.flatMap(({ messages, dropped }) =>
    messages.filter(({ role }) => role === "system" || (role === "user" && dropped !== "all")),
  );
  const notice = gapOf(listed, undefined, [steps[0]!.notice!], LISTED_STEPS);
  return {
    title: steps.length > 1 ? `Steps ${steps[0]!.index}–${steps.at(-1)!.index}` : `Step ${steps[0]!.index}`,
    entries: [
      { label: "turns and results", fate: "dropped", reason: "window full", unit: "step", blocks: [notice] },
      ...outliving.flatMap(wordsOf),
    ],
  };
}

export function rowOf(plan: Plan, steps: readonly ViewStep[]): Row {
  const step = steps[0]!;
  if (step.dropped) return droppedRow(steps);
  let next = 0;
  const entries = step.messages.flatMap((message) => [
    ...thinkingOf(message, step.thinkingRemoved),
    ...message.results.map(() => resultOf(plan, step.results[next++]!)),
    ...wordsOf(message),
  ]);
  return { title: step.index === 0 ? "Opening" : `Step ${step.index}`, entries };
}

/** A log as a history of one result, so that `recall` serves its markers too. */
export function historyOfLog(text: string): unknown {
  return [{ turn: 0, role: "tool", text }];
}

export function entryOfLog(text: string, { capTokens }: Options): Entry {
  const capped = cap(text, { maxTokens: capTokens });
  return {
    label: "output",
    fate: capped.text === text ? "whole" : "capped",
    reason: capped.text === text ? undefined : "over its limit",
    tokens: [estimateTokens(text), capped.tokens],
    ref: resultRef(1, hashText(scannerFor(), text)),
    isOpen: true,
    blocks: aligned(text, capped.text, capped.pinned),
  };
}
