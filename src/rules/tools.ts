// What a tool's name says of it.
import { remembered } from "../remembered.js";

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

export const toolNamed = /* @__PURE__ */ remembered((name): Tool => {
  const words = wordsOf(name);
  return {
    verb: VERBS.find(([pattern]) => pattern.test(words))?.[1] ?? "other",
    recalls: words.endsWith(" recall "),
  };
});
