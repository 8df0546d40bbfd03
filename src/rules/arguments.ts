// A call's arguments, however they were sent.
import type { Fields } from "../check.js";
import { leavesAt } from "../formats/leaves.js";
import type { Call } from "../formats/message.js";
import { PROSE_ACTION } from "../formats/text-protocol.js";

export interface Arguments {
  readonly tool: string;
  readonly input: unknown;
}

/** A fence's line, and what follows up to the fence that closes it. */
const FENCED = /```([^\n`]*)\n([\s\S]*?)(?:\n```|$)/g;

/** A call written in prose: `<function=name><parameter=key>value</parameter>`, or a command in the last fence. */
function fromProse(text: string): Arguments {
  const tool = /<function=([\w.-]+)>/.exec(text)?.[1];
  if (tool) {
    const parameters = text.matchAll(/<parameter=(\w+)>([\s\S]*?)(?:<\/parameter>|$)/g);
    return { tool, input: Object.fromEntries(Array.from(parameters, ([, key, value]) => [key, value])) };
  }
  const fenced = [...text.matchAll(FENCED)];
  const command = (fenced.findLast(([, language]) => /^\w*sh/.test(language!)) ?? fenced.at(-1))?.[2];
  return { tool: PROSE_ACTION, input: command === undefined ? {} : { command } };
}

/** A call's arguments as a value: a string of JSON is parsed, and free text is left as it is. */
export function argumentsOf(call: Call): Arguments {
  const { name: tool, input } = call;
  if (typeof input !== "string") return { tool, input };
  if (tool === PROSE_ACTION && call.id === undefined) return fromProse(input);
  try {
    const parsed: unknown = JSON.parse(input);
    leavesAt(parsed, "");
    return { tool, input: parsed };
  } catch {
    return { tool, input };
  }
}

const quoted = (word: string): string => (/[\s|;&()<>]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : word);

/** The command line among a call's fields. It may be given as a list of lines, or of words. */
export function commandOf(fields: Fields): string | undefined {
  const command = fields.command ?? fields.cmd ?? fields.commands;
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  const words = command.filter((word) => typeof word === "string");
  if (command === fields.commands) return words.join("\n");
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? words.at(-1) : words.map(quoted).join(" ");
}
