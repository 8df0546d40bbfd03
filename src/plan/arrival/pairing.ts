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
}

/** The calls of a step that wait for a result. A step may have thousands, so they are found by id. */
class Unanswered {
  readonly all = new Set<OpenCall>();
  readonly #byId = new Map<string | undefined, OpenCall[]>();

  add(open: OpenCall): void {
    this.all.add(open);
    if (!this.#byId.get(open.call.id)?.push(open)) this.#byId.set(open.call.id, [open]);
  }

  /** The call with the result's id, or where either has none, the first of its name. */
  take({ id, name }: Result): OpenCall | undefined {
    let found = id ? this.#byId.get(id)?.find((open) => this.all.has(open)) : undefined;
    for (const open of found || (id && !name) ? [] : this.all) {
      if ((id && open.call.id) || (name && open.call.name !== name)) continue;
      found = open;
      break;
    }
    if (found) this.all.delete(found);
    return found;
  }
}

export function pair(plan: Plan, step: Step): Paired {
  const { openCalls } = plan;
  const open = new Unanswered();
  const actions: Action[] = [];
  const answers: Answer[] = [];
  const ids = new Set<string | undefined>();
  let spansSteps = false;
  step.messages.forEach(({ calls, results }, at) => {
    const message = step.start + at;
    for (const call of calls) {
      const { id } = call;
      if (id && ids.has(id)) warn(plan, `message ${message}: the call id ${brief(id, 80)} is used twice in one turn`);
      ids.add(id);
      const action = readAction(call);
      actions.push(action);
      open.add({ call, action, message });
    }
    for (const result of results) {
      const { id, name } = result;
      const found = result.unasked ? undefined : open.take(result);
      const earlier = id ? openCalls.get(id) : undefined;
      let action = found?.action ?? earlier;
      if (!action && id !== undefined && !plan.settings.serverHistory) {
        warn(plan, `message ${message}: the result for ${brief(id || (name ?? ""), 80)} has no call`);
      }
      action ??= readAction({ id, name: name ?? "tool", input: {}, leaves: [] });
      if (result.running || (!found && earlier)) spansSteps = true;
      if (id && result.running) openCalls.set(id, action);
      else if (id) openCalls.delete(id);
      answers.push({ result, action, call: found?.call, message });
    }
  });
  for (const { call, action, message } of open.all) {
    if (call.id === undefined || call.mayBeOpen) continue;
    const id = call.id && `${brief(call.id, 80)} `;
    warn(plan, `message ${message}: the call ${id}to ${brief(call.name, 80)} has no result`);
    spansSteps = true;
    if (call.id) openCalls.set(call.id, action);
  }
  return { actions, answers, spansSteps };
}
