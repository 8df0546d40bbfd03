// What a call asks for, from its tool's name and its arguments.
import { type Fields, isFields } from "../check.js";
import { leavesAt } from "../formats/leaves.js";
import type { Call } from "../formats/message.js";
import { type Arguments, argumentsOf, commandOf } from "./arguments.js";
import { namesALine } from "./by-line.js";
import { KEYS } from "./keys.js";
import { patchedPaths } from "./patch.js";
import { distinct, isPath } from "./paths.js";
import { callsIn } from "./script.js";
import { readShell } from "./shell/index.js";
import { toolNamed, type Verb } from "./tools.js";

export { argumentsOf };

export interface Action {
  readonly tool: string;
  /** What its name or its command line suggests. */
  readonly verb: Verb;
  /** Its command, path, pattern or ref, to name it by. */
  readonly subject: string;
  /** The same for two calls that ask the same. */
  readonly key: string;
  /** The files that it reads or writes. */
  readonly paths: readonly string[];
  readonly edits: boolean;
  /** The files that it changes, as its arguments or its patch's headers name them. A file's content never adds one. */
  readonly edited: readonly string[];
  /** Whether it says where to edit by a line's number. */
  readonly editsByLine: boolean;
  /** Whether it is a command line, or a script of those. */
  readonly isShell: boolean;
  /** Whether it is known to print a file as it is, so that a number before a line is the file's own text. */
  readonly printsRaw: boolean;
  /** Where it reads one file, the number of the first line that it gets. */
  readonly firstLine: number | undefined;
  /** Its arguments, as text. */
  readonly texts: readonly string[];
  /** Where it is a script, the calls in it. */
  readonly calls?: readonly Action[];
}

const MAX_PATH_LENGTH = 1000;
const NONE: readonly never[] = [];

const isString = (value: unknown): value is string => typeof value === "string";

/** What several commands do together. */
function verbOfAll(verbs: readonly string[]): Verb {
  const reads = verbs.includes("read");
  if (verbs.some((verb) => verb !== "read" && verb !== "search"))
    return reads || verbs.includes("mixed") ? "mixed" : "run";
  return reads ? "read" : verbs.length > 0 ? "search" : "run";
}

function shellAction(tool: string, command: string, texts: readonly string[]): Action {
  const { verbs, paths, edits, edited, editsByLine, printsRaw, firstLine } = readShell(command);
  const subject = command.replace(/^cd [^\s;&]+ *(?:&&|;) */, "");
  const verb = verbOfAll(verbs);
  return {
    tool,
    verb,
    subject,
    key: command,
    paths,
    edits,
    edited,
    editsByLine,
    isShell: true,
    printsRaw,
    firstLine,
    texts,
  };
}

function scriptAction(tool: string, script: string, calls: readonly Action[]): Action {
  const shown = calls.filter(({ verb }) => verb !== "edit");
  const [only] = calls.length === 1 ? calls : [];
  return {
    tool,
    verb: only?.verb ?? (shown.length === 0 ? "edit" : verbOfAll(shown.map(({ verb }) => verb))),
    subject: calls.map(({ subject }) => subject).join("; "),
    // A command that the script computes is not known, so only the script itself says what is asked.
    key:
      shown.length === 0
        ? ""
        : calls.every(({ subject }) => subject && !subject.includes("${"))
          ? calls.map(({ key }) => key).join("\n")
          : script,
    paths: [...new Set(calls.flatMap(({ paths }) => paths))],
    edits: calls.some(({ edits }) => edits),
    edited: [...new Set(calls.flatMap(({ edited }) => edited))],
    editsByLine: calls.some(({ editsByLine }) => editsByLine),
    isShell: calls.every(({ isShell }) => isShell),
    printsRaw: calls.some(({ printsRaw }) => printsRaw),
    firstLine: only?.firstLine,
    texts: [...new Set(calls.flatMap(({ texts, subject }) => (subject ? texts : script)))],
    calls,
  };
}

function firstLineOf(fields: Fields): number {
  const range = /\d+/.exec(leavesAt(fields.view_range, "")[0] ?? "")?.[0];
  const first = range ?? fields.start_line ?? fields.startLine ?? fields.offset;
  return Math.max(1, (typeof first === "object" ? 1 : Number(first)) || 1);
}

/** The strings that stand under keys like `key`, at any depth. */
function stringsUnder(key: RegExp, value: unknown, found: string[] = []): string[] {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return found;
  for (const name of Object.keys(value)) {
    const inner = (value as Fields)[name];
    if (typeof inner !== "string") stringsUnder(key, inner, found);
    else if (key.test(name)) found.push(inner);
  }
  return found;
}

function pathsOf(input: unknown, edits: boolean): string[] {
  let paths = typeof input === "string" ? [input].filter(isPath) : stringsUnder(KEYS.path.pattern, input);
  // A call that names its file has no say over others, whatever it writes there.
  if (edits && paths.length === 0)
    paths = (typeof input === "string" ? [input] : stringsUnder(KEYS.patch.pattern, input)).flatMap(patchedPaths);
  return distinct(paths).filter((path) => path.length <= MAX_PATH_LENGTH && !path.includes("\n"));
}

/** What a call asks, whatever the order of its keys. */
function keyOf(fields: Fields): string {
  const leaves: string[] = [];
  for (const key of Object.keys(fields).sort()) {
    if (KEYS.incidental.pattern.test(key)) continue;
    leaves.push(key);
    leavesAt(fields[key], "", leaves);
  }
  return leaves.join("\n");
}

/** The command line that a call runs, if it runs one. */
export function commandLineOf({ tool, input }: Arguments): string | undefined {
  const { verb } = toolNamed(tool);
  const command = typeof input === "string" && verb === "run" ? input : isFields(input) ? commandOf(input) : undefined;
  return verb === "run" || (verb === "other" && /\s/.test(command ?? "")) ? command : undefined;
}

function actionOf(given: Arguments): Action {
  const { tool, input } = given;
  const fields = isFields(input) ? input : {};
  const texts = leavesAt(input, "");
  const command = commandLineOf(given);
  if (command !== undefined && command !== "view") return shellAction(tool, command, texts);

  const { recalls, verb: named } = toolNamed(tool);
  const verb = recalls && typeof fields.ref === "string" ? "recall" : fields.command === "view" ? "read" : named;
  const edits = verb === "edit";
  const paths = pathsOf(input, edits);
  const subjects = [fields.ref, fields.pattern, fields.query, paths[0], fields.url, fields.description];
  return {
    tool,
    verb,
    subject:
      subjects.find(isString) ??
      Object.keys(fields)
        .map((key) => !KEYS.incidental.pattern.test(key) && fields[key])
        .find(isString) ??
      "",
    key: edits ? "" : `${tool}\n${isFields(input) ? keyOf(input) : texts.join("\n")}`,
    paths,
    edits,
    edited: edits ? paths : NONE,
    editsByLine: edits && namesALine(input),
    isShell: false,
    printsRaw: false,
    firstLine: verb === "read" && paths.length === 1 ? firstLineOf(fields) : undefined,
    texts,
  };
}

export function readAction(call: Call): Action {
  const given = argumentsOf(call);
  const inner = callsIn(given);
  return inner.length > 0 ? scriptAction(given.tool, given.input as string, inner.map(actionOf)) : actionOf(given);
}
