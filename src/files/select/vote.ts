// Asks twice, and decides from whatever comes back.
import { type Ask, askWithin, type CallLimits, type Outcome } from "../../ask.js";
import type { Answer } from "./answer.js";

/**
 * `agreed`: both answers name the files. `disagreed`: they have none in common, so the first choices of each are shown.
 * `one-answer`: only one could be used. `ranked`: no model was asked, or no answer could be used.
 */
export type SelectMethod = "agreed" | "disagreed" | "one-answer" | "ranked";

export interface Vote {
  readonly method: SelectMethod;
  /** Ranks of the files to show, the most wanted first. Empty where the ranking decides. */
  readonly wanted: readonly number[];
  /** What each usable answer named. */
  readonly answers: readonly (readonly number[])[];
  readonly warnings: readonly string[];
}

const ORDINALS = ["first", "second"];
const UNKNOWN_SHOWN = 5;

export function noVote(...warnings: string[]): Vote {
  return { method: "ranked", wanted: [], answers: [], warnings };
}

/** An answer that names more than `mostNamed` files has repeated the listing rather than chosen from it. */
export async function vote(
  ask: Ask,
  prompts: readonly string[],
  read: (answer: string) => Answer,
  mostNamed: number,
  limits: CallLimits,
): Promise<Vote> {
  const warnings: string[] = [];
  const usable = (outcome: Outcome<string>, index: number): (readonly number[])[] => {
    const warn = (what: string): [] => {
      warnings.push(`the ${ORDINALS[index]} ${what}`);
      return [];
    };
    if (!outcome.ok) return warn(`call failed: ${outcome.message}`);
    const { files, unknown } = read(outcome.value);
    if (unknown.length > 0)
      warn(`answer names paths that match no single file: ${unknown.slice(0, UNKNOWN_SHOWN).join(", ")}`);
    if (files.length === 0) return warn("answer names none of the files");
    return files.length > mostNamed ? warn(`answer names ${files.length} files, which is no choice`) : [files];
  };
  const answers = (await Promise.all(prompts.map((prompt) => askWithin(ask, prompt, limits)))).flatMap(usable);
  const [first, second] = answers;
  if (!first) return noVote(...warnings);
  if (!second) return { method: "one-answer", wanted: first, answers, warnings };

  const place = (file: number): number => Math.max(0, first.indexOf(file)) + Math.max(0, second.indexOf(file));
  const ordered = (files: number[]): number[] => files.sort((a, b) => place(a) - place(b) || a - b);
  const both = first.filter((file) => second.includes(file));
  if (both.length > 0) return { method: "agreed", wanted: ordered(both), answers, warnings };
  // Either may be right, and a missing file costs more than a spare one.
  warnings.push("the answers have no file in common, so the first choices of each are shown");
  return { method: "disagreed", wanted: ordered([...first, ...second]), answers, warnings };
}
