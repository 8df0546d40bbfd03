// A run of lines that the view already shows becomes a pointer to them, for as long as the view shows them.
import { brief } from "../../cutting/clip.js";
import { lineRange, MARKER_START, marker } from "../../cutting/markers.js";
import { unwrap } from "../../harness/wrapping.js";
import type { Repeats } from "../../kinds/kind.js";
import { failureLines } from "../../kinds/log/cut.js";
import { hidesSome } from "../asking-again.js";
import type { Lines, ViewResult, ViewStep } from "../entries.js";
import type { Plan } from "../plan.js";
import { markLongLines } from "../shown-lines.js";
import { findRuns, findWhole, type Repeat, sharesALine } from "./repeats.js";

/** A pointer costs about 35 tokens; a run smaller than this is shown again. */
const MIN_TOKENS = 100;
/** Text shorter than this, in characters, cannot hold such a run. */
export const MIN_REPEAT_LENGTH = 300;

const QUOTE_LENGTH = 40;
const NO_LINES = /* @__PURE__ */ new Int32Array();

const firstWords = (text: string): string => text.slice(Math.max(0, text.search(/\S/)));

function linesOf({ settings }: Plan, text: string): Lines {
  const fingerprints = settings.scanner.open(text).fingerprints();
  markLongLines(text, fingerprints);
  return { text, fingerprints };
}

/** What an edit writes is in the view as its arguments, and many tools echo it. */
export function allowPointersToEdits(plan: Plan, step: ViewStep): void {
  for (const action of step.actions) {
    if (action.verb !== "edit") continue;
    for (const text of action.texts) {
      if (text.length < MIN_REPEAT_LENGTH) continue;
      plan.view.allowPointers(action, linesOf(plan, text));
    }
  }
}

function findRepeats({ view }: Plan, result: ViewResult, lines: Lines, which: Repeats): Repeat[] {
  if (!sharesALine(view, lines)) return [];
  const { headerLines, footerLines } = unwrap(lines.text);
  const end = lines.fingerprints.length - footerLines;
  if (which === "runs") return findRuns(view, lines, headerLines, end);
  if (which === "whole") return hidesSome(result) ? [] : findWhole(view, lines, headerLines, end);
  return findWhole(view, lines, headerLines, end).filter(({ target }) => target.text === lines.text);
}

/** Splits runs around the lines that stay: markers, lines that were cut, and failure lines, which are shown again. */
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

function writePointers(plan: Plan, result: ViewResult, text: string, found: readonly Repeat[], which: Repeats): void {
  const { scanner, failures } = plan.settings;
  const numberOf = (line: number): number => (result.preview ? result.preview.lines[line]! : line + 1);
  const failing = new Set(failureLines(scanner, text, failures));
  // Failure lines are shown again, and a file is never a patchwork, so a file that holds any stays whole.
  if (failing.size > 0 && which === "whole") return;
  const ref = plan.view.refOf(result);
  const sheet = scanner.open(text);
  const hasMarkers = text.includes(MARKER_START);
  const repeats = splitRuns(
    found,
    (line) => numberOf(line) === 0 || failing.has(line + 1) || (hasMarkers && sheet.line(line).includes(MARKER_START)),
  ).filter(({ from, to }) => scanner.tokens(sheet.lines(from, to)) >= MIN_TOKENS);
  if (repeats.length === 0) return;

  const parts: string[] = [];
  let next = 0;
  for (const { from, to, target } of repeats) {
    const range = lineRange(numberOf(from), numberOf(to - 1));
    if (from > next) parts.push(sheet.lines(next, from));
    const place = `the ${target.of} of ${plan.view.describeCall(target.action, result.action)}`;
    // Where it is only a part of that, its first words say which.
    const start =
      to - from < target.fingerprints.length - 1
        ? `, from "${brief(firstWords(sheet.lines(from, to)), QUOTE_LENGTH)}"`
        : "";
    parts.push(
      marker(`output ${range} omitted: the same as shown above in ${place}${start}`, next === 0 ? ref : undefined),
    );
    next = to;
  }
  if (next < sheet.lineCount) parts.push(sheet.lines(next, sheet.lineCount));
  plan.view.point(result, parts.join("\n"), [...new Set(repeats.map(({ target }) => target))], "repeat");
}

/** Puts pointers in place of the result's repeats if `mayPoint`, and lets later ones point to what it then shows. */
export function pointToRepeats(plan: Plan, result: ViewResult, mayPoint: boolean): void {
  const { truth, kind, action } = result;
  if (truth.text.length < MIN_REPEAT_LENGTH) return;
  const text = result.form?.text ?? truth.text;
  const which = kind.repeats(action, truth.text);
  // No run of its lines is pointed to, but a later state may show how it differs from this one.
  let lines = which === "never" ? { text, fingerprints: NO_LINES } : linesOf(plan, text);
  // Where each part has a source of its own, a pointer across them would join what must stay apart.
  const repeats = mayPoint && !truth.parts ? findRepeats(plan, result, lines, which) : [];
  if (repeats.length > 0) writePointers(plan, result, text, repeats, which);
  if (result.pointsTo.length > 0) lines = linesOf(plan, result.form!.text);
  plan.view.allowPointers(result, lines);
}
