// What the agent's actions say about earlier results: which files are in play, what is superseded, what was cut too hard.

import { parseRef } from "../refs.js";
import type { Action } from "../rules/action.js";
import { fileName } from "../rules/paths.js";
import { isUserSpeaking } from "../rules/voices.js";
import { hidesSome, pipesOn, readsOn, saysTheSame } from "./asking-again.js";
import { NONE, type ViewResult, type ViewStep } from "./view/entries.js";
import type { View } from "./view.js";

/** What the agent has done to a file. Each step number is -1 until that happens, but for `touched`. */
export interface FileUse {
  /** The last step whose call named it, and how many calls have. */
  touched: number;
  touches: number;
  /** The last step whose words or notes named it. */
  mentioned: number;
  edited: number;
  /** Its reads since it was last read whole. */
  reads: ViewResult[];
  /** The last read that was cut on arrival. */
  cutRead: ViewResult | undefined;
}

/** A command is repeated at once if at most one step, such as a note, comes between. */
const AT_ONCE_STEPS = 2;

/** It begins at the dot and looks back, since prose has far fewer dots than words. */
const FILE_NAME = /\.(?=[a-z])(?<=([\w-]{1,100})\.)[a-z][a-z\d]{0,5}(?:\.[a-z][a-z\d]{0,5})*\b/g;

/** A call that holds the agent's own notes: a task list, a thought, a Markdown file. */
function takesNotes({ verb, paths }: Action): boolean {
  return verb === "other" || (verb === "edit" && paths.every((path) => path.endsWith(".md")));
}

export class Activity {
  readonly #files = new Map<string, FileUse>();
  readonly #uses = new Map<Action, readonly FileUse[]>();
  /** For each step, how many of those up to it end with the user speaking, and how many edit something. */
  readonly #userTurns: number[] = [];
  readonly #edits: number[] = [];
  readonly #lastAnswers = new Map<string, ViewResult>();
  readonly #superseded = new Set<ViewResult>();
  readonly #askedAgain = new Set<ViewResult>();
  /** By action key, the last result that was shown whole because it was asked for again. */
  readonly #shownAgain = new Map<string, ViewResult>();
  readonly #cutTooHard = new Map<string, number>();
  readonly #summarized = new Set<ViewResult>();
  #summariesTooThin = 0;
  #lastEdit = 0;
  #editsByLine = false;
  #latestUserStep = 0;

  constructor(private readonly view: View) {}

  /** The step that ends with the user's latest words. */
  get latestUserStep(): ViewStep {
    return this.view.steps[this.#latestUserStep]!;
  }

  /** Whether the agent has ever said where to edit by a line's number. */
  get editsByLine(): boolean {
    return this.#editsByLine;
  }

  /** How often the agent has asked again for what a summary stood for. */
  get summariesTooThin(): number {
    return this.#summariesTooThin;
  }

  /** How often a tool's results were cut and then asked for again. */
  timesCutTooHard(tool: string): number {
    return this.#cutTooHard.get(tool) ?? 0;
  }

  usesOf(action: Action): readonly Readonly<FileUse>[] {
    return this.#uses.get(action) ?? NONE;
  }

  userTurnsSince({ index }: ViewStep): number {
    return this.#userTurns.at(-1)! - this.#userTurns[index]!;
  }

  editsSince({ index }: ViewStep): number {
    return this.#edits.at(-1)! - this.#edits[index]!;
  }

  /** The latest read that asked what this one does, or else read the same file. */
  earlierRead(action: Action): ViewResult | undefined {
    const reads = this.usesOf(action)[0]?.reads;
    return this.#lastAnswers.get(action.key) ?? reads?.findLast((read) => read.action.paths[0] === action.paths[0]);
  }

  /** Whether a later step read or ran the same thing. */
  isSuperseded(result: ViewResult): boolean {
    return this.#superseded.has(result);
  }

  /** Whether it answers a request for something that was cut. */
  isAskedAgain(result: ViewResult): boolean {
    return this.#askedAgain.has(result);
  }

  /** Notes the words and calls of a step that has just arrived, before its results are cut. */
  noteStep(step: ViewStep): void {
    const { index, messages, actions } = step;
    this.#userTurns.push((this.#userTurns.at(-1) ?? 0) + Number(messages.some(isUserSpeaking)));
    this.#edits.push((this.#edits.at(-1) ?? 0) + Number(actions.some((action) => action.edits)));
    for (const { role, words } of messages) if (role !== "system") this.#noteMentions(index, words);
    for (const action of actions) this.#noteAction(index, action);
    for (const result of step.results) this.#noteIfAskedAgain(result);
  }

  /** The user's words come after the step's results, so they count only once those are cut. */
  noteUserText(step: ViewStep): void {
    if (step.messages.some(isUserSpeaking)) this.#latestUserStep = step.index;
  }

  /** Notes what a result makes obsolete, once it is cut. One that points to an earlier result replaces nothing. */
  noteResult(result: ViewResult): void {
    const { action, truth, pointsTo } = result;
    const replaces = !truth.failed && pointsTo.length === 0;
    const earlier = this.#lastAnswers.get(action.key);
    if (earlier && replaces && action.verb !== "other") this.#superseded.add(earlier);
    if (action.key) this.#lastAnswers.set(action.key, result);
    if (action.verb !== "read" || action.paths.length !== 1) return;

    const use = this.#useOf(fileName(action.paths[0]!));
    if (replaces && action.firstLine === 1 && !hidesSome(result)) {
      use.reads = use.reads.filter((read) => {
        const covered = read.action.paths[0] === action.paths[0] && read.action.firstLine === 1;
        if (covered && read.wholeTokens <= result.wholeTokens) this.#superseded.add(read);
        return !this.#superseded.has(read) && this.view.elidable.has(read);
      });
    }
    use.reads.push(result);
    if (hidesSome(result)) use.cutRead = result;
  }

  noteSummarized(result: ViewResult): void {
    this.#summarized.add(result);
  }

  #noteAction(step: number, action: Action): void {
    const { edits, verb, paths, edited } = action;
    // A tool such as TodoWrite writes, but no file.
    if (edits && (verb !== "edit" || paths.length > 0)) this.#lastEdit = step;
    this.#editsByLine ||= action.editsByLine;
    if (takesNotes(action)) this.#noteMentions(step, action.texts);
    if (paths.length === 0) return;
    const uses = paths.map((path) => {
      const use = this.#useOf(fileName(path));
      use.touched = step;
      use.touches++;
      if (edited.includes(path)) use.edited = step;
      return use;
    });
    this.#uses.set(action, uses);
  }

  #useOf(name: string): FileUse {
    let use = this.#files.get(name);
    if (!use) {
      use = { touched: 0, touches: 0, mentioned: -1, edited: -1, reads: [], cutRead: undefined };
      this.#files.set(name, use);
    }
    return use;
  }

  #noteMentions(step: number, texts: readonly string[]): void {
    for (const text of texts) {
      for (let found = FILE_NAME.exec(text); found; found = FILE_NAME.exec(text)) {
        this.#useOf(found[1] + found[0]).mentioned = step;
      }
    }
  }

  /** The result whose hidden part a call asks for, if it does. */
  #askedOf(result: ViewResult): ViewResult | undefined {
    const { action, truth, step } = result;
    const looks = action.verb === "read" || action.verb === "search";
    const earlier = this.#lastAnswers.get(action.key);
    if (earlier) {
      // To read again what was only pointed to is asking too. To run a command again is asking only if done at once.
      const lacks = hidesSome(earlier) || (looks && earlier.pointsTo.length > 0);
      const isSoon = looks || step.index - earlier.step.index <= AT_ONCE_STEPS;
      if (!lacks || !isSoon || (this.#lastEdit > earlier.step.index && !action.edits)) return undefined;
      const shown = this.#shownAgain.get(action.key);
      const isInView =
        result.kind.limit === "cap" && shown && !hidesSome(shown) && saysTheSame(shown.truth.text, truth.text);
      return !isInView && saysTheSame(earlier.truth.text, truth.text) ? earlier : undefined;
    }
    const cut = action.verb === "read" && action.paths.length === 1 && this.usesOf(action)[0]?.cutRead;
    if (cut && readsOn(result, cut)) return cut;
    const last = this.view.steps[step.index - 1]?.results.at(-1);
    return last && hidesSome(last) && pipesOn(action, last.action) ? last : undefined;
  }

  #recalled({ subject }: Action): ViewResult | undefined {
    const result = this.view.results[(parseRef(subject)?.position ?? 0) - 1];
    return result?.ref === subject ? result : undefined;
  }

  #noteIfAskedAgain(result: ViewResult): void {
    const { action } = result;
    const earlier = action.verb === "recall" ? this.#recalled(action) : this.#askedOf(result);
    if (earlier || action.verb === "recall") this.#askedAgain.add(result);
    if (!earlier) return;
    const { tool } = earlier.action;
    this.#shownAgain.set(action.key, result);
    if (this.#summarized.has(earlier)) this.#summariesTooThin++;
    else if (earlier.preview && !earlier.preview.whole) this.#cutTooHard.set(tool, this.timesCutTooHard(tool) + 1);
  }
}
