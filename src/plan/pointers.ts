// A run of lines that the view already shows becomes a pointer to them, for as long as the view shows them.
import { brief } from "../cutting/clip.js";
import { lineRange, MARKER_START, marker } from "../cutting/markers.js";
import type { Action } from "../harness/action.js";
import { unwrap } from "../harness/wrapping.js";
import { failureLines } from "../kinds/log/cut.js";
import { type Plan, type PlannedResult, type PlannedStep, refOf, type Source } from "./plan.js";
import { findRuns, findWhole, type Lines, type Repeat, remember, sharesALine } from "./repeats.js";
import { capped, show, shrink } from "./weigh.js";

/** A pointer costs about 35 tokens; a run smaller than this is shown again. */
const MIN_TOKENS = 100;
/** Text shorter than this, in characters, cannot hold such a run. */
export const MIN_REPEAT_LENGTH = 300;

const NUMBERED_HIT = /^[^\s:]+[:-]\d+[:-]/m;
const FIRST_HITS_LENGTH = 2000;

function labelOf({ tool, subject }: Action): string {
  const shortened = subject.length > 70 && !/\s/.test(subject) ? `…${subject.slice(-69)}` : subject;
  return subject ? `${brief(tool, 40)} (${brief(shortened, 70)})` : brief(tool, 40);
}

function addSource(plan: Plan, step: PlannedStep, { text, fingerprints }: Lines, label: () => string): Source {
  const source: Source = { text, fingerprints, label, step, pointers: [], gone: false };
  remember(plan, source);
  return source;
}

function linesOf(plan: Plan, text: string): Lines {
  return { text, fingerprints: plan.settings.scanner.open(text).fingerprints() };
}

/** What an edit writes is in the view as its arguments, and many tools echo it. */
export function rememberEdits(plan: Plan, step: PlannedStep): void {
  for (const action of step.actions) {
    if (action.verb !== "edit") continue;
    for (const text of action.texts) {
      if (text.length < MIN_REPEAT_LENGTH) continue;
      step.sources.push(addSource(plan, step, linesOf(plan, text), () => `the arguments of ${labelOf(action)}`));
    }
  }
}

/** Whether a result is one piece of a file, or hits with their line numbers, which is what a search is run again for. */
function isAllOrNothing({ kind, action, text }: PlannedResult): boolean {
  if (kind === "log" || action.verb === "edit") return false;
  return action.verb !== "search" || (kind === "search" && NUMBERED_HIT.test(text.slice(0, FIRST_HITS_LENGTH)));
}

function findRepeats(plan: Plan, result: PlannedResult, lines: Lines): Repeat[] {
  if (!sharesALine(plan, lines)) return [];
  const { headerLines, footerLines } = unwrap(lines.text);
  const end = lines.fingerprints.length - footerLines;
  if (!isAllOrNothing(result)) return findRuns(plan, lines, headerLines, end);
  if (result.kind !== "search") return result.preview ? [] : findWhole(plan, lines, headerLines, end);
  return findWhole(plan, lines, headerLines, end).filter(({ source }) => source.text === lines.text);
}

/** Splits runs around the lines that stay: markers, lines that were cut, and failure lines, which are shown again. */
function splitRuns(repeats: readonly Repeat[], stays: (line: number) => boolean): Repeat[] {
  const parts: Repeat[] = [];
  for (const { from, to, source } of repeats) {
    for (let line = from, first = from; line <= to; line++) {
      if (line < to && !stays(line)) continue;
      if (line > first) parts.push({ from: first, to: line, source });
      first = line + 1;
    }
  }
  return parts;
}

function writePointers(plan: Plan, result: PlannedResult, text: string, found: readonly Repeat[]): void {
  const { scanner, failures } = plan.settings;
  const numberOf = (line: number): number => (result.preview ? result.preview.lines[line]! : line + 1);
  const failing = new Set(failureLines(scanner, text, failures));
  // Failure lines are shown again, and a file is never a patchwork, so a file that holds any stays whole.
  if (failing.size > 0 && result.kind === "file" && isAllOrNothing(result)) return;
  const sheet = scanner.open(text);
  const hasMarkers = text.includes(MARKER_START);
  const repeats = splitRuns(
    found,
    (line) => numberOf(line) === 0 || failing.has(line + 1) || (hasMarkers && sheet.line(line).includes(MARKER_START)),
  ).filter(({ from, to }) => scanner.tokens(sheet.lines(from, to)) >= MIN_TOKENS);
  if (repeats.length === 0) return;

  const parts: string[] = [];
  let next = 0;
  for (const { from, to, source } of repeats) {
    const range = lineRange(numberOf(from), numberOf(to - 1));
    const pointer = marker(
      `output ${range} omitted: the same as shown above in ${source.label()}`,
      refOf(plan, result),
    );
    if (from > next) parts.push(sheet.lines(next, from));
    parts.push(pointer);
    next = to;
  }
  if (next < sheet.lineCount) parts.push(sheet.lines(next, sheet.lineCount));
  const shown = parts.join("\n");
  if (!shrink(plan, result, capped({ text: shown, tokens: scanner.tokens(shown) }))) return;
  result.targets = [...new Set(repeats.map(({ source }) => source))];
  for (const source of result.targets) source.pointers.push(result);
}

/** Puts pointers in place of the result's repeats if `mayPoint`, and makes what it then shows a source for later ones. */
export function pointAndRemember(plan: Plan, result: PlannedResult, mayPoint: boolean): void {
  let lines = linesOf(plan, result.form?.text ?? result.text);
  const repeats = mayPoint ? findRepeats(plan, result, lines) : [];
  if (repeats.length > 0) writePointers(plan, result, lines.text, repeats);
  if (result.targets.length > 0) lines = linesOf(plan, result.form!.text);
  result.source = addSource(plan, result.step, lines, () => `the result of ${labelOf(result.action)}`);
}

/** Takes a source out of the view. What pointed to it is written out again. */
export function forget(plan: Plan, source: Source | undefined): void {
  if (!source) return;
  source.gone = true;
  for (const result of source.pointers.splice(0)) {
    if (!result.targets.includes(source)) continue;
    result.targets = [];
    show(
      plan,
      result,
      result.preview ? capped(result.preview) : { fate: "whole", form: undefined, tokens: result.wholeTokens },
    );
    if (result.step.index > 0) plan.elidable.add(result);
  }
}
