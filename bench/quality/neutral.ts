// A transcript of any format as a plain list, which each rival's own message type is made from and written back to.
import { type Fields, isFields } from "../../src/check.js";
import type { Request } from "../../src/formats/read.js";
import { argumentsOf } from "../../src/rules/arguments.js";

export interface NeutralCall {
  /** Unique in the transcript, which the recorded ids are not. */
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}

export interface Neutral {
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly text: string;
  readonly reasoning?: string | undefined;
  /** An assistant's calls, or the one that a result answers. */
  readonly calls: readonly NeutralCall[];
}

/** Actions that are written in prose become calls too, or the rivals that look for tool results would find none. */
export function neutralOf({ steps }: Request): Neutral[] {
  let count = 0;
  return steps.flatMap(({ messages }) => {
    const open: { recorded: string | undefined; call: NeutralCall }[] = [];
    return messages.flatMap(({ role, words, thinking, other, calls, results }): Neutral[] => {
      const made = calls.map((call) => ({ id: `call${count++}`, name: call.name, input: call.input }));
      open.push(...made.map((call, at) => ({ recorded: calls[at]!.id, call })));
      const answers = results.map(({ id, text }): Neutral => {
        const at = open.findIndex(({ recorded }) => recorded === id);
        return at < 0
          ? { role: "user", text, calls: [] }
          : { role: "tool", text, calls: [open.splice(at, 1)[0]!.call] };
      });
      const reasoning = [...thinking, ...other].join("\n") || undefined;
      return role === "tool" ? answers : [...answers, { role, text: words.join("\n"), reasoning, calls: made }];
    });
  });
}

export function argumentsFor({ id, name, input }: NeutralCall): Fields {
  const parsed = argumentsOf({ id, name, input, leaves: [] }).input;
  return isFields(parsed) ? parsed : { input: parsed };
}

/** As a Chat Completions message, which is what the replay measures. `inProse` leaves actions in the text. */
export function toChat({ role, text: content, reasoning, calls }: Neutral, inProse: boolean): Fields {
  if (inProse) return { role: role === "tool" ? "user" : role, content };
  if (role === "tool") return { role, content, tool_call_id: calls[0]!.id };
  const tool_calls = calls.map(({ id, name, input }) => ({ id, function: { name, arguments: input } }));
  return role === "assistant" ? { role, content, reasoning_content: reasoning, tool_calls } : { role, content };
}
