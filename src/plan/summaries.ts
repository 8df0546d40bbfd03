// The caller's summaries. One of a newest result is shown from that result's first send; any other waits for a fold.
// A model wrote it from tool output, so it stands in a result's place and never gains the user's voice.

import type { Summary } from "../options.js";
import { parseRef } from "../refs.js";
import { brief } from "../text/clip.js";
import { marker } from "../text/markers.js";
import { mayCut, mayElide } from "./floor.js";
import { elide } from "./fold/elide.js";
import { type Plan, type WaitingSummary, warn } from "./plan.js";
import type { ViewResult, ViewStep } from "./view/entries.js";

/** Edits quote files, so no summary stands for a file's text, nor for what the agent has had to ask for twice. */
export function maySummarize({ activity }: Plan, result: ViewResult): boolean {
  return mayCut(result) && !result.kind.isQuoted?.(result.action) && !activity.isAskedAgain(result);
}

function resultsOf(plan: Plan, { refs }: Summary): ViewResult[] | undefined {
  const { view } = plan;
  const results = refs.flatMap((ref) => {
    const result = view.results[(parseRef(ref)?.position ?? 0) - 1];
    return result && maySummarize(plan, result) && view.hasRef(result, ref) ? result : [];
  });
  return results.length === refs.length ? results.sort((a, b) => a.position - b.position) : undefined;
}

function show(
  { view, activity }: Plan,
  { text, results }: WaitingSummary,
  host: ViewResult,
  ceiling?: number,
): boolean {
  const of = results.length === 1 ? "this result" : `${results.length} results, this among them`;
  const marked = `${marker(`a model's summary of ${of}`, view.refOf(host))}\n${text.toWellFormed()}`;
  if (!view.summarize(host, marked, ceiling)) return false;
  for (const result of results) activity.noteSummarized(result);
  return true;
}

/** Takes in the summaries that were handed over at the newest step. */
export function receiveSummaries(plan: Plan): void {
  const { newest } = plan.view;
  for (const summary of plan.settings.summaries) {
    if (summary.at !== newest.index) continue;
    const results = resultsOf(plan, summary);
    if (!results) {
      const why = "its refs are not results that may be summarised, as of its step";
      warn(plan, `the summary of ${brief(summary.refs.join(" "), 80)} is not shown: ${why}`);
      continue;
    }
    const waiting = { text: summary.text, results };
    if (results.length > 1 || results[0]!.step !== newest) plan.waitingSummaries.push(waiting);
    else show(plan, waiting, results[0]!);
  }
}

function hostOf(plan: Plan, { results }: WaitingSummary): ViewResult | undefined {
  return results.findLast((result) => result.fate !== "dropped" && result.step.index > 0 && mayElide(plan, result));
}

/** The steps that waiting summaries will stand in, which a fold drops only if it must. */
export function hostSteps(plan: Plan): Set<ViewStep | undefined> {
  return new Set(plan.waitingSummaries.map((summary) => hostOf(plan, summary)?.step));
}

/** Ends a fold. A summary may take the place of a stub, and so add to the view, up to `ceiling` tokens in all. */
export function showSummaries(plan: Plan, ceiling: number): void {
  const { total } = plan.view;
  for (const summary of plan.waitingSummaries.splice(0)) {
    const host = hostOf(plan, summary);
    if (!host || !show(plan, summary, host, Math.max(total.tokens, Math.min(ceiling, total.truthTokens)))) continue;
    for (const other of summary.results.toReversed())
      if (other !== host && mayElide(plan, other)) elide(plan, other, "summary");
  }
}
