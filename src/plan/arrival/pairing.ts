// Which call each result answers. A history that breaks the providers' rules on that is reported, not repaired.

import type { Call, Result, Step } from "../../formats/message.js";
import { type Action, readAction } from "../../rules/action.js";
import { brief } from "../../text/clip.js";
import { type Plan, warn } from "../plan.js";

export interface Answer {
  readonly result: Result;
  readonly action: Action;
  /** Absent where its step does not hold it. */
  readonly call: Call | undefined;
  /** The index of its message in the request. */
  readonly message: number;
}

export interface Paired {
  readonly actions: readonly Action[];
  readonly answers: readonly Answer[];
  /** A call and its result stand in different steps, or may yet, so that neither step can go. */
  readonly spansSteps: boolean;
}

interface OpenCall {
  readonly call: Call;
  readonly action: Action;
  readonly message: number;
  isAnswered: boolean;
}

/** The calls of a step. Most have one, but a step may have thousands, which are then found by id. */
class Calls {
  readonly all: OpenCall[] = [];
  #firstOpen = 0;
  #byId: Map<string | undefined, OpenCall[]> | undefined;

  /** Says whether its id is new. */
  add(open: OpenCall): boolean {
    const [first] = this.all;
    this.all.push(open);
    if (!first) return true;
    this.#byId ??= new Map().set(first.call.id, [first]);
    if (this.#byId.get(open.call.id)?.push(open)) return false;
    this.#byId.set(open.call.id, [open]);
    return true;
  }

  /** The call with the result's id, or where either has none, the first of its name. */
  take({ id, name }: Result): OpenCall | undefined {
    const { all } = this;
    while (all[this.#firstOpen]?.isAnswered) this.#firstOpen++;
    const alike = id ? (this.#byId ? this.#byId.get(id) : all) : undefined;
    let found = alike?.find(({ call, isAnswered }) => !isAnswered && call.id === id);
    for (let at = this.#firstOpen; !found && (!id || name) && at < all.length; at++) {
      const { call, isAnswered } = all[at]!;
      if (!isAnswered && !(id && call.id) && (!name || call.name === name)) found = all[at];
    }
    if (found) found.isAnswered = true;
    return found;
  }
}

export function pair(plan: Plan, step: Step): Paired {
  const { openCalls } = plan;
  const open = new Calls();
  const actions: Action[] = [];
  const answers: Answer[] = [];
  let spansSteps = false;
  step.messages.forEach(({ calls, results }, at) => {
    const message = step.start + at;
    for (const call of calls) {
      const { id } = call;
      const action = readAction(call);
      actions.push(action);
      if (!open.add({ call, action, message, isAnswered: false }) && id)
        warn(plan, `message ${message}: the call id ${brief(id, 80)} is used twice in one turn`);
    }
    for (const result of results) {
      const { id, name } = result;
      const found = result.unasked ? undefined : open.take(result);
      const earlier = id && openCalls.size > 0 ? openCalls.get(id) : undefined;
      let action = found?.action ?? earlier;
      if (!action && id !== undefined && !plan.settings.serverHistory) {
        warn(plan, `message ${message}: the result for ${brief(id || (name ?? ""), 80)} has no call`);
      }
      action ??= readAction({ id, name: name ?? "tool", input: {}, leaves: [] });
      if (result.running || (!found && earlier)) spansSteps = true;
      if (id && result.running) openCalls.set(id, action);
      else if (id && earlier) openCalls.delete(id);
      answers.push({ result, action, call: found?.call, message });
    }
  });
  for (const { call, action, message, isAnswered } of open.all) {
    if (isAnswered || call.id === undefined || call.mayBeOpen) continue;
    const id = call.id && `${brief(call.id, 80)} `;
    warn(plan, `message ${message}: the call ${id}to ${brief(call.name, 80)} has no result`);
    spansSteps = true;
    if (call.id) openCalls.set(call.id, action);
  }
  return { actions, answers, spansSteps };
}
