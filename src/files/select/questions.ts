// The two prompts that ask which files must change.
import { estimateTokens } from "../../cap.js";
import type { Candidate } from "../rank/index.js";
import { oneLine } from "./prompt.js";

export interface Questions {
  readonly prompts: readonly [string, string];
  /** How many of the best-ranked files they list. */
  readonly listed: number;
}

/** A longer list costs more than the files that it saves, and the ranking seldom puts the right file past it. */
const MAX_LISTED = 300;
/** The best-ranked files are listed with some of the names that they define. */
const DESCRIBED = 40;
const NAMES_SHOWN = 8;

function entryOf({ file, profile }: Candidate, rank: number, used: ReadonlyMap<string, number>): string {
  if (rank >= DESCRIBED || profile.defines.size === 0) return oneLine(file.path);
  const names = [...profile.defines].sort((a, b) => (used.get(b) ?? 0) - (used.get(a) ?? 0));
  const shown = names.slice(0, NAMES_SHOWN).map((name) => name.slice(0, 60));
  return `${oneLine(file.path)}  (${shown.join(", ")}${names.length > NAMES_SHOWN ? ", …" : ""})`;
}

function question(task: string, entries: readonly string[], total: number, maxFiles: number): string {
  const which =
    entries.length < total ? `the ${entries.length} likeliest of the project's ${total} files` : "the project's files";
  return [
    `<task>\n${task}\n</task>`,
    `These are ${which}, some with names that they define:`,
    `<listing>\n${entries.join("\n")}\n</listing>`,
    `Which files must be edited to carry out the task? Name the files where the change belongs, not those that only mention the same things. Name as few as will do, ${maxFiles} at most, the most certain first. End your answer with their paths exactly as listed, one on each line, between <files> and </files>.`,
  ].join("\n\n");
}

/**
 * One prompt lists the files by rank and the other by path. A model at temperature 0 would otherwise agree with itself,
 * and models favour what comes first.
 */
export function questionsFor(
  task: string,
  used: ReadonlyMap<string, number>,
  candidates: readonly Candidate[],
  { maxFiles, budget }: { readonly maxFiles: number; readonly budget: number },
): Questions {
  const entries = candidates.slice(0, MAX_LISTED).map((candidate, rank) => entryOf(candidate, rank, used));
  const ask = (some: readonly string[]): string => question(task, some, candidates.length, maxFiles);
  for (let listed = entries.length; ; listed = Math.floor(listed * 0.9)) {
    const some = entries.slice(0, listed);
    const prompts = [ask(some), ask([...some].sort())] as const;
    if (listed === 0 || prompts.every((prompt) => estimateTokens(prompt) <= budget)) return { prompts, listed };
  }
}
