import type { Call, Result, Step } from "../formats/message.js";
import { type Action, readAction } from "../rules/action.js";

export interface Answer {
  readonly action: Action;
  readonly result: Result;
}

export const callsOf = ({ messages }: Step): Call[] => messages.flatMap(({ calls }) => calls);

/** A step's results, each with the call that has its id, or where there are no ids, its place. */
export function answersOf(step: Step): Answer[] {
  const calls = callsOf(step);
  const byId = new Map(calls.map((call) => [call.id, call]));
  return step.messages
    .flatMap(({ results }) => results)
    .map((result, at) => {
      const { id, name = "tool" } = result;
      return { result, action: readAction((id ? byId.get(id) : calls[at]) ?? { id, name, input: {}, leaves: [] }) };
    });
}
