// A new state shows only what changed, or else it is shown in full and makes the earlier ones obsolete.
import { costOf } from "../../cache.js";
import { failureLines } from "../../kinds/log/cut.js";
import { changesOf } from "../../kinds/state/changes.js";
import { leadingLines, showsTheSame } from "../../kinds/state/snapshot.js";
import { unwrap } from "../../rules/wrapping.js";
import { countLineEnds } from "../../text/lines.js";
import type { Plan } from "../plan.js";
import type { Series } from "../states.js";
import type { ViewResult } from "../view/entries.js";

/** Changes are always against a state in full, and no further from it than this many states. */
const MAX_CHANGES = 12;
/** They are worth a reader's effort only while they are under this share of the state. */
const MOST_SHARE = 0.5;
/** A state that is shorter, in tokens, is shown again. */
const LEAST_TOKENS = 200;
/** About how many more requests will read a state, or its changes, from the cache. */
const LATER_READS = 3;

/**
 * Changes add up: each holds those before it, and all stay in the view. A state in full costs more once, and lets the
 * earlier ones go. This is rent or buy again.
 */
function isCheaper({ settings: { cache } }: Plan, series: Series, tokens: number, whole: number): boolean {
  const cost = (fresh: number, carried: number): number =>
    costOf(cache, fresh, 0) + LATER_READS * costOf(cache, carried, carried);
  return cost(series.tokens + tokens, series.base.tokens + series.tokens + tokens) < cost(whole, whole);
}

/** What the harness says, where the browser is, and what has failed: these are shown each time. */
function linesToShow({ settings }: Plan, { kind, truth: { text } }: ViewResult): number[] {
  const { headerLines, footerLines } = unwrap(text);
  const count = countLineEnds(text) + 1;
  const head = Array.from({ length: kind.stateOf ? leadingLines(text) : headerLines }, (_, line) => line);
  const foot = Array.from({ length: footerLines }, (_, line) => count - 1 - line);
  const failing = kind.stateOf ? [] : failureLines(settings.scanner, text, settings.failures).map((line) => line - 1);
  return [...head, ...foot, ...failing];
}

function showChanges(plan: Plan, result: ViewResult, series: Series): boolean {
  const { view, settings } = plan;
  const { base } = series;
  const { text } = result.truth;
  const { target } = base;
  // The changes are worked out from the truth, so the base must stand in the view as it does there.
  if (!target || target.gone || base.fate !== "whole") return false;
  // Lines taken out of JSON would leave it broken.
  if (result.kind.asLines || series.changes.length >= MAX_CHANGES || result.wholeTokens < LEAST_TOKENS) return false;

  const earlier = result.kind.stateOf
    ? "the last snapshot above that is shown in full"
    : `the result of ${view.pointers.describeCall(base.action, result.action)}`;
  const changes = changesOf(base.truth.text, text, {
    earlier,
    ref: view.refOf(result),
    shown: linesToShow(plan, result),
    previous: series.changes.at(-1)?.truth.text,
  });
  if (changes === undefined) return false;
  const tokens = settings.scanner.tokens(changes);
  if (tokens > MOST_SHARE * result.wholeTokens || !isCheaper(plan, series, tokens, result.wholeTokens)) return false;
  return view.point(result, changes, [target], "only changes");
}

/** Another page is no newer state of this one: the agent may be comparing the two. */
function replaces({ settings }: Plan, { kind, truth }: ViewResult, base: ViewResult): boolean {
  if (!kind.stateOf) return Boolean(truth.media?.count);
  if (settings.forgetsPages) return true;
  return kind.stateOf(truth.text) === kind.stateOf(base.truth.text) && showsTheSame(base.truth.text, truth.text);
}

/** Says whether the result is now shown as its changes. */
export function showAsState(plan: Plan, result: ViewResult, mayShorten: boolean): boolean {
  const { states } = plan;
  const series = states.seriesOf(result);
  if (series && mayShorten && showChanges(plan, result, series)) {
    states.noteChanges(result);
    return true;
  }
  states.noteBase(result, series !== undefined && replaces(plan, result, series.base));
  return false;
}
