// Few files, each whole: an edit quotes its file, so the budget is spent in files and never inside one.
import { estimateTokens } from "../../cap.js";
import type { SourceFile } from "../file.js";
import { type Candidate, candidatesFor } from "../rank/index.js";
import { namesIn } from "../rank/names.js";
import { readTask } from "../rank/task.js";
import { answerReader } from "./answer.js";
import { decisionsOf, type FileDecision } from "./decisions.js";
import { type Evidence, evidenceFor } from "./evidence.js";
import { type SelectOptions, type Settings, settingsOf } from "./options.js";
import { promptOf } from "./prompt.js";
import { questionsFor } from "./questions.js";
import { noVote, type SelectMethod, type Vote, vote } from "./vote.js";

export interface Selection {
  /** The caller's own objects, the most certain first. */
  readonly files: SourceFile[];
  readonly evidence: Evidence[];
  /** The files, the evidence and the task, ready to send. */
  readonly prompt: string;
  readonly tokens: number;
  /** False only where the prompt is over the budget with no file in it. */
  readonly fits: boolean;
  readonly method: SelectMethod;
  /** One for each file given. */
  readonly decisions: FileDecision[];
  readonly warnings: string[];
}

/** An answer may name this many files more than it was asked for, and still be taken as a choice. */
const SPARE_NAMES = 15;

async function consult(
  { task, ask, signal }: SelectOptions,
  settings: Settings,
  used: ReadonlyMap<string, number>,
  candidates: readonly Candidate[],
): Promise<{ vote: Vote; listed: number }> {
  if (!ask || candidates.length === 0) return { vote: noVote(), listed: 0 };
  const { prompts, listed } = questionsFor(task, used, candidates, settings);
  if (listed === 0)
    return { vote: noVote("the window has no room to list a file, so the model was not asked"), listed };
  const read = answerReader(candidates.map(({ file }) => file.path));
  const limits = { timeoutMs: settings.timeoutMs, signal };
  return { vote: await vote(ask, prompts, read, settings.maxFiles + SPARE_NAMES, limits), listed };
}

/**
 * Chooses the few files that a task must change, and writes a prompt that shows them whole. With `ask` the model is
 * asked twice and the files that both answers name are kept; without it, or if it fails, the ranking decides.
 *
 * @example
 * const { prompt } = await selectFiles({ task, files, ask, window: 128_000 });
 */
export async function selectFiles(options: SelectOptions): Promise<Selection> {
  const settings = settingsOf(options);
  options.signal?.throwIfAborted();
  const task = readTask(options.task);
  const used = namesIn(task.text);
  const candidates = candidatesFor(task, options.files);
  const { vote, listed } = await consult(options, settings, used, candidates);
  const related = [...candidates.keys()].filter((rank) => candidates[rank]!.score > 0);
  const wanted = (vote.method === "ranked" ? related : vote.wanted).slice(0, settings.maxFiles);

  const fileOf = (rank: number): SourceFile => candidates[rank]!.file;
  const write = (ranks: readonly number[], evidence: readonly Evidence[]): string => {
    const leftOut = wanted.filter((rank) => !ranks.includes(rank)).map((rank) => fileOf(rank).path);
    return promptOf(options.task, ranks.map(fileOf), leftOut, evidence);
  };
  const fits = (ranks: readonly number[], evidence: readonly Evidence[] = []): boolean =>
    settings.budget === Number.POSITIVE_INFINITY || estimateTokens(write(ranks, evidence)) <= settings.budget;

  const allFit = fits(wanted);
  const shown: number[] = [];
  for (const rank of wanted) if (allFit || fits([...shown, rank])) shown.push(rank);
  const tooLarge = new Map(
    wanted.filter((rank) => !shown.includes(rank)).map((rank) => [rank, estimateTokens(fileOf(rank).text)]),
  );
  const evidence = evidenceFor(
    task,
    used,
    shown.map((rank) => candidates[rank]!),
    candidates,
  ).slice(0, settings.maxEvidence);
  while (evidence.length > 0 && !fits(shown, evidence)) evidence.pop();

  const prompt = write(shown, evidence);
  const tokens = estimateTokens(prompt);
  const warnings = [...vote.warnings];
  if (wanted.length === 0) warnings.push("no file has anything in common with the task");
  for (const [rank, size] of tooLarge) warnings.push(`${fileOf(rank).path} is left out: its ${size} tokens do not fit`);
  if (tokens > settings.budget)
    warnings.push(`with no file the prompt has ${tokens} tokens, and the budget is ${settings.budget}`);
  return {
    files: shown.map(fileOf),
    evidence,
    prompt,
    tokens,
    fits: tokens <= settings.budget,
    method: vote.method,
    decisions: decisionsOf(candidates, { vote, listed, shown, tooLarge }),
    warnings,
  };
}
