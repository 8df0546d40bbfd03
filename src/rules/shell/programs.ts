// What one command does, by its program's name. This is a hint: the text that it prints decides.
import { patchedPaths } from "../patch.js";
import { anyOf, lazily, type Rule } from "../rule.js";
import type { Command } from "./parse.js";
import { programOf } from "./wrappers.js";

/** `quiet` prints nothing of note. */
export type ShellVerb = "read" | "search" | "run" | "quiet";

export const QUIET: readonly Rule[] = [
  { source: "POSIX sh, Bash", pattern: /cd|pushd|popd|export|set|source|\.|for|done|fi|\}|\[\[?|test/, example: "cd" },
  { source: "POSIX, PowerShell", pattern: /echo|printf|true|pwd|mkdir|sleep|wc|write-host/, example: "mkdir" },
];
export const READS: readonly Rule[] = [
  { source: "POSIX", pattern: /cat|sed|head|tail|nl|more|zcat|awk|diff|man/, example: "sed" },
  { source: "Each program's manual", pattern: /less|bat|jq|yq|curl|wget|pdftotext/, example: "jq" },
  { source: "PowerShell, cmd", pattern: /type|get-content|gc/, example: "gc" },
];
export const SEARCHES: readonly Rule[] = [
  { source: "POSIX", pattern: /[efz]?grep|find|ls|du/, example: "grep" },
  { source: "Each program's manual", pattern: /rg|ag|ack|fd|tree|locate/, example: "rg" },
  { source: "PowerShell, cmd", pattern: /dir|select-string|get-childitem|gci|findstr/, example: "gci" },
];
const quiet = lazily(() => `^${anyOf(QUIET)}?$`);
const reads = lazily(() => `^${anyOf(READS)}$`);
const searches = lazily(() => `^${anyOf(SEARCHES)}$`);
const CHANGES_EACH = /^(?:mv|rm|touch|del|remove-item)$/;
const PATCHES = /^(?:apply_?patch|patch)$/;
const PRINTS_ITS_INPUT = /^(?:cat|echo|printf)$/;
/** A sed script that begins with a line's number, as `12,15d` does. */
const AT_A_LINE = /^\d+(?:,[\d$]+)? ?[acdis]/;

const isOption = (word: string): boolean => word.startsWith("-");
const operandsOf = (words: readonly string[]): string[] => words.slice(1).filter((word) => word && !isOption(word));

/** `git -C app show HEAD` is `show`. */
function gitVerb(words: readonly string[]): string | undefined {
  return words.find((word, at) => at > 0 && !isOption(word) && !/^-[Cc]$/.test(words[at - 1]!));
}

export function verbOf(words: readonly string[]): ShellVerb {
  const program = programOf(words);
  if (program === "git") {
    const verb = gitVerb(words) ?? "";
    const showsPatches = verb === "log" && words.some((word) => word === "-p" || word === "--patch");
    if (showsPatches || /^(?:show|diff|blame|cat-file)$/.test(verb)) return "read";
    return /^(?:grep|ls-files|ls-tree)$/.test(verb) ? "search" : "run";
  }
  if (program === "gh")
    return /^(?:api|(?:pr|issue) (?:diff|view))\b/.test(words.slice(1, 3).join(" ")) ? "read" : "run";
  if (program === "find" && reads().test(words[words.indexOf("-exec") + 1]!)) return "read";
  return quiet().test(program) ? "quiet" : reads().test(program) ? "read" : searches().test(program) ? "search" : "run";
}

/** Whether it puts a number before each line that it prints. */
export function numbersLines(words: readonly string[]): boolean {
  const program = programOf(words);
  return program === "nl" || (program === "cat" && words.some((word) => /^-[a-z]{0,3}[nb]/.test(word)));
}

function editsInPlace(words: readonly string[]): boolean {
  return /^(?:sed|perl)$/.test(programOf(words)) && words.some((word) => /^-[a-zE\d]{0,4}i|^--in-place/.test(word));
}

export function editsByLine(words: readonly string[]): boolean {
  return editsInPlace(words) && words.some((word) => AT_A_LINE.test(word));
}

/** The operands of `sed -i` but its script, which follows `-e` or else comes first. */
function editedInPlace(words: readonly string[]): string[] {
  const isScript = (at: number): boolean => /^-[a-z]{0,4}[ef]$/.test(words[at - 1] ?? "");
  const operands = operandsOf(words.filter((_, at) => !isScript(at)));
  return words.some((_, at) => isScript(at)) ? operands : operands.slice(1);
}

export function appliesPatch(words: readonly string[]): boolean {
  const program = programOf(words);
  return PATCHES.test(program) || (program === "git" && gitVerb(words) === "apply" && !words.includes("--check"));
}

/**
 * The files that a command changes, as it names them; `undefined` where it changes none. `source` begins its pipeline:
 * a program's output that is saved to a file is no edit.
 */
export function changedBy({ words, outputs, input }: Command, source: Command): string[] | undefined {
  const program = programOf(words);
  if (appliesPatch(words)) return patchedPaths(input ?? source.input ?? words[1] ?? "");
  if (editsInPlace(words)) return editedInPlace(words);
  if (CHANGES_EACH.test(program)) return operandsOf(words);
  if (program === "cp") return operandsOf(words).slice(-1);
  if (program === "set-content") return operandsOf(words).slice(0, 1);
  if (program !== "tee" && outputs.length === 0) return undefined;
  const author = programOf(source.words);
  if (author !== "tee" && !PRINTS_ITS_INPUT.test(author)) return undefined;
  const files = (program === "tee" ? operandsOf(words) : outputs).filter((path) => !path.startsWith("/dev/"));
  return files.length > 0 ? files : undefined;
}
