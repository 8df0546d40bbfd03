// Drop: whole steps go, and each run of them leaves one notice with their refs.
import { brief } from "../cutting/clip.js";
import { marker } from "../cutting/markers.js";
import { addHashes, hashStep, stepsRef } from "../refs.js";
import { type Plan, type PlannedStep, type Run, refOf } from "./plan.js";
import { forget } from "./pointers.js";
import { fileName } from "./use.js";
import { MESSAGE_TOKENS, reweigh } from "./weigh.js";

/** A longer run has one ref for all of it, so that a notice stays small however long the run grows. */
const MAX_LISTED_STEPS = 3;
const MAX_EDITED_FILES = 6;

type Span = Omit<Run, "tokens">;

function hashOf(plan: Plan, step: PlannedStep): number {
  step.hash ??= hashStep(plan.settings.scanner, step);
  return step.hash;
}

function spanOf(plan: Plan, step: PlannedStep): Span {
  const edited = step.actions.flatMap(({ edits, paths }) => (edits ? paths.map(fileName) : []));
  return {
    first: step.index,
    last: step.index,
    hash: hashOf(plan, step),
    edited: [...new Set(edited)].slice(-MAX_EDITED_FILES),
  };
}

function joinSpans(a: Span, b: Span): Span {
  const edited = [...a.edited.filter((name) => !b.edited.includes(name)), ...b.edited].slice(-MAX_EDITED_FILES);
  return { first: a.first, last: b.last, hash: addHashes(a.hash, b.hash), edited };
}

function noticeOf(plan: Plan, { first, last, hash, edited }: Span): string {
  const count = last - first + 1;
  const refs =
    count > MAX_LISTED_STEPS
      ? [stepsRef(first, hash, count)]
      : plan.steps.slice(first, last + 1).map((step) => stepsRef(step.index, hashOf(plan, step)));
  const files = edited.length > 0 ? ` (edited ${edited.map((name) => brief(name, 60)).join(" ")})` : "";
  return marker(`${count === 1 ? `step ${first}` : `steps ${first}-${last}`} dropped${files}`, refs.join(" "));
}

function priceNotice(plan: Plan, span: Span, notice: string): number {
  return plan.counter?.notice(notice, plan.steps[span.first]!) ?? MESSAGE_TOKENS + plan.settings.scanner.tokens(notice);
}

/** Whether nothing is left of a step, so that a run can go on past it. */
function isEmptied({ dropped, weights }: PlannedStep): boolean {
  return dropped !== false && weights.system === 0 && (dropped === "all" || weights.user === 0);
}

/** Joins the step's run with its neighbours', and writes their one notice. */
function settleRun(plan: Plan, step: PlannedStep): void {
  const { steps } = plan;
  let span: Span = step.run ?? spanOf(plan, step);
  const before = isEmptied(steps[span.first - 1]!) ? steps[span.first - 1]!.run : undefined;
  const after = isEmptied(step) ? steps[step.index + 1]!.run : undefined;
  for (const run of [before, step.run, after]) {
    if (!run) continue;
    plan.tokens -= run.tokens;
    steps[run.first]!.notice = steps[run.first]!.run = steps[run.last]!.run = undefined;
  }
  if (before) span = joinSpans(before, span);
  if (after) span = joinSpans(span, after);

  const notice = noticeOf(plan, span);
  const run: Run = { ...span, tokens: priceNotice(plan, span, notice) };
  plan.tokens += run.tokens;
  steps[run.first]!.notice = notice;
  steps[run.first]!.run = steps[run.last]!.run = run;
}

export function drop(plan: Plan, step: PlannedStep, what: "actions" | "all"): void {
  plan.standing.delete(step);
  step.dropped = what;
  for (const result of step.results) {
    refOf(plan, result);
    plan.elidable.delete(result);
    result.fate = "dropped";
    result.form = undefined;
    result.tokens = 0;
    result.targets = [];
  }
  reweigh(plan, step);
  for (const source of [...step.sources, ...step.results.map((result) => result.source)]) forget(plan, source);
  if (what === "actions" && step.weights.user > 0) plan.outliving.add(step);
  else plan.outliving.delete(step);
  settleRun(plan, step);
}

/**
 * Leaves out the stretches of steps that, all together, are smaller than the notice that would replace them.
 * Whatever part of the rest a fold drops, it ends at its target or with the view smaller than it was.
 */
export function worthDropping(plan: Plan, steps: readonly PlannedStep[], what: "actions" | "all"): PlannedStep[] {
  const stays = ({ weights }: PlannedStep): number => weights.system + (what === "all" ? 0 : weights.user);
  const stretches: PlannedStep[][] = [];
  for (const step of steps) {
    const last = stretches.at(-1)?.at(-1);
    if (last?.index === step.index - 1 && stays(last) === 0) stretches.at(-1)!.push(step);
    else stretches.push([step]);
  }
  return stretches.flatMap((stretch) => {
    const freed = stretch.reduce((sum, step) => sum + step.tokens - stays(step), 0);
    const span = stretch.map((step) => spanOf(plan, step)).reduce(joinSpans);
    const hasNotice = stretch.some(({ dropped }) => dropped) || isEmptied(plan.steps[span.first - 1]!);
    return freed > (hasNotice ? 0 : priceNotice(plan, span, noticeOf(plan, span))) ? stretch : [];
  });
}
