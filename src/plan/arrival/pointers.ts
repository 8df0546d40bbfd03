// A run of lines that the view already shows becomes a pointer to them, for as long as the view shows them.

import type { Repeats } from "../../kinds/kind.js";
import { failureLines } from "../../kinds/log/cut.js";
import { numberPrefixOf } from "../../rules/readers.js";
import { unwrap } from "../../rules/wrapping.js";
import { countLineEnds } from "../../text/lines.js";
import { lineRange, MARKER_START, marker } from "../../text/markers.js";
import { hidesSome } from "../asking-again.js";
import type { Plan } from "../plan.js";
import type { Target, ViewResult, ViewStep } from "../view/entries.js";
import { Lines } from "../view/lines.js";
import { numberingOf, placed } from "./place.js";
import { findRuns, findWhole, type Repeat, sharesALine } from "./repeats.js";

/** A pointer costs about 40 tokens; a run smaller than this is shown again. */
const MIN_TOKENS = 80;
/** In source code a pointer breaks up what an edit may quote, so there it must save more. */
const MIN_SOURCE_TOKENS = 300;
/** A run with this many characters for each of those tokens is not counted. */
const SURELY_A_TOKEN = 8;
/** Text shorter than this, in characters, cannot hold such a run. */
const MIN_REPEAT_LENGTH = 300;

/** What an edit writes is in the view as its arguments, and many tools echo it. */
export function allowPointersToEdits(plan: Plan, step: ViewStep): void {
  for (const action of step.actions) {
    if (action.verb !== "edit") continue;
    for (const text of action.texts) {
      if (text.length >= MIN_REPEAT_LENGTH)
        plan.view.allowPointers(action, Lines.of(plan.settings.scanner, text), action.texts);
    }
  }
}

function findRepeats({ view }: Plan, result: ViewResult, lines: Lines, which: Repeats): Repeat[] {
  if ((which === "whole" && hidesSome(result)) || !sharesALine(view, lines)) return [];
  // Packing and cutting leave the wrapping as it is.
  const { headerLines, footerLines } = unwrap(result.truth.text);
  const end = lines.count - footerLines;
  if (which === "runs") return findRuns(view, lines, headerLines, end);
  const found = findWhole(view, lines, headerLines, end);
  return which === "whole" ? found : found.filter(({ target }) => target.lines.text === lines.text);
}

/** Splits runs around the lines that stay. */
function splitRuns(repeats: readonly Repeat[], stays: (line: number) => boolean): Repeat[] {
  const parts: Repeat[] = [];
  for (const repeat of repeats) {
    const { from, to } = repeat;
    for (let line = from, first = from; line <= to; line++) {
      if (line < to && !stays(line)) continue;
      if (line > first) parts.push({ ...repeat, from: first, to: line });
      first = line + 1;
    }
  }
  return parts;
}

function writePointers(plan: Plan, result: ViewResult, lines: Lines, found: readonly Repeat[], which: Repeats): void {
  const { scanner, failures } = plan.settings;
  const { text } = lines;
  const numbers = text === result.truth.text ? undefined : result.preview!.lines;
  const numberOf = (line: number): number => (numbers ? (numbers[line] ?? 0) : line + 1);
  const { kind, truth, action } = result;
  const least = which === "runs" && kind.defines ? MIN_SOURCE_TOKENS : MIN_TOKENS;
  const isWorthIt = ({ from, to }: Repeat): boolean => {
    const run = lines.between(from, to);
    return run.length > SURELY_A_TOKEN * least || (run.length >= least && scanner.tokens(run) >= least);
  };
  const long = found.filter(isWorthIt);
  if (long.length === 0) return;
  const mayFail = kind.reportsFailures || truth.failed || !kind.isQuoted?.(action) || action.verb === "mixed";
  const failing = new Set(mayFail ? failureLines(scanner, text, failures) : []);
  // Failure lines are shown again, and what is never a patchwork then stays whole.
  if (failing.size > 0 && which === "whole") return;
  const hasMarkers = text.includes(MARKER_START);
  const stays = (line: number): boolean =>
    numberOf(line) === 0 || failing.has(line + 1) || (hasMarkers && lines.at(line)!.includes(MARKER_START));

  const parts: string[] = [];
  const targets: Target[] = [];
  let next = 0;
  for (const repeat of splitRuns(long, stays)) {
    const run = isWorthIt(repeat) && placed(repeat);
    if (!run || (run.to - run.from < repeat.to - repeat.from && !isWorthIt(run))) continue;
    const { from, to, target, shift, bounds } = run;
    // A line of packed JSON stands for all lines up to the next one's.
    const after = to < lines.count ? numberOf(to) : countLineEnds(truth.text) + 2;
    const [first, last] = [numberOf(from), Math.max(numberOf(to - 1), after - 1)];
    const isEqual = lines.between(from, to) === target.lines.between(from + shift, to + shift);
    const numbering = isEqual ? "" : numberingOf(truth.text, first, last, lines.numberPrefix);
    if (numbering === undefined) continue;
    const call = plan.view.pointers.describeCall(target.action, action);
    const place = target === targets.at(-1) ? "the same place" : `the ${target.of} of ${call}`;
    const words = `output ${lineRange(first, last)} omitted: the same as shown above in ${place}${bounds}${numbering}`;
    if (from > next) parts.push(lines.between(next, from));
    parts.push(marker(words, targets.length === 0 ? plan.view.refOf(result) : undefined));
    targets.push(target);
    next = to;
  }
  if (targets.length === 0) return;
  if (next < lines.count) parts.push(lines.between(next, lines.count));
  plan.view.point(result, parts.join("\n"), [...new Set(targets)], "repeat");
}

/** Puts pointers in place of the result's repeats if `mayPoint`, and lets later ones point to what it then shows. */
export function pointToRepeats(plan: Plan, result: ViewResult, mayPoint: boolean): void {
  const { truth, kind, action } = result;
  if (truth.text.length < MIN_REPEAT_LENGTH) return;
  const { scanner } = plan.settings;
  const which = result.isShort ? "never" : kind.repeats(action, truth.text);
  const text = result.form?.text ?? truth.text;
  const prefix = which === "never" ? undefined : numberPrefixOf(action, truth.text);
  // No run of its lines is pointed to, but a later state may show how it differs from this one.
  let lines = which === "never" ? Lines.unread(text) : Lines.of(scanner, text, prefix);
  // Where each part has a source of its own, a pointer across them would join what must stay apart.
  const repeats = mayPoint && !truth.sources ? findRepeats(plan, result, lines, which) : [];
  if (repeats.length > 0) writePointers(plan, result, lines, repeats, which);
  if (result.pointsTo.length > 0) lines = Lines.of(scanner, result.form!.text, prefix);
  plan.view.allowPointers(result, lines, [text]);
}
