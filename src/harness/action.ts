// What a call asks for, from its tool's name and its arguments.
import { type Fields, isFields } from "../check.js";
import { leavesAt } from "../formats/fault.js";
import type { Call } from "../formats/message.js";
import { PROSE_ACTION } from "../formats/text-protocol.js";
import { isPath, readShell } from "./shell.js";
import { toolNamed, type Verb } from "./tools.js";

export interface Action {
  readonly tool: string;
  readonly verb: Verb;
  /** Whether the verb is certain, or only what the tool's name suggests. */
  readonly sure: boolean;
  /** Its command, path, pattern or ref, to name it by. */
  readonly subject: string;
  /** The same for two calls that ask the same. */
  readonly key: string;
  readonly paths: readonly string[];
  readonly edits: boolean;
  /** Where it reads one file, the number of the first line that it gets. */
  readonly firstLine: number | undefined;
  /** Its arguments, as text. */
  readonly texts: readonly string[];
}

const PATH_KEY = /^(?:file_?path|path|file(?:_?name)?|target_file|absolute_path|notebook_path|relative_path)$/i;
const PATCHED_FILE = /^(?:\*\*\* (?:Update|Add|Delete) File: |\+\+\+ b\/)(.+)/gm;
/** Arguments that say nothing of what is asked. */
const INCIDENTAL = /^(?:description|explanation|thoughts?|timeout.*|yield_time_ms|max_output_tokens)$/;

/** A call written in prose: `<function=name><parameter=key>value</parameter>`, or a command in the last fence. */
function fromProse(text: string): { tool: string; input: unknown } {
  const tool = /<function=([\w.-]+)>/.exec(text)?.[1];
  if (tool) {
    const parameters = text.matchAll(/<parameter=(\w+)>([\s\S]*?)(?:<\/parameter>|$)/g);
    return { tool, input: Object.fromEntries(Array.from(parameters, ([, key, value]) => [key, value])) };
  }
  const fenced = [...text.matchAll(/```(\w*)[^\n`]*\n([\s\S]*?)(?:\n```|$)/g)];
  const command = (fenced.findLast(([, language]) => /sh|bash/.test(language!)) ?? fenced.at(-1))?.[2];
  return { tool: PROSE_ACTION, input: command === undefined ? {} : { command } };
}

/** A call's arguments as a value: a string of JSON is parsed, and free text is left as it is. */
export function argumentsOf(call: Call): { tool: string; input: unknown } {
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

function commandOf(fields: Fields): string | undefined {
  const command = fields.command ?? fields.cmd ?? fields.commands;
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  if (command === fields.commands) return command.join("\n");
  return /^-(?:l?c|Command)$/.test(String(command.at(-2))) ? String(command.at(-1)) : command.join(" ");
}

function shellAction(tool: string, command: string, texts: readonly string[]): Action {
  const { verbs, edits, paths, firstLine } = readShell(command);
  const [reads, runs] = [verbs.includes("read"), verbs.includes("run")];
  const verb = reads ? (runs ? "mixed" : "read") : runs || verbs.length === 0 ? "run" : "search";
  const subject = command.replace(/^cd \S+ *(?:&&|;) */, "");
  return { tool, verb, sure: true, subject, key: command, paths, edits, firstLine, texts };
}

function firstLineOf(fields: Fields): number {
  const range = /\d+/.exec(String(fields.view_range ?? ""))?.[0];
  return Math.max(1, Number(range ?? fields.start_line ?? fields.startLine ?? fields.offset) || 1);
}

function pathsOf(input: unknown, texts: readonly string[], edits: boolean): string[] {
  const paths = new Set<string>();
  texts.forEach((text, index) => {
    if (index > 0 && PATH_KEY.test(texts[index - 1]!)) paths.add(text);
    if (!edits || !(text.includes("*** ") || text.includes("+++ "))) return;
    for (const [, path] of text.matchAll(PATCHED_FILE)) paths.add(path!);
  });
  if (typeof input === "string" && isPath(input)) paths.add(input);
  return [...paths];
}

function withoutIncidentals(fields: Fields): Fields {
  if (!Object.keys(fields).some((key) => INCIDENTAL.test(key))) return fields;
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !INCIDENTAL.test(key)));
}

export function readAction(call: Call): Action {
  const { tool, input } = argumentsOf(call);
  const fields = isFields(input) ? input : {};
  const texts = leavesAt(input, "");
  const { lists, recalls, verb: named } = toolNamed(tool);
  let verb = named;

  const command = typeof input === "string" && verb === "run" ? input : commandOf(fields);
  if (command === "view") verb = "read";
  else if (command !== undefined && (verb === "run" || (verb === "other" && /\s/.test(command)))) {
    return shellAction(tool, command, texts);
  }
  if (recalls && typeof fields.ref === "string") verb = "recall";

  const paths = pathsOf(input, texts, verb === "edit");
  const asked = withoutIncidentals(fields);
  const subject = fields.ref ?? fields.pattern ?? fields.query ?? paths[0] ?? fields.url ?? fields.description;
  return {
    tool,
    verb,
    sure: verb !== "search" || lists,
    subject: String(subject ?? Object.values(asked).find((value) => typeof value === "string") ?? ""),
    key: verb === "edit" ? "" : `${tool}\n${(asked === fields ? texts : leavesAt(asked, "")).join("\n")}`,
    paths,
    edits: verb === "edit",
    firstLine: verb === "read" && paths.length === 1 ? firstLineOf(fields) : undefined,
    texts,
  };
}
