// How a pointer names an earlier call. A model sees no step numbers, so it is named by its tool, its subject, and how
// many calls of that name ago it was made.

import { remembered } from "../../remembered.js";
import type { Action } from "../../rules/action.js";
import { brief } from "../../text/clip.js";

const SUBJECT_LENGTH = 70;

const nameOf = /* @__PURE__ */ remembered((tool) => brief(tool, 40));

function labelOf({ tool, subject }: Action): string {
  const isLongPath = subject.length > SUBJECT_LENGTH && !/\s/.test(subject);
  const shortened = isLongPath ? `…${subject.slice(1 - SUBJECT_LENGTH)}` : subject;
  return subject ? `${nameOf(tool)} (${brief(shortened, SUBJECT_LENGTH)})` : nameOf(tool);
}

/** The calls that the view shows. */
export class Calls {
  /** Those that a label does not tell apart, oldest first. Most labels are never needed, so they are made late. */
  readonly #byLabel = new Map<string, Action[]>();
  readonly #unsorted: Action[] = [];

  add(action: Action): void {
    this.#unsorted.push(action);
  }

  /** Takes a call out, and gives the earlier ones of its name, which are now one call nearer. */
  remove(action: Action): readonly Action[] {
    const alike = this.#alike(labelOf(action));
    const at = alike.indexOf(action);
    if (at < 0) return [];
    alike.splice(at, 1);
    return alike.slice(0, at);
  }

  /** `earlier` as it is seen from the result of `own`: "the last call of bash (make) before this". */
  describe(earlier: Action, own: Action): string {
    if (earlier === own) return "this call";
    const label = labelOf(earlier);
    const alike = this.#alike(label);
    const ownPlace = labelOf(own) === label ? alike.lastIndexOf(own) : -1;
    const back = (ownPlace < 0 ? alike.length : ownPlace) - alike.lastIndexOf(earlier);
    return back === 1 ? `the last ${label}` : `${label}, ${back} such calls back`;
  }

  #alike(label: string): Action[] {
    for (const added of this.#unsorted.splice(0)) {
      const its = labelOf(added);
      if (!this.#byLabel.get(its)?.push(added)) this.#byLabel.set(its, [added]);
    }
    return this.#byLabel.get(label) ?? [];
  }
}
