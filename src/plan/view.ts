// The one owner of the view: the form of each result and step, the totals, and the pointers. The rest of the planner
// reads it, decides, and calls a verb. Whatever the verb, the totals are right after it and no pointer leads nowhere.

import type { Preview } from "../cut/preview.js";
import { hashText, resultRef } from "../refs.js";
import type { Action } from "../rules/action.js";
import type { Scanner } from "../scan/index.js";
import { countMedia, countMessages } from "./view/count.js";
import type { Counter } from "./view/counter.js";
import {
  type Appearance,
  type CutText,
  capped,
  NONE,
  type Target,
  unpointed,
  type ViewResult,
  type ViewStep,
  writable,
} from "./view/entries.js";
import { Lines } from "./view/lines.js";
import { entryOf, type NewStep } from "./view/new-step.js";
import { Notices } from "./view/notices.js";
import { Pointers } from "./view/pointers.js";
import type { Reason } from "./view/reasons.js";
import { lastingTokensOf, mediaShown, resized, type Size, sizeOfResult, sizeOfStep } from "./view/size.js";

export interface Totals extends Size {
  readonly truthTokens: number;
  /** Of what no fold can take: the preamble, the opening, system text, and what is firmly protected. */
  readonly lastingTokens: number;
  /** Of what is sent beside the messages, of system messages, and of results. */
  readonly preambleTokens: number;
  readonly systemTokens: number;
  readonly resultTokens: number;
}

export class View {
  readonly #steps: ViewStep[] = [];
  readonly #results: ViewResult[] = [];
  readonly #total: { -readonly [Key in keyof Totals]: number };
  readonly #droppable = new Set<ViewStep>();
  readonly #elidable = new Set<ViewResult>();
  readonly #elidableMedia = new Set<ViewResult>();
  readonly #withUserText = new Set<ViewStep>();
  #withThinking: ViewStep[] = [];
  #hasThought = false;
  readonly #withFleetingText: ViewStep[] = [];
  readonly #pointers = new Pointers();
  readonly #notices: Notices;

  readonly steps: readonly ViewStep[] = this.#steps;
  readonly results: readonly ViewResult[] = this.#results;
  /** What a fold may still take: steps, results, and the user's text from steps whose turn is dropped. */
  readonly droppable: ReadonlySet<ViewStep> = this.#droppable;
  readonly elidable: ReadonlySet<ViewResult> = this.#elidable;
  readonly elidableMedia: ReadonlySet<ViewResult> = this.#elidableMedia;
  readonly droppedButUserText: ReadonlySet<ViewStep> = this.#withUserText;
  readonly pointers: Pick<Pointers, "placeOf" | "targetsOf" | "describeCall"> = this.#pointers;

  /** The view counts in estimated tokens, or in the counter's; times `unit`, they are the model's. */
  constructor(
    private readonly scanner: Scanner,
    readonly unit: number,
    preambleTokens: number,
    private readonly counter: () => Counter | undefined,
  ) {
    this.#notices = new Notices(scanner, this.#steps, counter);
    const tokens = preambleTokens;
    this.#total = {
      tokens,
      truthTokens: tokens,
      lastingTokens: tokens,
      preambleTokens,
      systemTokens: 0,
      resultTokens: 0,
      mediaBytes: 0,
      mediaCount: 0,
      largePictures: 0,
    };
  }

  get total(): Totals {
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
    return result.tokens + countMedia(mediaShown(result), this.unit);
  }

  get notices(): Pick<Notices, "tokensOf"> {
    return this.#notices;
  }

  /** Hashing reads the whole text, so a result gets its ref only when one is asked for. */
  refOf(result: ViewResult): string {
    writable(result).ref ??= resultRef(result.position, hashText(this.scanner, result.truth.text));
    return result.ref!;
  }

  /** Whether `ref` is the result's. A stored summary may have the one that version 0.1.0 made from `ownText`. */
  hasRef(result: ViewResult, ref: string): boolean {
    const { ownText } = result.truth;
    if (this.refOf(result) === ref) return true;
    return ownText !== undefined && resultRef(result.position, hashText(this.scanner, ownText)) === ref;
  }

  /** Takes in a step, whole. */
  add(from: NewStep): ViewStep {
    const { messages, stays } = from;
    if (messages.some(({ role }) => role === "user" || role === "tool")) this.#clearFleetingText();
    const step = entryOf(
      from,
      this.#steps.length,
      this.#results.length,
      countMessages(this.scanner, messages, this.unit),
    );
    this.#steps.push(step);
    for (const result of step.results) {
      this.#results.push(result);
      this.#total.resultTokens += this.tokensOf(result);
    }
    this.#total.systemTokens += step.messageTokens.system;
    this.#pointers.addCalls(step);
    if (stays !== "all") this.#droppable.add(step);
    if (step.messageTokens.thinking > 0) this.#withThinking.push(step);
    if (messages.some(({ fleeting }) => fleeting)) this.#withFleetingText.push(step);
    this.#hasThought ||= step.messageTokens.thinking > 0;
    this.#recount(step);
    this.#total.truthTokens += step.tokens;
    this.#total.lastingTokens += lastingTokensOf(step, stays);
    return step;
  }

  /** Takes note of a lazy tool that is loaded, or with a negative count, of one that is left out. */
  addToTools(tokens: number): void {
    this.#total.tokens += tokens;
    this.#total.lastingTokens += tokens;
    this.#total.preambleTokens += tokens;
  }

  /** Lets folds elide a result. The opening is never rewritten. */
  allowEliding(result: ViewResult): void {
    if (result.step.index === 0) return;
    this.#elidable.add(result);
    if (mediaShown(result)?.count) this.#elidableMedia.add(result);
  }

  /** Lets later results point to lines that a result shows, or that a call wrote. */
  allowPointers(holder: ViewResult | Action, lines: Lines, texts: readonly string[]): void {
    this.#pointers.addTarget(holder, lines, texts);
  }

  /** Shows a preview in a result's place. Like each verb that gives a boolean, it does so only if that is smaller. */
  cap(result: ViewResult, preview: Preview, reason: Reason): boolean {
    if (!this.#shrink(result, capped(preview, reason))) return false;
    writable(result).preview = preview;
    this.#detach(result);
    return true;
  }

  /** Shows a text that holds pointers to `targets`, for as long as the view shows those. */
  point(result: ViewResult, text: string, targets: readonly Target[], reason: Reason): boolean {
    if (!this.#shrink(result, capped({ text, tokens: this.scanner.tokens(text) }, reason))) return false;
    this.#pointers.link(result, targets);
    return true;
  }

  /**
   * Takes note that the client's own answer points to an earlier result. Once the view does not show all of that, the
   * answer gets `remark`.
   */
  refer(result: ViewResult, earlier: ViewResult, remark: string, isShown: boolean): void {
    const text = `${result.truth.text}\n${remark}`;
    writable(result).remarked = { text, tokens: this.scanner.tokens(text) };
    if (isShown && !earlier.target) this.allowPointers(earlier, Lines.unread(earlier.truth.text), NONE);
    if (isShown && !earlier.target!.gone) this.#pointers.link(result, [earlier.target!]);
    else this.restore(result);
  }

  /** Writes out what a result's pointers stood for. With `uncut`, its cap is undone too. */
  restore(result: ViewResult, uncut = false): void {
    this.#pointers.link(result, NONE);
    this.#show(result, unpointed(result, uncut ? undefined : result.preview));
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
    writable(step).dropped = what;
    if (what === "actions" && step.messageTokens.user > 0 && !step.keepsUserText) this.#withUserText.add(step);
    else this.#withUserText.delete(step);
    for (const result of step.results) {
      this.#forbidEliding(result);
      this.#pointers.link(result, NONE);
      this.#set(result, { fate: "dropped", reason: "window full", form: undefined, tokens: 0 });
    }
    this.#recount(step);
    if (!isNew) return;
    for (const result of this.#pointers.removeStep(step)) this.restore(result);
    this.#total.tokens += this.#notices.add(step);
  }

  /** Shows less of a document that the user pasted. */
  cutUserText(step: ViewStep, cut: CutText): void {
    const isSame = ({ message, index }: CutText): boolean => message === cut.message && index === cut.index;
    const saved = (step.words?.find(isSame)?.tokens ?? cut.wholeTokens) - cut.tokens;
    writable(step).words = [...(step.words ?? []).filter((other) => !isSame(other)), cut];
    writable(step).messageTokens = { ...step.messageTokens, user: step.messageTokens.user - saved };
    if (step.keepsUserText || !this.#droppable.has(step)) this.#total.lastingTokens -= saved;
    this.#recount(step);
  }

  removeThinking(): void {
    for (const step of this.#withThinking) {
      writable(step).thinkingRemoved = true;
      this.#recount(step);
    }
    this.#withThinking = [];
  }

  #clearFleetingText(): void {
    for (const step of this.#withFleetingText.splice(0)) {
      const { tokens, messageTokens, messages } = step;
      const gone = countMessages(
        this.scanner,
        messages.filter(({ fleeting }) => fleeting),
        this.unit,
      ).system;
      writable(step).cleared = true;
      writable(step).messageTokens = { ...messageTokens, system: messageTokens.system - gone };
      this.#recount(step);
      this.#total.truthTokens -= tokens - step.tokens;
      this.#total.lastingTokens -= gone;
      this.#total.systemTokens -= gone;
    }
  }

  #forbidEliding(result: ViewResult): void {
    this.#elidable.delete(result);
    this.#elidableMedia.delete(result);
  }

  #recount(step: ViewStep, size: Size = sizeOfStep(step, this.unit)): void {
    const tokens = this.counter()?.step(step) ?? size.tokens;
    const total = this.#total;
    const own = writable(step);
    total.tokens += tokens - step.tokens;
    total.mediaBytes += size.mediaBytes - step.mediaBytes;
    total.mediaCount += size.mediaCount - step.mediaCount;
    total.largePictures += size.largePictures - step.largePictures;
    own.tokens = tokens;
    own.mediaBytes = size.mediaBytes;
    own.mediaCount = size.mediaCount;
    own.largePictures = size.largePictures;
  }

  #set(result: ViewResult, { fate, reason, form, tokens }: Appearance): void {
    if (fate !== "whole") this.refOf(result);
    this.#total.resultTokens -= this.tokensOf(result);
    writable(result).fate = fate;
    writable(result).reason = reason;
    writable(result).form = form;
    writable(result).tokens = tokens;
    this.#total.resultTokens += this.tokensOf(result);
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

  /** After a result's text has been replaced, it points to nothing and nothing points to it. */
  #detach(result: ViewResult): void {
    this.#pointers.link(result, NONE);
    for (const pointing of this.#pointers.removeTarget(result.target)) this.restore(pointing);
  }
}
