// A run of lines that the view already shows becomes a pointer to them, for as long as the view shows them.
import { brief } from "../../cutting/clip.js";
import { countLineEnds } from "../../cutting/lines.js";
import { lineRange, MARKER_START, marker } from "../../cutting/markers.js";
import { unwrap } from "../../harness/wrapping.js";
import type { Repeats } from "../../kinds/kind.js";
import { failureLines } from "../../kinds/log/cut.js";
import { hidesSome } from "../asking-again.js";
import type { Plan } from "../plan.js";
import type { Target, ViewResult, ViewStep } from "../view/entries.js";
import { Lines } from "../view/lines.js";
import { findRuns, findWhole, type Repeat, sharesALine } from "./repeats.js";

/** A pointer costs about 40 tokens; a run smaller than this is shown again. */
const MIN_TOKENS = 80;
/** In source code a pointer breaks up what an edit may quote, so there it must save more. */
const MIN_SOURCE_TOKENS = 300;
/** Text shorter than this, in characters, cannot hold such a run. */
export const MIN_REPEAT_LENGTH = 300;
const QUOTE_LENGTH = 40;

/** What an edit writes is in the view as its arguments, and many tools echo it. */
export function allowPointersToEdits(plan: Plan, step: ViewStep): void {
  for (const action of step.actions) {
    if (action.verb !== "edit") continue;
    for (const text of action.texts) {
      if (text.length >= MIN_REPEAT_LENGTH) plan.view.allowPointers(action, Lines.of(plan.settings.scanner, text));
    }
  }
}

function findRepeats({ view }: Plan, result: ViewResult, lines: Lines, which: Repeats): Repeat[] {
  if ((which === "whole" && hidesSome(result)) || !sharesALine(view, lines)) return [];
  const { headerLines, footerLines } = unwrap(lines.text);
  const end = lines.count - footerLines;
  if (which === "runs") return findRuns(view, lines, headerLines, end);
  const found = findWhole(view, lines, headerLines, end);
  return which === "whole" ? found : found.filter(({ target }) => target.lines.text === lines.text);
}

/** Splits runs around the lines that stay. */
function splitRuns(repeats: readonly Repeat[], stays: (line: number) => boolean): Repeat[] {
  const parts: Repeat[] = [];
  for (const { from, to, target } of repeats) {
    for (let line = from, first = from; line <= to; line++) {
      if (line < to && !stays(line)) continue;
      if (line > first) parts.push({ from: first, to: line, target });
      first = line + 1;
    }
  }
  return parts;
}

/** Where a run is only a part of its target, its first words say which. */
function placeOf(
  { view }: Plan,
  { action }: ViewResult,
  target: Target,
  run: string,
  last: Target | undefined,
): string {
  const place =
    target === last ? "the same place" : `the ${target.of} of ${view.pointers.describeCall(target.action, action)}`;
  if (run.length >= 0.9 * target.lines.text.length) return place;
  return `${place}, from "${brief(run.slice(Math.max(0, run.search(/\w/))), QUOTE_LENGTH)}"`;
}

function writePointers(plan: Plan, result: ViewResult, lines: Lines, found: readonly Repeat[], which: Repeats): void {
  const { scanner, failures } = plan.settings;
  const { text } = lines;
  const numbers = text === result.truth.text ? undefined : result.preview!.lines;
  const numberOf = (line: number): number => (numbers ? (numbers[line] ?? 0) : line + 1);
  const { kind, truth, action } = result;
  const mayFail = kind.reportsFailures || truth.failed || !kind.isQuoted?.(action) || action.verb === "mixed";
  const failing = new Set(mayFail ? failureLines(scanner, text, failures) : []);
  // Failure lines are shown again, and what is never a patchwork then stays whole.
  if (failing.size > 0 && which === "whole") return;
  const hasMarkers = text.includes(MARKER_START);
  const stays = (line: number): boolean =>
    numberOf(line) === 0 || failing.has(line + 1) || (hasMarkers && lines.at(line)!.includes(MARKER_START));

  const least = which === "runs" && kind.defines ? MIN_SOURCE_TOKENS : MIN_TOKENS;
  const parts: string[] = [];
  const targets: Target[] = [];
  let next = 0;
  for (const { from, to, target } of splitRuns(found, stays)) {
    const run = lines.between(from, to);
    if (scanner.tokens(run) < least) continue;
    const range = lineRange(numberOf(from), numberOf(to - 1));
    const words = `output ${range} omitted: the same as shown above in ${placeOf(plan, result, target, run, targets.at(-1))}`;
    if (from > next) parts.push(lines.between(next, from));
    parts.push(marker(words, targets.length === 0 ? plan.view.refOf(result) : undefined));
    targets.push(target);
    next = to;
  }
  if (targets.length === 0) return;
  if (next < lines.count) parts.push(lines.between(next, lines.count));
  plan.view.point(result, parts.join("\n"), [...new Set(targets)], "repeat");
}

/** Where packing has joined lines, a repeat is found among the original ones, and is used if it saves more. */
function textToCompare({ truth, form, preview }: ViewResult, which: Repeats): string {
  const isJoined = which === "runs" && preview?.whole && preview.lines.length <= countLineEnds(truth.text);
  return isJoined ? truth.text : (form?.text ?? truth.text);
}

/** Puts pointers in place of the result's repeats if `mayPoint`, and lets later ones point to what it then shows. */
export function pointToRepeats(plan: Plan, result: ViewResult, mayPoint: boolean): void {
  const { truth, kind, action } = result;
  if (truth.text.length < MIN_REPEAT_LENGTH) return;
  const { scanner } = plan.settings;
  const which = kind.repeats(action, truth.text);
  const text = textToCompare(result, which);
  // No run of its lines is pointed to, but a later state may show how it differs from this one.
  let lines = which === "never" ? Lines.unread(text) : Lines.of(scanner, text);
  // Where each part has a source of its own, a pointer across them would join what must stay apart.
  const repeats = mayPoint && !truth.sources ? findRepeats(plan, result, lines, which) : [];
  if (repeats.length > 0) writePointers(plan, result, lines, repeats, which);
  if (result.pointsTo.length > 0) lines = Lines.of(scanner, result.form!.text);
  plan.view.allowPointers(result, lines);
}
