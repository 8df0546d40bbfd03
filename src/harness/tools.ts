// What a tool's name says of it.

/** `mixed` is a command line that both reads files and runs something. */
export type Verb = "read" | "search" | "run" | "mixed" | "edit" | "recall" | "other";

export interface Tool {
  readonly verb: Verb;
  readonly recalls: boolean;
}

const VERBS: readonly (readonly [RegExp, Verb])[] = [
  [/ (?:bash|shell|terminal|exec|execute|command|cmd|stdin|powershell|pytest) /, "run"],
  [/ (?:edit|editor|write|patch|replace|insert|create file) /, "edit"],
  [/ (?:read|view|open|cat|file contents?) /, "read"],
  [/ (?:grep|glob|rg|ripgrep|ls|search|find|list|tree) /, "search"],
  [/^ (?:run )?(?:tests?|build|lint|compile|python|code|script) $/, "run"],
];

/** `mcp__fs__readFile` becomes ` read file `. */
export function wordsOf(name: string): string {
  const own = name.replace(/^.*(?:__|\.)/, "").replace(/([a-z])([A-Z])/g, "$1 $2");
  return ` ${own.toLowerCase().replace(/[^a-z\d]+/g, " ")} `;
}

/** Agents use a few names over and over. Past this many, or this length, remembering them is not worth the memory. */
const MAX_KNOWN = 200;
const known = new Map<string, Tool>();

export function toolNamed(name: string): Tool {
  let tool = known.get(name);
  if (tool) return tool;
  const words = wordsOf(name);
  tool = {
    verb: VERBS.find(([pattern]) => pattern.test(words))?.[1] ?? "other",
    recalls: words.endsWith(" recall "),
  };
  if (known.size === MAX_KNOWN) known.clear();
  if (name.length <= MAX_KNOWN) known.set(name, tool);
  return tool;
}
