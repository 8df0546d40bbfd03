// The calls that are known to put a number before each line. Anywhere else, a number at a line's start is data.
import type { Action } from "./action.js";
import type { Rule } from "./rule.js";

interface Reader {
  readonly source: string;
  readonly isCalled: (action: Action, head: string) => boolean;
  /** The number with its padding and its separator. The first group is the digits. */
  readonly prefix: RegExp;
  readonly example: readonly [tool: string, input: object, output: string];
}

/** Such a file may number its own lines, as a saved listing or a table does. */
const DATA_FILE = /(?:^|[/\\])[^.]*$|\.(?:txt|[tcp]sv|tab|dat|log|out|lst|md|snap|\d+)$/i;

export const READERS: readonly Reader[] = [
  {
    source: "Claude Code's tools. Another tool of that name may print a table's ids alike.",
    isCalled: ({ tool, paths }) =>
      /^(?:Read|Edit|MultiEdit|Write)$/.test(tool) && !/\.(?:tsv|tab|dat)$/i.test(paths[0] ?? ""),
    prefix: /^ *(\d+)[→\t]/,
    example: ["Read", { file_path: "notes.txt" }, "     1→one"],
  },
  {
    source: "Anthropic's text editor tool, as OpenHands and SWE-agent answer it",
    isCalled: ({ tool }) => tool.includes("str_replace"),
    prefix: /^ *(\d+)\t/,
    example: ["str_replace_editor", { command: "view", path: "notes.txt" }, "     1\tone"],
  },
  {
    source: "opencode's read tool",
    isCalled: ({ tool }, head) => tool === "read" && /^<(?:path|file)>/.test(head),
    prefix: /^(\d+)[:|] /,
    example: ["read", { filePath: "notes.txt" }, "<file>\n00001| one\n</file>"],
  },
  {
    source: "POSIX nl, and cat -n",
    isCalled: ({ isShell }) => isShell,
    prefix: /^ *(\d+)\t/,
    example: ["bash", { command: "nl -ba notes.txt" }, "     1\tone"],
  },
  {
    source: "Any tool that prints source code as cat -n does, such as the read_file of LangChain's Deep Agents",
    isCalled: ({ paths }, head) =>
      paths.length > 0 && !paths.some((path) => DATA_FILE.test(path)) && /^ [ \d]{4}\d[→\t]/m.test(head),
    prefix: /^ *(\d+)[→\t]/,
    example: ["read_file", { file_path: "a.py" }, "     1\timport os"],
  },
];

/** The first numbered line is looked for within this many characters. */
const FIRST_LINES_LENGTH = 1000;

/** The pattern of the numbers in a result, if its call is a numbered read and its first number is the one asked for. */
export function numberPrefixOf(action: Action, text: string): RegExp | undefined {
  const { verb, printsRaw, firstLine } = action;
  if (printsRaw || (verb !== "read" && verb !== "edit")) return undefined;
  const head = text.slice(0, FIRST_LINES_LENGTH);
  const prefix = READERS.find(({ isCalled }) => isCalled(action, head))?.prefix;
  if (!prefix) return undefined;
  for (let at = 0; at < head.length; at = head.indexOf("\n", at) + 1 || head.length) {
    const digits = prefix.exec(head.slice(at))?.[1];
    // Some tools count their offset from 0.
    if (digits) return firstLine === undefined || Math.abs(Number(digits) - firstLine) <= 1 ? prefix : undefined;
  }
  return undefined;
}

export const UNCHANGED: Rule = {
  source: "Claude Code, Cline",
  pattern: /\b(?:unchanged|not (?:been )?(?:changed|modified)) since\b|\balready (?:been )?read\b/i,
  example: "File unchanged since last read.",
};
/** The client may add a reminder to that. */
const LONGEST_UNCHANGED = 1200;
/** A numbered file's text has none. */
const OPENING_WORDS = /^\D{0,120}/;

/** Whether the client has answered a read by pointing to an earlier one. */
export function saysUnchanged({ verb, paths, isShell }: Action, text: string): boolean {
  return (
    verb === "read" &&
    !isShell &&
    paths.length === 1 &&
    text.length <= LONGEST_UNCHANGED &&
    UNCHANGED.pattern.test(OPENING_WORDS.exec(text)![0])
  );
}
