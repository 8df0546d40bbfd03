// One request, as rows in which the truth stands beside the view.

import { isFields } from "../../../src/check.js";
import type { Call, Message } from "../../../src/formats/message.js";
import type { Kind } from "../../../src/index.js";
import type { Fate, Plan, Reason, ViewResult, ViewStep } from "../../../src/plan/index.js";
import { hashText, resultRef } from "../../../src/refs.js";
import { argumentsOf } from "../../../src/rules/action.js";
import { brief } from "../../../src/text/clip.js";
import { aligned, type Block, gapOf, linesOf, unchanged } from "./blocks.js";
import { asLines } from "./hidden.js";
import { markersIn, rangeOf, shownAmong } from "./markers.js";

/** Whose markers they are: a result's, by its position, or the notice's of the steps that are dropped from one on. */
export type Owner = { readonly result: number } | { readonly step: number };

/** Gives a number that JavaScript cannot hold its digits back, in a text that was printed from the body. */
export type Respell = (text: string) => string;

export interface Entry {
  readonly label: string;
  readonly fate: Fate;
  /** What a result was taken for, and the rule that changed it. */
  readonly kind?: Kind;
  readonly reason?: Reason | undefined;
  /** The view has the text of an HTML page. That counts as packing, but is not the same in fewer tokens. */
  readonly isPageText?: boolean;
  readonly tokens?: readonly [before: number, after: number];
  readonly owner?: Owner;
  /** By which a result can be recalled. */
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

function callText(call: Call, respell: Respell = String): string[] {
  // An action that is written in prose is among the words already.
  if (call.leaves.length === 0 && typeof call.input === "string") return [];
  const { input } = argumentsOf(call);
  const fields = isFields(input) ? Object.entries(input) : [["input", input] as const];
  const texts = fields.map(([, value]) => {
    const json = respell(JSON.stringify(value) ?? "");
    return json.startsWith('"') ? (JSON.parse(json) as string) : json;
  });
  if (texts.length === 1) return [`→ ${call.name}: ${texts[0]}`];
  return [`→ ${call.name}`, ...fields.map(([key], at) => `  ${key}: ${texts[at]!.replaceAll("\n", "\n    ")}`)];
}

/** Encrypted reasoning is priced as media too, but counts as no attachment. */
const attached = (media: Message["media"]): string => (media?.count ? `, with ${media.count} attached` : "");

function wordsOf({ role, words, calls, media }: Message, respell?: Respell): Entry[] {
  const text = [...words, ...calls.flatMap((call) => callText(call, respell))].filter(Boolean).join("\n");
  if (role === "tool" || !(text || media?.count)) return [];
  return [{ label: role + attached(media), fate: "whole", blocks: unchanged(text) }];
}

function thinkingOf({ thinking }: Message, removed: boolean): Entry[] {
  const text = thinking.join("\n");
  if (thinking.length === 0) return [];
  const blocks = removed ? [gapOf(linesOf(text), 1, [])] : unchanged(text);
  return [{ label: "thinking", fate: removed ? "dropped" : "whole", blocks }];
}

/** Absent unless the result was cut or packed line by line, and has no pointers. */
function numbersOf({ form, preview, kind }: ViewResult): readonly number[] | undefined {
  return !kind.asLines && preview?.text === form?.text && preview?.lines.some(Boolean) ? preview.lines : undefined;
}

export function entryOf(plan: Plan, result: ViewResult, respell: Respell): Entry {
  const { action, truth, kind, fate, reason, form, preview, position, answer } = result;
  const text = respell(truth.text);
  // Most results that stay whole are drawn without being read again.
  const lined = form && text.includes("\r") ? asLines(plan, result, text) : text;
  const pinned = preview?.text === form?.text || reason === "repeat" ? (preview?.pinned ?? []) : [];
  return {
    label: `${action.tool} result${attached(truth.media)}`,
    fate,
    kind: kind.name,
    reason,
    isPageText: reason === "packed" && form!.text.includes("[pinfold: the text of an HTML page"),
    isOpen: kind.name === "log" && form !== undefined && linesOf(form.text).length <= OPEN_LINES,
    tokens: [Math.round(result.wholeTokens * plan.view.unit), Math.round(result.tokens * plan.view.unit)],
    owner: { result: position },
    ref: result.ref ?? (answer ? undefined : resultRef(position, hashText(plan.settings.scanner, truth.text))),
    blocks: form && fate !== "whole" ? aligned(lined, respell(form.text), pinned, numbersOf(result)) : unchanged(text),
  };
}

/** Only where all that a cut hides is whole lines. A line that lost its colours or its padding is still shown. */
export function lineCountsOf(plan: Plan, result: ViewResult) {
  const { form, preview, truth } = result;
  const numbers = numbersOf(result);
  if (!numbers || preview!.whole) return undefined;
  const markers = markersIn(form!.text).flatMap(([marker]) => (truth.text.includes(marker) ? [] : marker));
  if (markers.some((marker) => marker.startsWith("[pinfold: passage"))) return undefined;
  const all = linesOf(asLines(plan, result, truth.text)).length;
  const omitted = markers.reduce((sum, marker) => {
    const [first, last] = rangeOf(marker) ?? [1, 0];
    return sum + Math.min(last, all) + 1 - first - shownAmong(marker);
  }, 0);
  return { all, omitted, pinned: preview!.pinned.length };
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
      {
        label: "turns and results",
        fate: "dropped",
        reason: "window full",
        unit: "step",
        owner: { step: steps[0]!.index },
        blocks: [notice],
      },
      ...outliving.flatMap((message) => wordsOf(message)),
    ],
  };
}

export function rowOf(plan: Plan, steps: readonly ViewStep[], respell: Respell): Row {
  const step = steps[0]!;
  if (step.dropped) return droppedRow(steps);
  let next = 0;
  const entries = step.messages.flatMap((message) => [
    ...thinkingOf(message, step.thinkingRemoved),
    ...message.results.map(() => entryOf(plan, step.results[next++]!, respell)),
    ...wordsOf(message, respell),
  ]);
  return { title: step.index === 0 ? "Opening" : `Step ${step.index}`, entries };
}
