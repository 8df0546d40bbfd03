// The order in which a fold under pressure takes results and steps, and which files a fold for money takes.

import { describe } from "../../check.js";
import { PinfoldError } from "../../errors.js";
import type { ScoredStep } from "../../options.js";
import type { Plan } from "../plan.js";
import type { ViewResult, ViewStep } from "../view/entries.js";
import { type Candidate, tokensFreed } from "./candidates.js";
import { featuresOf, LOG_STEPS, log2 } from "./features.js";
import { RESULT_WEIGHTS, STEP_WEIGHTS, WEIGHT_UNIT } from "./relevance-weights.js";

/** Turns `log2` into the weights' units of a natural logarithm. */
const SIZE_WEIGHT = /* @__PURE__ */ Math.round((Math.LN2 * WEIGHT_UNIT) / LOG_STEPS);

/** The fitted log-odds that a later action needs the candidate, less the log of its size: its worth for each token. */
function builtInScores(plan: Plan, candidates: readonly Candidate[], readsNames = true): number[] {
  const scores = featuresOf(plan, candidates, readsNames).map((features, index) => {
    const candidate = candidates[index]!;
    const weights = candidate.result ? RESULT_WEIGHTS : STEP_WEIGHTS;
    const odds = features.reduce((sum, feature, at) => sum + feature * weights[at]!, 0);
    return odds - SIZE_WEIGHT * log2(tokensFreed(plan, candidate));
  });
  // Dropping a step takes its results too, so it is worth at least as much as the best of them.
  const best = new Map<ViewStep, number>();
  for (const [index, { step }] of candidates.entries())
    best.set(step, Math.max(scores[index]!, best.get(step) ?? scores[index]!));
  return candidates.map(({ step, result }, index) => (result ? scores[index]! : best.get(step)!));
}

/** With even odds of being needed, a file is worth keeping up to this many tokens, times the preset's caution. */
const KEPT_AT_EVEN_ODDS = 700;

/** The results that are too unlikely to be needed for what they cost to keep. */
export function notWorthKeeping(plan: Plan, results: readonly ViewResult[]): ViewResult[] {
  if (results.length === 0) return [];
  const scores = builtInScores(
    plan,
    results.map((result) => ({ step: result.step, result })),
    false,
  );
  const least = -SIZE_WEIGHT * log2(KEPT_AT_EVEN_ODDS * plan.settings.caution);
  return results.filter((_, at) => scores[at]! < least);
}

function scoredStep({ view, activity }: Plan, step: ViewStep): ScoredStep {
  return {
    step: step.index,
    age: view.ageOf(step),
    tokens: Math.round(step.tokens * view.unit),
    text: step.messages.flatMap(({ role, words }) => (role === "assistant" ? words : [])).join("\n"),
    results: step.results.map((result) => ({
      tool: result.action.tool,
      kind: result.kind.name,
      paths: [...result.action.paths],
      text: result.truth.text,
      superseded: activity.isSuperseded(result),
    })),
  };
}

function callersScores(plan: Plan, candidates: readonly Candidate[], score: (step: ScoredStep) => number): number[] {
  const scores = new Map<ViewStep, number>();
  return candidates.map(({ step }) => {
    const value = scores.get(step) ?? score(scoredStep(plan, step));
    if (typeof value !== "number" || Number.isNaN(value)) {
      throw new PinfoldError(
        "invalid_option",
        "options.score",
        `expected it to return a number, got ${describe(value)}`,
      );
    }
    scores.set(step, value);
    return value;
  });
}

/** The least relevant first. Among equals the older goes first, and a result before its step. */
export function rank(plan: Plan, candidates: readonly Candidate[]): Candidate[] {
  const { score } = plan.settings;
  const scores = score ? callersScores(plan, candidates, score) : builtInScores(plan, candidates);
  return candidates
    .map((candidate, index) => ({ candidate, score: scores[index]! }))
    .sort(
      (a, b) =>
        a.score - b.score ||
        a.candidate.step.index - b.candidate.step.index ||
        Number(!a.candidate.result) - Number(!b.candidate.result),
    )
    .map(({ candidate }) => candidate);
}
