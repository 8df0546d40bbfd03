// What points to what. It only keeps the links, and tells the view which results to write out when one breaks.
import type { Action } from "../../rules/action.js";
import { Calls } from "./calls.js";
import { NONE, type Target, type ViewResult, type ViewStep, writable } from "./entries.js";
import type { Lines } from "./lines.js";
import { type Place, ShownLines } from "./shown-lines.js";

const pointersTo = (target: Target): Set<ViewResult> => target.pointers as Set<ViewResult>;

export class Pointers {
  readonly #shownLines = new ShownLines();
  readonly #targets = new Map<Action, Target[]>();
  readonly #calls = new Calls();

  /** The latest place in the view of a line with this fingerprint, if it is one of those that are indexed. */
  placeOf(fingerprint: number): Place | undefined {
    return this.#shownLines.placeOf(fingerprint);
  }

  /** What pointers may point to in a call's arguments and its result. */
  targetsOf(action: Action): readonly Target[] {
    return this.#targets.get(action) ?? NONE;
  }

  describeCall(earlier: Action, from: Action): string {
    return this.#calls.describe(earlier, from);
  }

  addCalls({ actions }: ViewStep): void {
    for (const action of actions) this.#calls.add(action);
  }

  addTarget(holder: ViewResult | Action, lines: Lines, texts: readonly string[]): void {
    const isResult = "truth" in holder;
    const action = isResult ? holder.action : holder;
    const of = isResult ? "result" : "arguments";
    const target: Target = { lines, texts, action, of, pointers: new Set(), gone: false };
    this.#shownLines.add(target);
    if (!this.#targets.get(action)?.push(target)) this.#targets.set(action, [target]);
    if (isResult) writable(holder).target = target;
  }

  /** Makes a result point to these targets, and to no others. */
  link(result: ViewResult, targets: readonly Target[]): void {
    for (const target of result.pointsTo) pointersTo(target).delete(result);
    for (const target of targets) pointersTo(target).add(result);
    writable(result).pointsTo = targets;
  }

  /** Takes a target out, and gives the results that pointed to it. */
  removeTarget(target: Target | undefined): ViewResult[] {
    if (!target) return [];
    writable(target).gone = true;
    return [...target.pointers];
  }

  /** Takes a step out, and gives the results that pointed to it, or counted its calls on the way back to another. */
  removeStep({ index, actions, results }: ViewStep): Set<ViewResult> {
    const own = [...actions.flatMap((action) => this.targetsOf(action)), ...results.map(({ target }) => target)];
    const earlier = actions.flatMap((action) => this.#calls.remove(action)).flatMap((action) => this.targetsOf(action));
    // A snapshot's changes name their base without counting.
    const passing = earlier.flatMap(({ pointers }) =>
      [...pointers].filter(({ step, kind }) => step.index > index && !kind.stateOf),
    );
    return new Set([...own.flatMap((target) => this.removeTarget(target)), ...passing]);
  }
}
