// What a tool's name says of it.
import { remembered } from "../remembered.js";
import type { Rule } from "./rule.js";

/** `mixed` is a command line that both reads files and runs something. */
export type Verb = "read" | "search" | "run" | "mixed" | "edit" | "recall" | "other";

export interface Tool {
  readonly verb: Verb;
  readonly recalls: boolean;
}

/** The first row that matches the name's `wordsOf` decides. */
export const TOOLS: readonly (Rule & { readonly verb: Verb })[] = [
  {
    source: "Claude Code, Codex",
    pattern: / (?:bash|shell|terminal|exec|execute|command|cmd|stdin|powershell|pytest) /,
    example: "write_stdin",
    verb: "run",
  },
  {
    source: "OpenHands, Codex",
    pattern: / (?:edit|editor|write|patch|replace|insert|create file) /,
    example: "apply_patch",
    verb: "edit",
  },
  { source: "Moatless, pi", pattern: / (?:read|view|open|cat|file contents?) /, example: "ViewCode", verb: "read" },
  {
    source: "opencode, Moatless",
    pattern: / (?:grep|glob|rg|ripgrep|ls|search|find|list|tree) /,
    example: "FindFunction",
    verb: "search",
  },
  {
    source: "Moatless",
    pattern: /^ (?:run )?(?:tests?|build|lint|compile|python|code|script) $/,
    example: "RunTests",
    verb: "run",
  },
];

/** `mcp__fs__readFile` becomes ` read file `. */
export function wordsOf(name: string): string {
  const own = name.replace(/^.*(?:__|\.)/, "").replace(/([a-z])([A-Z])/g, "$1 $2");
  return ` ${own.toLowerCase().replace(/[^a-z\d]+/g, " ")} `;
}

export const toolNamed = /* @__PURE__ */ remembered((name): Tool => {
  const words = wordsOf(name);
  return {
    verb: TOOLS.find(({ pattern }) => pattern.test(words))?.verb ?? "other",
    recalls: words.endsWith(" recall "),
  };
});
