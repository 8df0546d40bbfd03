// The caller's summaries. One of a newest result is shown from that result's first send; any other waits for a fold.
// A model wrote it from tool output, so it stands in a result's place and never gains the user's voice.
import { brief } from "../cutting/clip.js";
import { marker } from "../cutting/markers.js";
import type { Summary } from "../options.js";
import { parseRef } from "../refs.js";
import { elide } from "./elide.js";
import { mayCut, mayElide } from "./floor.js";
import { type Plan, type PlannedResult, type PlannedStep, refOf, type WaitingSummary, warn } from "./plan.js";
import { forget } from "./pointers.js";
import { type Showing, show, shrink } from "./weigh.js";

/** Edits quote files, so no summary stands for a file's text, nor for what the agent has had to ask for twice. */
export function maySummarize(result: PlannedResult): boolean {
  const { kind, action, askedAgain } = result;
  const showsFile = kind === "file" && action.verb !== "other" && action.verb !== "search";
  return mayCut(result) && !showsFile && !askedAgain;
}

function resultsOf(plan: Plan, { refs }: Summary): PlannedResult[] | undefined {
  const results = refs.flatMap((ref) => {
    const result = plan.results[(parseRef(ref)?.position ?? 0) - 1];
    return result && maySummarize(result) && refOf(plan, result) === ref ? result : [];
  });
  return results.length === refs.length ? results.sort((a, b) => a.position - b.position) : undefined;
}

function showingOf(plan: Plan, { text, results }: WaitingSummary, host: PlannedResult): Showing {
  const of = results.length === 1 ? "this result" : `${results.length} results, this among them`;
  const marked = `${marker(`a model's summary of ${of}`, refOf(plan, host))}\n${text.toWellFormed()}`;
  const form = { text: marked, keepsMedia: host.fate !== "elided" };
  return { fate: "summarized", form, tokens: plan.settings.scanner.tokens(marked) };
}

function noteShown(plan: Plan, { results }: WaitingSummary, host: PlannedResult): void {
  host.targets = [];
  forget(plan, host.source);
  if (host.step.index > 0) plan.elidable.add(host);
  for (const result of results) result.inSummary = true;
}

/** Takes in the summaries that were handed over at the newest step. */
export function receiveSummaries(plan: Plan): void {
  const now = plan.steps.at(-1)!;
  for (const summary of plan.settings.summaries) {
    if (summary.at !== now.index) continue;
    const results = resultsOf(plan, summary);
    if (!results) {
      const refs = brief(summary.refs.join(" "), 80);
      warn(
        plan,
        `the summary of ${refs} is not shown: its refs are not results that may be summarised, as of its step`,
      );
      continue;
    }
    const waiting = { text: summary.text, results };
    const first = results[0]!;
    if (results.length > 1 || first.step !== now) plan.waitingSummaries.push(waiting);
    else if (shrink(plan, first, showingOf(plan, waiting, first))) noteShown(plan, waiting, first);
  }
}

function hostOf(plan: Plan, { results }: WaitingSummary): PlannedResult | undefined {
  return results.findLast((result) => result.fate !== "dropped" && result.step.index > 0 && mayElide(plan, result));
}

/** The steps that waiting summaries will stand in, which a fold drops only if it must. */
export function hostSteps(plan: Plan): Set<PlannedStep | undefined> {
  return new Set(plan.waitingSummaries.map((summary) => hostOf(plan, summary)?.step));
}

/** Ends a fold. A summary may take the place of a stub, and so add to the view, up to `ceiling` tokens in all. */
export function showSummaries(plan: Plan, ceiling: number): void {
  for (const summary of plan.waitingSummaries.splice(0)) {
    const host = hostOf(plan, summary);
    if (!host) continue;
    const before: Showing = { fate: host.fate, form: host.form, tokens: host.tokens };
    const most = Math.max(plan.tokens, Math.min(ceiling, plan.tokensBefore));
    show(plan, host, showingOf(plan, summary, host));
    if (plan.tokens > most) {
      show(plan, host, before);
      continue;
    }
    for (const other of summary.results.toReversed()) if (other !== host && mayElide(plan, other)) elide(plan, other);
    noteShown(plan, summary, host);
  }
}
