// A step arrives. Its results are cut now, once, before they are first sent, which costs the cache nothing.

import { MARKER_START } from "../cutting/markers.js";
import type { Step } from "../formats/message.js";
import { capByShape } from "../kinds/by-shape.js";
import { checkLength } from "../limits.js";
import { isWorthAStub } from "./elide.js";
import { hasUserText, isPinned, isPlan, isProtected, mayCut, toolOptions } from "./floor.js";
import { wantedNames } from "./key-names.js";
import { readKind } from "./kind.js";
import { type Answer, pair } from "./pairing.js";
import { type Plan, type PlannedResult, type PlannedStep, refOf, warn } from "./plan.js";
import { MIN_REPEAT_LENGTH, pointAndRemember, rememberEdits } from "./pointers.js";
import { roomFor } from "./room.js";
import { noteActions, noteReread, noteSuperseded, usesOf } from "./use.js";
import { capped, reweigh, shrink, weighMessages } from "./weigh.js";

function newStep(plan: Plan, { start, messages }: Step): PlannedStep {
  const pinsActions = messages.some(
    ({ role, results }, at) =>
      (role === "assistant" || role === "tool" || results.length > 0) && isPinned(plan, start + at),
  );
  return {
    index: plan.steps.length,
    start,
    messages,
    actions: [],
    results: [],
    weights: weighMessages(plan, messages),
    sources: [],
    userTurns: (plan.steps.at(-1)?.userTurns ?? 0) + Number(hasUserText({ start, messages })),
    editsSoFar: plan.steps.at(-1)?.editsSoFar ?? 0,
    anchored: plan.steps.length === 0 || pinsActions || messages.some(({ anchored }) => anchored),
    dropped: false,
    notice: undefined,
    thinkingRemoved: false,
    tokens: 0,
    mediaBytes: 0,
    mediaCount: 0,
    run: undefined,
    hash: undefined,
    names: undefined,
  };
}

/** Adds a result to its step, whole. */
function addResult(plan: Plan, step: PlannedStep, answer: Answer): void {
  const { scanner } = plan.settings;
  const { action, result } = answer;
  const { text } = result;
  checkLength(text, `messages[${answer.message}]`);
  // A text that is long enough to be cut or pointed to is opened again soon, which is then free.
  const sheet = text.length < MIN_REPEAT_LENGTH ? undefined : scanner.open(text);
  const tokens = sheet ? sheet.tokens(0, sheet.lineCount) : scanner.tokens(text);
  const { kind, shape } = readKind(action, text, toolOptions(plan, action.tool)?.kind);
  step.results.push({
    id: result.id,
    text,
    media: result.media,
    failed: result.failed === true,
    fixed: result.fixed === true,
    kind,
    shape,
    position: plan.results.length + 1,
    step,
    action,
    uses: usesOf(plan, action),
    wholeTokens: tokens,
    protected: isProtected(plan, answer),
    fate: "whole",
    form: undefined,
    tokens,
    preview: undefined,
    source: undefined,
    targets: [],
    superseded: false,
    askedAgain: false,
    inSummary: false,
    ref: undefined,
    names: undefined,
  });
  plan.results.push(step.results.at(-1)!);
  if (action.verb !== "recall" && text.includes(MARKER_START) && /^\[pinfold: .*\bref [rs]\d+-/m.test(text)) {
    warn(
      plan,
      "the history holds pinfold's markers, so it is a view: keep the original history, or recall finds nothing",
    );
  }
}

/** Cuts a result to `maxTokens`, by its kind. */
export function cap(plan: Plan, result: PlannedResult, maxTokens: number): boolean {
  const { scanner, failures } = plan.settings;
  const { paths, firstLine, verb } = result.action;
  const path = verb === "read" && paths.length === 1 ? paths[0] : undefined;
  // A call that asks for a range has said where to look.
  const wanted = verb === "read" && (firstLine ?? 1) === 1 ? () => wantedNames(plan) : undefined;
  const cut = { maxTokens, ref: refOf(plan, result), failures, path, firstLine, wanted };
  const preview = capByShape(scanner, result.text, result.shape, cut);
  if (!shrink(plan, result, capped(preview))) return false;
  result.preview = preview;
  return true;
}

const isToCut = (result: PlannedResult): boolean => !result.askedAgain && mayCut(result);

export function arrive(plan: Plan, from: Step): PlannedStep {
  const step = newStep(plan, from);
  plan.steps.push(step);
  for (const answer of pair(plan, step)) addResult(plan, step, answer);
  reweigh(plan, step);
  plan.tokensBefore += step.tokens;

  noteActions(plan, step);
  for (const result of step.results) result.askedAgain = noteReread(plan, result);
  for (const [result, room] of roomFor(plan, step.results.filter(isToCut))) cap(plan, result, room);
  rememberEdits(plan, step);
  for (const result of step.results) {
    if (result.text.length >= MIN_REPEAT_LENGTH && !result.shape.json) pointAndRemember(plan, result, isToCut(result));
    noteSuperseded(plan, result);
    if (isPlan(plan, result)) plan.latestPlan = result;
    if (result.protected) step.anchored = true;
    else if (step.index > 0 && !result.fixed && isWorthAStub(plan, result)) plan.elidable.add(result);
  }

  if (!step.anchored) plan.standing.add(step);
  if (hasUserText(step)) plan.latestUserStep = step.index;
  if (step.weights.thinking > 0) {
    plan.thinkers.push(step);
    plan.hasThought = true;
  }
  return step;
}
