// What the agent's actions say about earlier results: which files are in play, what is superseded, what was cut too hard.
import type { Action } from "../harness/action.js";
import type { FileUse, Plan, PlannedResult, PlannedStep } from "./plan.js";

/** Each re-read raises its tool's cap by this share, up to double. */
const RAISE = 0.25;

/** Files go by their last name, because one file is spelt in several ways. A clash only keeps more in view. */
export function fileName(path: string): string {
  let start = path.length;
  while (start > 0 && path.charCodeAt(start - 1) !== 47 && path.charCodeAt(start - 1) !== 92) start--;
  return path.slice(start);
}

/** It begins at the dot and looks back, since prose has far fewer dots than words. */
const FILE_NAME = /\.(?=[a-z])(?<=([\w-]{1,100})\.)[a-z][a-z\d]{0,5}(?:\.[a-z][a-z\d]{0,5})*\b/g;

function useOf(plan: Plan, name: string): FileUse {
  let use = plan.files.get(name);
  if (!use) {
    use = { touched: 0, touches: 0, mentioned: -1, lastEdit: -1, edited: false, reads: [] };
    plan.files.set(name, use);
  }
  return use;
}

export function usesOf(plan: Plan, { paths }: Action): FileUse[] {
  return paths.map((path) => useOf(plan, fileName(path)));
}

/** A call that holds the agent's own notes: a plan, a thought, a Markdown file. */
function takesNotes({ verb, paths }: Action): boolean {
  return verb === "other" || (verb === "edit" && paths.every((path) => path.endsWith(".md")));
}

function noteMentions(plan: Plan, step: PlannedStep, texts: readonly string[]): void {
  for (const text of texts) {
    for (let found = FILE_NAME.exec(text); found; found = FILE_NAME.exec(text)) {
      useOf(plan, found[1] + found[0]).mentioned = step.index;
    }
  }
}

export function noteActions(plan: Plan, step: PlannedStep): void {
  for (const { role, words } of step.messages) if (role !== "system") noteMentions(plan, step, words);
  if (step.actions.some(({ edits }) => edits)) step.editsSoFar++;
  for (const action of step.actions) {
    if (takesNotes(action)) noteMentions(plan, step, action.texts);
    if (action.edits) plan.lastEdit = step.index;
    for (const use of usesOf(plan, action)) {
      use.touched = step.index;
      use.touches++;
      use.edited ||= action.edits;
      if (action.edits) use.lastEdit = step.index;
    }
  }
}

/** Whether the result answers a request for something that was cut. If the cut was a cap, its tool is cut less hereafter. */
export function noteReread(plan: Plan, { action }: PlannedResult): boolean {
  const recalls = action.verb === "recall";
  const earlier = recalls ? plan.byRef.get(action.subject) : plan.lastAsked.get(action.key);
  const looksAgain = action.verb === "read" || action.verb === "search";
  if (!earlier || !(recalls || (looksAgain && earlier.fate !== "whole" && plan.lastEdit < earlier.step.index)))
    return recalls;
  if (earlier.inSummary) plan.summaryRereads++;
  else if (earlier.preview) plan.rereads.set(earlier.action.tool, (plan.rereads.get(earlier.action.tool) ?? 0) + 1);
  return true;
}

export function raisedCap(plan: Plan, tool: string, cap: number): number {
  return Math.floor(cap * Math.min(2, 1 + RAISE * (plan.rereads.get(tool) ?? 0)));
}

/** Marks what a new result makes obsolete. One that points to an earlier result replaces nothing. */
export function noteSuperseded(plan: Plan, result: PlannedResult): void {
  const { action, failed, targets } = result;
  const replaces = !failed && targets.length === 0;
  const earlier = plan.lastAsked.get(action.key);
  if (earlier && replaces && action.verb !== "other") earlier.superseded = true;
  if (action.key) plan.lastAsked.set(action.key, result);
  if (action.verb !== "read" || action.paths.length !== 1) return;

  const use = result.uses[0]!;
  if (replaces && action.firstLine === 1 && result.fate === "whole") {
    use.reads = use.reads.filter((read) => {
      const covered = read.action.paths[0] === action.paths[0] && read.action.firstLine === 1;
      read.superseded ||= covered && read.wholeTokens <= result.wholeTokens;
      return !read.superseded && plan.elidable.has(read);
    });
  }
  use.reads.push(result);
}
