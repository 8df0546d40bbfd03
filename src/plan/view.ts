// The one owner of the view: the form of each result and step, the totals, and the pointers. The rest of the planner
// reads it, decides, and calls a verb. Whatever the verb, the totals are right after it and no pointer leads nowhere.
import type { Preview } from "../cutting/preview.js";
import type { Step } from "../formats/message.js";
import type { Action } from "../harness/action.js";
import { hashText, resultRef } from "../refs.js";
import type { Scanner } from "../scan/index.js";
import { Calls } from "./calls.js";
import { countMessages, MESSAGE_TOKENS } from "./count.js";
import type { Counter } from "./counter.js";
import type { Appearance, CutText, Lines, NewResult, Stays, Target, ViewResult, ViewStep } from "./entries.js";
import { joinRuns, noticeOf, type Run, runOf } from "./notices.js";
import type { Reason } from "./reasons.js";
import { ShownLines } from "./shown-lines.js";
import { lastingTokensOf, mediaShown, resized, type Size, sizeOfResult, sizeOfStep } from "./size.js";

/** Everyone else sees entries as read-only. */
const own = <Entry>(entry: Entry): { -readonly [Key in keyof Entry]: Entry[Key] } => entry;
const pointersTo = (target: Target): Set<ViewResult> => target.pointers as Set<ViewResult>;

const NONE: readonly never[] = [];

function capped({ text, tokens, parts }: Pick<Preview, "text" | "tokens" | "parts">, reason: Reason): Appearance {
  return { fate: "capped", reason, form: { text, parts, keepsMedia: true }, tokens };
}

function whole({ answer, wholeTokens }: NewResult): Appearance {
  return { fate: "whole", reason: undefined, form: answer?.form, tokens: wholeTokens };
}

export interface Totals {
  tokens: number;
  truthTokens: number;
  /** Of what no fold can take: the preamble, the opening, system text, and what is firmly protected. */
  lastingTokens: number;
  mediaBytes: number;
  mediaCount: number;
  largePictures: number;
}

export class View {
  readonly #steps: ViewStep[] = [];
  readonly #results: ViewResult[] = [];
  readonly #total: Totals;
  readonly #droppable = new Set<ViewStep>();
  readonly #elidable = new Set<ViewResult>();
  readonly #elidableMedia = new Set<ViewResult>();
  readonly #withUserText = new Set<ViewStep>();
  #withThinking: ViewStep[] = [];
  #hasThought = false;
  /** Each run of dropped steps with the tokens of its notice, under its first step and its last. */
  readonly #runs = new Map<number, Run & { readonly tokens: number }>();
  readonly #shownLines = new ShownLines();
  readonly #targets = new Map<Action, readonly Target[]>();
  readonly #calls = new Calls();

  readonly steps: readonly ViewStep[] = this.#steps;
  readonly results: readonly ViewResult[] = this.#results;
  /** What a fold may still take: steps, results, and the user's text from steps whose turn is dropped. */
  readonly droppable: ReadonlySet<ViewStep> = this.#droppable;
  readonly elidable: ReadonlySet<ViewResult> = this.#elidable;
  readonly elidableMedia: ReadonlySet<ViewResult> = this.#elidableMedia;
  readonly droppedButUserText: ReadonlySet<ViewStep> = this.#withUserText;
  readonly shownLines: Pick<ShownLines, "placeOf"> = this.#shownLines;

  /** The view counts in estimated tokens, or in the counter's; times `unit`, they are the model's. */
  constructor(
    private readonly scanner: Scanner,
    readonly unit: number,
    readonly preambleTokens: number,
    private readonly counter: () => Counter | undefined,
  ) {
    const tokens = preambleTokens;
    this.#total = {
      tokens,
      truthTokens: tokens,
      lastingTokens: tokens,
      mediaBytes: 0,
      mediaCount: 0,
      largePictures: 0,
    };
  }

  get total(): Readonly<Totals> {
    return this.#total;
  }

  get newest(): ViewStep {
    return this.#steps.at(-1)!;
  }

  /** The steps whose signed thinking is in the view. */
  get withThinking(): readonly ViewStep[] {
    return this.#withThinking;
  }

  /** Whether any step has had signed thinking, removed since or not. */
  get hasThought(): boolean {
    return this.#hasThought;
  }

  /** How many steps have followed this one. */
  ageOf(step: ViewStep): number {
    return this.#steps.length - 1 - step.index;
  }

  /** A result's text and media, as the view has them. */
  tokensOf(result: ViewResult): number {
    return sizeOfResult(result, this.unit).tokens;
  }

  tokensOfNotice(run: Run, notice: string = noticeOf(this.scanner, this.#steps, run)): number {
    return this.counter()?.notice(notice, this.#steps[run.first]!) ?? MESSAGE_TOKENS + this.scanner.tokens(notice);
  }

  /** What pointers may point to in a call's arguments and its result. */
  targetsOf(action: Action): readonly Target[] {
    return this.#targets.get(action) ?? NONE;
  }

  describeCall(earlier: Action, from: Action): string {
    return this.#calls.describe(earlier, from);
  }

  /** Hashing reads the whole text, so a result gets its ref only when one is asked for. */
  refOf(result: ViewResult): string {
    own(result).ref ??= resultRef(result.position, hashText(this.scanner, result.truth.text));
    return result.ref!;
  }

  /** Takes in a step, whole. */
  add({ start, messages }: Step, actions: readonly Action[], arrived: readonly NewResult[], stays: Stays): ViewStep {
    const results: ViewResult[] = [];
    const step: ViewStep = {
      index: this.#steps.length,
      start,
      messages,
      actions,
      results,
      messageTokens: countMessages(this.scanner, messages, this.unit),
      dropped: false,
      notice: undefined,
      thinkingRemoved: false,
      tokens: 0,
      mediaBytes: 0,
      mediaCount: 0,
      largePictures: 0,
      words: undefined,
      keepsUserText: stays === "user text",
    };
    for (const { truth, action, kind, wholeTokens, protection, answer } of arrived) {
      const result: ViewResult = {
        truth,
        action,
        kind,
        wholeTokens,
        protection,
        answer,
        position: this.#results.length + 1,
        step,
        fate: "whole",
        reason: undefined,
        form: answer?.form,
        tokens: wholeTokens,
        ref: answer?.ref,
        preview: undefined,
        target: undefined,
        pointsTo: NONE,
      };
      results.push(result);
      this.#results.push(result);
    }
    this.#steps.push(step);
    for (const action of actions) this.#calls.add(action);
    if (stays !== "all") this.#droppable.add(step);
    if (step.messageTokens.thinking > 0) this.#withThinking.push(step);
    this.#hasThought ||= step.messageTokens.thinking > 0;
    this.#recount(step);
    this.#total.truthTokens += step.tokens;
    this.#total.lastingTokens += lastingTokensOf(step, stays);
    return step;
  }

  /** Lets folds elide a result. The opening is never rewritten. */
  allowEliding(result: ViewResult): void {
    if (result.step.index === 0) return;
    this.#elidable.add(result);
    if (mediaShown(result)?.count) this.#elidableMedia.add(result);
  }

  /** Lets later results point to lines that a result shows, or that a call wrote. */
  allowPointers(holder: ViewResult | Action, { text, fingerprints }: Lines): void {
    const [action, of] = "truth" in holder ? ([holder.action, "result"] as const) : ([holder, "arguments"] as const);
    const target: Target = { text, fingerprints, action, of, pointers: new Set(), gone: false };
    this.#shownLines.add(target);
    this.#targets.set(action, [...this.targetsOf(action), target]);
    if ("truth" in holder) own(holder).target = target;
  }

  /** Shows a preview in a result's place. Like each verb that gives a boolean, it does so only if that is smaller. */
  cap(result: ViewResult, preview: Preview, reason: Reason): boolean {
    if (!this.#shrink(result, capped(preview, reason))) return false;
    own(result).preview = preview;
    this.#detach(result);
    return true;
  }

  /** Shows a text that holds pointers to `targets`, for as long as the view shows those. */
  point(result: ViewResult, text: string, targets: readonly Target[], reason: Reason): boolean {
    if (!this.#shrink(result, capped({ text, tokens: this.scanner.tokens(text) }, reason))) return false;
    own(result).pointsTo = targets;
    for (const target of targets) pointersTo(target).add(result);
    return true;
  }

  /** Writes out what a result's pointers stood for. With `uncut`, its cap is undone too. */
  restore(result: ViewResult, uncut = false): void {
    this.#unpoint(result);
    const { preview } = result;
    this.#show(
      result,
      preview && !uncut ? capped(preview, preview.whole ? "packed" : "over its limit") : whole(result),
    );
    this.allowEliding(result);
  }

  /** Puts a stub in a result's place. A result that is smaller than its stub is not offered again. */
  elide(result: ViewResult, stub: string, reason: Reason): boolean {
    this.#forbidEliding(result);
    const form = { text: stub, keepsMedia: false };
    if (!this.#shrink(result, { fate: "elided", reason, form, tokens: this.scanner.tokens(stub) })) return false;
    this.#detach(result);
    return true;
  }

  /** A summary may take the place of a stub, and so add to the view, up to `ceiling` tokens in all. */
  summarize(result: ViewResult, text: string, ceiling?: number): boolean {
    const form = { text, keepsMedia: result.fate !== "elided" };
    const summary: Appearance = { fate: "summarized", reason: "summary", form, tokens: this.scanner.tokens(text) };
    if (!this.#shrink(result, summary, ceiling)) return false;
    this.#detach(result);
    this.allowEliding(result);
    return true;
  }

  /** `actions` takes the turn and its results, and `all` the user's text too. */
  drop(step: ViewStep, what: "actions" | "all"): void {
    const isNew = this.#droppable.delete(step);
    own(step).dropped = what;
    if (what === "actions" && step.messageTokens.user > 0 && !step.keepsUserText) this.#withUserText.add(step);
    else this.#withUserText.delete(step);
    for (const result of step.results) {
      this.#forbidEliding(result);
      this.#unpoint(result);
      this.#set(result, { fate: "dropped", reason: "window full", form: undefined, tokens: 0 });
    }
    this.#recount(step);
    if (!isNew) return;
    for (const action of step.actions) {
      for (const target of this.targetsOf(action)) this.#remove(target);
      // A pointer that counted this call on its way back would now lead to another.
      for (const { pointers } of this.#calls.remove(action).flatMap((earlier) => this.targetsOf(earlier))) {
        for (const result of [...pointers]) if (result.step.index > step.index) this.restore(result);
      }
    }
    for (const { target } of step.results) this.#remove(target);
    this.#writeNotice(step);
  }

  /** Shows less of a document that the user pasted. */
  cutUserText(step: ViewStep, cut: CutText): void {
    const isSame = ({ message, index }: CutText): boolean => message === cut.message && index === cut.index;
    const saved = (step.words?.find(isSame)?.tokens ?? cut.wholeTokens) - cut.tokens;
    own(step).words = [...(step.words ?? []).filter((other) => !isSame(other)), cut];
    own(step).messageTokens = { ...step.messageTokens, user: step.messageTokens.user - saved };
    if (step.keepsUserText || !this.#droppable.has(step)) this.#total.lastingTokens -= saved;
    this.#recount(step);
  }

  removeThinking(): void {
    for (const step of this.#withThinking) {
      own(step).thinkingRemoved = true;
      this.#recount(step);
    }
    this.#withThinking = [];
  }

  #forbidEliding(result: ViewResult): void {
    this.#elidable.delete(result);
    this.#elidableMedia.delete(result);
  }

  #recount(step: ViewStep, size: Size = sizeOfStep(step, this.unit)): void {
    const tokens = this.counter()?.step(step) ?? size.tokens;
    this.#total.tokens += tokens - step.tokens;
    this.#total.mediaBytes += size.mediaBytes - step.mediaBytes;
    this.#total.mediaCount += size.mediaCount - step.mediaCount;
    this.#total.largePictures += size.largePictures - step.largePictures;
    own(step).largePictures = size.largePictures;
    own(step).tokens = tokens;
    own(step).mediaBytes = size.mediaBytes;
    own(step).mediaCount = size.mediaCount;
  }

  #set(result: ViewResult, { fate, reason, form, tokens }: Appearance): void {
    if (fate !== "whole") this.refOf(result);
    own(result).fate = fate;
    own(result).reason = reason;
    own(result).form = form;
    own(result).tokens = tokens;
  }

  #show(result: ViewResult, appearance: Appearance): void {
    const before = sizeOfResult(result, this.unit);
    this.#set(result, appearance);
    this.#recount(result.step, resized(result.step, before, sizeOfResult(result, this.unit)));
  }

  /** A caller's counter may find a shorter text no smaller, so the new form is tried, and undone if it is over. */
  #shrink(result: ViewResult, appearance: Appearance, ceiling: number = this.#total.tokens - 1): boolean {
    const before: Appearance = { fate: result.fate, reason: result.reason, form: result.form, tokens: result.tokens };
    this.#show(result, appearance);
    if (this.#total.tokens <= ceiling) return true;
    this.#show(result, before);
    return false;
  }

  #unpoint(result: ViewResult): void {
    for (const target of result.pointsTo) pointersTo(target).delete(result);
    own(result).pointsTo = NONE;
  }

  #remove(target: Target | undefined): void {
    if (!target) return;
    own(target).gone = true;
    for (const result of [...target.pointers]) this.restore(result);
  }

  /** After a result's text has been replaced, it points to nothing and nothing points to it. */
  #detach(result: ViewResult): void {
    this.#unpoint(result);
    this.#remove(result.target);
  }

  /** Joins a dropped step's run with its neighbours', and writes their one notice. */
  #writeNotice(step: ViewStep): void {
    const steps = this.#steps;
    const runs = this.#runs;
    let run = runOf(this.scanner, step);
    const [before, after] = [runs.get(step.index - 1), runs.get(step.index + 1)];
    for (const old of [before, after]) {
      if (!old) continue;
      this.#total.tokens -= old.tokens;
      own(steps[old.first]!).notice = undefined;
      runs.delete(old.first);
      runs.delete(old.last);
    }
    if (before) run = joinRuns(before, run);
    if (after) run = joinRuns(run, after);

    const notice = noticeOf(this.scanner, steps, run);
    const priced = { ...run, tokens: this.tokensOfNotice(run, notice) };
    this.#total.tokens += priced.tokens;
    own(steps[run.first]!).notice = notice;
    runs.set(run.first, priced).set(run.last, priced);
  }
}
