// A step and a result as the view holds them. Only `View` changes them.
import type { Preview } from "../../cut/preview.js";
import type { Replacement } from "../../formats/format.js";
import type { Result, Step } from "../../formats/message.js";
import type { Decision, Rewording } from "../../formats/write.js";
import type { Kind, ResultKind } from "../../kinds/index.js";
import type { Action } from "../../rules/action.js";
import type { MessageTokens } from "./count.js";
import type { Lines } from "./lines.js";
import type { Reason } from "./reasons.js";

export type Fate = "whole" | "capped" | "elided" | "dropped" | "summarized";

/** What is known of a result before the view takes it in. */
export interface NewResult {
  readonly truth: Result;
  readonly action: Action;
  readonly kind: ResultKind<Kind>;
  /** The estimate for its whole text. */
  readonly wholeTokens: number;
  /** Too short to gain from packing, a cut or a pointer. */
  readonly isShort?: boolean | undefined;
  /** Why it is part of the floor: the caller says so, or it seems to hold the user's word. */
  readonly protection: "firm" | "guessed" | undefined;
  /** Where `truth` is pinfold's own answer to a recall, which the history does not hold. */
  readonly answer?: { readonly form: Replacement; readonly ref: string } | undefined;
}

/** What no fold may take of a step. */
export type Stays = "all" | "user text" | "nothing";

/** How a result stands in the view. */
export interface Appearance {
  readonly fate: Fate;
  readonly reason: Reason | undefined;
  /** Absent while it is whole, and once it is dropped. */
  readonly form: Replacement | undefined;
  /** The estimate for its text. */
  readonly tokens: number;
}

export interface ViewResult extends NewResult, Appearance {
  /** 1 for the first result of the history. */
  readonly position: number;
  readonly step: ViewStep;
  /** Absent until something of it is cut. */
  readonly ref: string | undefined;
  /** What was left of it on arrival, before any pointer. */
  readonly preview: Preview | undefined;
  /** Where the client's text points to an earlier result: that text, with a remark on how to get the result. */
  readonly remarked: Pick<Preview, "text" | "tokens"> | undefined;
  /** Its own text, for pointers to point to. */
  readonly target: Target | undefined;
  /** What its own pointers point to. */
  readonly pointsTo: readonly Target[];
}

export interface CutText extends Rewording {
  readonly ref: string;
  readonly tokens: number;
  readonly wholeTokens: number;
}

export interface ViewStep extends Decision, Step {
  readonly index: number;
  readonly actions: readonly Action[];
  readonly results: readonly ViewResult[];
  readonly messageTokens: MessageTokens;
  /** The caller has pinned the user's text in it. */
  readonly keepsUserText: boolean;
  /** Its fleeting system text is still sent, but the model is no longer shown it. */
  readonly cleared: boolean;
  /** What it adds to the view, its notice aside. */
  readonly tokens: number;
  readonly mediaBytes: number;
  readonly mediaCount: number;
  readonly largePictures: number;
  /** The documents in its user text that are cut. */
  readonly words: readonly CutText[] | undefined;
}

/** Text in the view that a pointer may point to. */
export interface Target {
  readonly lines: Lines;
  /** All that a reader who follows a pointer may find there: each argument, or the result without its own pointers. */
  readonly texts: readonly string[];
  /** The call whose result or arguments it is. */
  readonly action: Action;
  readonly of: "result" | "arguments";
  /** The results that point to it now. */
  readonly pointers: ReadonlySet<ViewResult>;
  /** It has left the view. */
  readonly gone: boolean;
}

export const NONE: readonly never[] = [];

/** For `view.ts` and this folder alone. Everyone else sees entries as read-only. */
export function writable<Entry>(entry: Entry): { -readonly [Key in keyof Entry]: Entry[Key] } {
  return entry;
}

export function capped(
  { text, tokens, parts }: Pick<Preview, "text" | "tokens" | "parts">,
  reason: Reason,
): Appearance {
  return { fate: "capped", reason, form: { text, parts, keepsMedia: true }, tokens };
}

/** A result without its pointers: as it was left on arrival, or else whole. */
export function unpointed({ answer, wholeTokens, remarked }: ViewResult, preview: Preview | undefined): Appearance {
  if (remarked) return capped(remarked, "refers to a hidden read");
  if (preview) return capped(preview, preview.whole ? "packed" : "over its limit");
  return { fate: "whole", reason: undefined, form: answer?.form, tokens: wholeTokens };
}
