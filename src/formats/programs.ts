// Programmatic calls: the model wrote a program, the provider runs it, and the program calls a tool. The result goes to
// that program and the model never reads it. A program that got a sample of a table would sum the sample.
import { isFields } from "../check.js";
import type { Message, Result, Step } from "./message.js";

/** Whether a call's `caller` is a program. Each version of Claude's code execution has a type of its own. */
export const isProgram = (caller: unknown): boolean =>
  isFields(caller) && typeof caller.type === "string" && caller.type !== "direct";

/**
 * Such a result is read as empty, so nothing counts it, cuts it or points to it. It keeps its place, by which later
 * results get their refs. Its step stays, since the program began in one turn and ends in another.
 */
export function withoutProgramData(steps: readonly Step[]): readonly Step[] {
  const ids = new Set<string | undefined>();
  const unread = (result: Result): Result => {
    const { id, name, running } = result;
    return ids.has(id) ? { id, name, running: running === true, text: "", uncuttable: true, forProgram: true } : result;
  };
  let code: string | undefined;
  function read(message: Message): Message {
    const { role, words, thinking, other, calls, results, programCalls = [], runningCode } = message;
    // While a program runs the model says nothing, so a turn with anything but calls comes after its end.
    const speaks = words.some(Boolean) || thinking.length + other.length > 0;
    if (role !== "tool" && role !== "system" && speaks) code = runningCode;
    // Some hosts use an id again in a later turn.
    for (const { id } of calls) ids.delete(id);
    for (const { id, name } of calls) if (id && code?.includes(name)) ids.add(id);
    for (const id of programCalls) ids.add(id);
    if (![...calls, ...results].some(({ id }) => ids.has(id))) return message;
    return { ...message, results: results.map(unread), undroppable: true };
  }
  return steps.map((step) => ({ ...step, messages: step.messages.map(read) }));
}

/** Notes the call with this id if its `caller` is a program. */
export function noteCaller(caller: unknown, id: unknown, message: Message): void {
  if (!isProgram(caller) || typeof id !== "string") return;
  message.programCalls ??= [];
  message.programCalls.push(id);
}
