// The notice that stands for a run of dropped steps.

import { addHashes, hashStep, stepsRef } from "../../refs.js";
import { fileName } from "../../rules/paths.js";
import type { Scanner } from "../../scan/index.js";
import { marker } from "../../text/markers.js";
import { MESSAGE_TOKENS } from "./count.js";
import type { Counter } from "./counter.js";
import { type ViewStep, writable } from "./entries.js";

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
  readonly hasUserText: boolean;
}

/** A notice has the user's role, so it takes from a call only what cannot be read as a sentence. */
const isPlainName = (name: string): boolean => /^[\p{L}\p{N}_.@+-]{1,60}$/u.test(name);

const runsOfOne = new WeakMap<ViewStep, Run>();

/** It reads the whole step, and so is kept. */
export function runOf(scanner: Scanner, step: ViewStep): Run {
  let run = runsOfOne.get(step);
  if (!run) {
    const edited = new Set(
      step.results.flatMap(({ action, truth }) => (truth.failed ? [] : action.edited.map(fileName))),
    );
    const { index } = step;
    const hasUserText = step.messageTokens.user > 0;
    const hash = hashStep(scanner, step);
    run = {
      first: index,
      last: index,
      hash,
      edited: [...edited].filter(isPlainName).slice(-MAX_EDITED_FILES),
      hasUserText,
    };
    runsOfOne.set(step, run);
  }
  return run;
}

export function joinRuns(a: Run, b: Run): Run {
  const edited = [...a.edited.filter((name) => !b.edited.includes(name)), ...b.edited].slice(-MAX_EDITED_FILES);
  return {
    first: a.first,
    last: b.last,
    hash: addHashes(a.hash, b.hash),
    edited,
    hasUserText: a.hasUserText || b.hasUserText,
  };
}

function noticeOf(scanner: Scanner, steps: readonly ViewStep[], run: Run): string {
  const { first, last, hash, edited } = run;
  const count = last - first + 1;
  const refs =
    count > MAX_LISTED_STEPS
      ? [stepsRef(first, hash, count)]
      : steps.slice(first, last + 1).map((step) => refOfStep(scanner, step));
  const files = edited.length > 0 ? ` (edited ${edited.join(" ")})` : "";
  const which = count === 1 ? `step ${first}` : `steps ${first}-${last}`;
  return marker(`${which} dropped${files}${run.hasUserText ? ", but for any user text below" : ""}`, refs.join(" "));
}

export function refOfStep(scanner: Scanner, step: ViewStep): string {
  return stepsRef(step.index, runOf(scanner, step).hash);
}

export class Notices {
  /** Each run with the tokens of its notice, under its first step and its last. */
  readonly #runs = new Map<number, Run & { readonly tokens: number }>();

  constructor(
    private readonly scanner: Scanner,
    private readonly steps: readonly ViewStep[],
    private readonly counter: () => Counter | undefined,
  ) {}

  tokensOf(run: Run, notice: string = noticeOf(this.scanner, this.steps, run)): number {
    return this.counter()?.notice(notice, this.steps[run.first]!) ?? MESSAGE_TOKENS + this.scanner.tokens(notice);
  }

  /** Joins a dropped step with the runs beside it, writes their one notice, and gives the tokens that this adds. */
  add(step: ViewStep): number {
    const [before, after] = [this.#runs.get(step.index - 1), this.#runs.get(step.index + 1)];
    let added = 0;
    for (const old of [before, after]) {
      if (!old) continue;
      added -= old.tokens;
      writable(this.steps[old.first]!).notice = undefined;
      this.#runs.delete(old.first);
      this.#runs.delete(old.last);
    }
    const run = [before, runOf(this.scanner, step), after].filter((part) => part !== undefined).reduce(joinRuns);
    const notice = noticeOf(this.scanner, this.steps, run);
    const counted = { ...run, tokens: this.tokensOf(run, notice) };
    writable(this.steps[run.first]!).notice = notice;
    this.#runs.set(run.first, counted).set(run.last, counted);
    return added + counted.tokens;
  }
}
