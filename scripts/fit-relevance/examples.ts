// Examples for the relevance model: a part of the view at some step, and whether a later action needed it.

import { linesOf, namesIn, needsOf } from "../../src/audit/needs.js";
import { readRequest } from "../../src/formats/read.js";
import type { Options } from "../../src/options.js";
import {
  candidatesOf,
  featuresOf,
  planEachStep,
  readSettings,
  type ViewResult,
  type ViewStep,
} from "../../src/plan/index.js";
import { withoutLineNumbers } from "../../src/rules/line-numbers.js";

export interface Example {
  readonly of: "result" | "step";
  readonly features: readonly number[];
  readonly needed: boolean;
}

/** About how many steps of each run are sampled, so that long runs do not outvote the others. */
const SAMPLES = 16;

type Holder = ViewResult | ViewStep;

/** For each part, the steps whose action needed something that no later part held. */
function needsByHolder(steps: readonly ViewStep[]): Map<Holder, number[]> {
  const texts: { holder: Holder; text: string }[] = [];
  const holders = new Map<string, Holder>();
  const needs = new Map<Holder, number[]>();
  for (const step of steps) {
    const { quotes, names } = needsOf(step.messages.flatMap(({ calls }) => calls));
    const quoted = quotes.map((quote) => {
      const longest = linesOf(quote).reduce((a, b) => (b.length > a.length ? b : a));
      return (
        texts.findLast(({ text }) => text.includes(quote)) ?? texts.findLast(({ text }) => text.includes(longest))
      )?.holder;
    });
    for (const holder of [...quoted, ...names.map((name) => holders.get(name))]) {
      if (holder) needs.set(holder, [...(needs.get(holder) ?? []), step.index]);
    }
    const own = [...step.messages.flatMap(({ words }) => words), ...step.actions.flatMap((action) => action.texts)];
    const shown = step.results.map((result) => ({ holder: result, text: result.form?.text ?? result.truth.text }));
    for (const { holder, text } of [{ holder: step, text: own.join("\n") }, ...shown]) {
      texts.push({ holder, text: withoutLineNumbers(text) });
      for (const name of namesIn(text)) if (holders.get(name) !== steps[0]) holders.set(name, holder);
    }
  }
  return needs;
}

export function examplesOf(body: unknown, format: Options["format"]): Example[] {
  const options: Options = { format, fold: "never" };
  const request = readRequest(body, options);
  const planner = planEachStep(request, readSettings(options, request));
  let steps: readonly ViewStep[] = [];
  const every = Math.ceil(request.steps.length / SAMPLES);
  const samples = request.steps.flatMap((_, at) => {
    const plan = planner.next().value!;
    steps = plan.view.steps;
    const parts = at % every === 0 && at < request.steps.length - 1 ? candidatesOf(plan) : [];
    return featuresOf(plan, parts).map((features, index) => ({ ...parts[index]!, at, features }));
  });
  const needs = needsByHolder(steps);
  return samples.map(({ step, result, at, features }) => ({
    of: result ? "result" : "step",
    features,
    needed: (needs.get(result ?? step) ?? []).some((later) => later > at),
  }));
}
