// The notice that stands for a run of dropped steps.
import { brief } from "../cutting/clip.js";
import { marker } from "../cutting/markers.js";
import { fileName } from "../harness/paths.js";
import { addHashes, hashStep, stepsRef } from "../refs.js";
import type { Scanner } from "../scan/index.js";
import type { ViewStep } from "./entries.js";

/** A longer run has one ref for all of it, so that a notice stays small however long the run grows. */
const MAX_LISTED_STEPS = 3;
const MAX_EDITED_FILES = 6;

/** Steps that follow each other. */
export interface Run {
  readonly first: number;
  readonly last: number;
  readonly hash: number;
  /** The latest of the files that they edited. */
  readonly edited: readonly string[];
}

const runsOfOne = new WeakMap<ViewStep, Run>();

/** It reads the whole step, and so is kept. */
export function runOf(scanner: Scanner, step: ViewStep): Run {
  let run = runsOfOne.get(step);
  if (!run) {
    const edited = new Set(step.actions.flatMap(({ edits, paths }) => (edits ? paths.map(fileName) : [])));
    const { index } = step;
    run = { first: index, last: index, hash: hashStep(scanner, step), edited: [...edited].slice(-MAX_EDITED_FILES) };
    runsOfOne.set(step, run);
  }
  return run;
}

export function joinRuns(a: Run, b: Run): Run {
  const edited = [...a.edited.filter((name) => !b.edited.includes(name)), ...b.edited].slice(-MAX_EDITED_FILES);
  return { first: a.first, last: b.last, hash: addHashes(a.hash, b.hash), edited };
}

export function noticeOf(scanner: Scanner, steps: readonly ViewStep[], { first, last, hash, edited }: Run): string {
  const count = last - first + 1;
  const refs =
    count > MAX_LISTED_STEPS
      ? [stepsRef(first, hash, count)]
      : steps.slice(first, last + 1).map((step) => stepsRef(step.index, runOf(scanner, step).hash));
  const files = edited.length > 0 ? ` (edited ${edited.map((name) => brief(name, 60)).join(" ")})` : "";
  return marker(`${count === 1 ? `step ${first}` : `steps ${first}-${last}`} dropped${files}`, refs.join(" "));
}

/** Whether nothing is left of a step, so that a run can go on past it. */
export function isEmptied({ dropped, messageTokens }: ViewStep): boolean {
  return dropped !== false && messageTokens.system === 0 && (dropped === "all" || messageTokens.user === 0);
}
