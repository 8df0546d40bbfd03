// What a shell command line does, as far as that decides how its output is treated.
import { distinct, isPath } from "../paths.js";
import { type Command, type Pipeline, parseShell } from "./parse.js";
import { appliesPatch, changedBy, editsByLine, numbersLines, type ShellVerb, verbOf } from "./programs.js";
import { programOf, wrapped } from "./wrappers.js";

export interface ShellFacts {
  /** What each pipeline does, in order; those that print nothing of note are left out. */
  readonly verbs: readonly ShellVerb[];
  /** The files that it reads or writes. */
  readonly paths: readonly string[];
  readonly edits: boolean;
  /** The files that it changes, where it names them. */
  readonly edited: readonly string[];
  readonly editsByLine: boolean;
  /** Whether it prints a file without a number before each line. */
  readonly printsRaw: boolean;
  /** Where the output is one range of one file, the number of its first line. */
  readonly firstLine: number | undefined;
}

/** Wrappers within wrappers are followed this far, since each reads the rest of the line again. */
const MAX_DEPTH = 6;
/** And a pipeline this far, since each command of it may read the first one's here-document. */
const MAX_PIPED = 8;
/** What a shell would expand is no file's name. */
const LITERAL_NAME = /^[^$*?`{}<>|\n]{1,300}$/;

/** The pipelines that really run: `ssh box 'cd app; cat a.ts' | head` is `cd app` and `cat a.ts | head`. */
function withoutWrappers(pipeline: Pipeline, depth: number): Pipeline[] {
  let before: Pipeline[] = [];
  const commands: Command[] = [];
  for (let command of pipeline.slice(0, MAX_PIPED)) {
    let inner = wrapped(command.words);
    let level = depth;
    for (; level < MAX_DEPTH && typeof inner === "object"; level++) {
      command = { ...command, words: [...inner], fed: command.fed || programOf(command.words) === "xargs" };
      inner = wrapped(command.words);
    }
    if (typeof inner !== "string" || level === MAX_DEPTH || commands.length > 0) commands.push(command);
    else {
      before = pipelinesOf(inner, level + 1);
      for (const own of before.pop() ?? []) commands.push({ input: command.input, ...own });
    }
  }
  if (commands.length > 0) before.push(commands.slice(0, MAX_PIPED));
  return before;
}

function pipelinesOf(line: string, depth = 0): Pipeline[] {
  const pipelines: Pipeline[] = [];
  for (const written of parseShell(line)) {
    for (const pipeline of withoutWrappers(written, depth)) if (pipeline[0]!.words.length > 0) pipelines.push(pipeline);
  }
  return pipelines;
}

/** The patches that a command line applies, where it holds them. */
export function patchesIn(line: string): string[] {
  return pipelinesOf(line).flatMap((pipeline) => {
    const command = pipeline.find(({ words }) => appliesPatch(words));
    return command ? (command.input ?? pipeline[0]!.input ?? command.words[1] ?? []) : [];
  });
}

/** A pipeline does what its source does, unless that only names files for `xargs`, or is itself searched. */
function verbOfPipeline(pipeline: Pipeline): ShellVerb {
  const verbs = pipeline.map(({ words }) => verbOf(words));
  if (pipeline.some(({ fed }, at) => fed && verbs[at] === "read")) return "read";
  return verbs[0] === "read" && verbs.includes("search") ? "search" : verbs[0]!;
}

function firstLineOf(pipeline: Pipeline): number | undefined {
  let first = 1;
  for (const { words } of pipeline) {
    const range = programOf(words) === "sed" && words[1] === "-n" && /^(\d+),[\d$]+p$/.exec(words[2] ?? "");
    if (range) first += Number(range[1]) - 1;
    else if (!/^(?:cat|head|nl|type|get-content)$/.test(programOf(words))) return undefined;
  }
  return first;
}

export function readShell(line: string): ShellFacts {
  const verbs: ShellVerb[] = [];
  const named: string[] = [];
  const edited: string[] = [];
  let edits = false;
  let byLine = false;
  let printsRaw = false;
  const pipelines = pipelinesOf(line).filter((pipeline) => programOf(pipeline[0]!.words) !== "cd");
  for (const pipeline of pipelines) {
    const source = pipeline[0]!;
    for (const word of source.words.slice(1)) if (isPath(word)) named.push(word);
    let changes = false;
    for (const command of pipeline) {
      const changed = changedBy(command, source);
      if (!changed) continue;
      changes = true;
      byLine ||= editsByLine(command.words);
      for (const path of changed) if (LITERAL_NAME.test(path)) edited.push(path);
    }
    edits ||= changes;
    const verb = changes ? "quiet" : verbOfPipeline(pipeline);
    if (verb !== "quiet") verbs.push(verb);
    printsRaw ||= verb === "read" && !pipeline.some(({ words }) => numbersLines(words));
  }
  const paths = distinct(named.concat(edited));
  const firstLine = pipelines.length === 1 && paths.length === 1 && !edits ? firstLineOf(pipelines[0]!) : undefined;
  return { verbs, paths, edits, edited: distinct(edited), editsByLine: byLine, printsRaw, firstLine };
}
