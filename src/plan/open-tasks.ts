// The steps in which the agent wrote down what it has yet to do.
import { taskRecordOf } from "../rules/tasks.js";
import type { ViewResult } from "./view/entries.js";

/** An agent that never closes a task must not fill the view with them: past this many, the oldest is let go. */
const MAX_RECORDS = 60;

export class OpenTasks {
  /** The results of the calls that still hold, oldest first, each with its list or its task. */
  readonly #records = new Map<ViewResult, string>();

  holds(result: ViewResult): boolean {
    return this.#records.has(result);
  }

  note(result: ViewResult): void {
    const { action, truth, position } = result;
    const record = truth.failed ? undefined : taskRecordOf(action, truth.text);
    if (!record) return;
    if (record.type === "list") {
      if (!record.merges) this.#close(`list ${record.series}`);
      this.#records.set(result, `list ${record.series}`);
    } else if (record.type === "opens") this.#records.set(result, `task ${record.id ?? `at ${position}`}`);
    else {
      const open = new Set(this.#records.values());
      for (const task of action.texts.map((text) => `task ${text}`).filter((name) => open.has(name))) {
        if (record.type === "closes") this.#close(task);
        else this.#records.set(result, task);
      }
    }
    if (this.#records.size > MAX_RECORDS) this.#records.delete(this.#records.keys().next().value!);
  }

  #close(name: string): void {
    for (const [result, its] of this.#records) if (its === name) this.#records.delete(result);
  }
}
