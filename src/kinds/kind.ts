// What a kind of result must say of itself. The planner asks only this, and never tests which kind it has.
import type { Asked, Context } from "../cut/context.js";
import type { Doc } from "../cut/doc.js";
import type { Preview } from "../cut/preview.js";
import type { Action } from "../rules/action.js";

/** What a result is known by. */
export interface Evidence {
  readonly action: Action;
  readonly text: string;
  /** The text without the harness's header and footer. */
  readonly body: string;
  /** Its text blocks, where it has several. */
  readonly parts?: readonly string[] | undefined;
  /** The kind of a text within this one, such as a string of its JSON. */
  kindOf(inner: string, action?: Action): ResultKind;
}

export type { Asked, Context };

/** The size past which a result is cut: `capTokens`, `maxFileTokens`, the room left in the window, or none. */
export type Limit = "cap" | "document" | "window" | "none";

/** The first two limits, in tokens, as they apply to one tool. */
export interface Limits extends Readonly<Record<"cap" | "document", number>> {
  /** A text of this kind may stay whole past its limit, where a cut would not pay. */
  wholeUpTo?(kind: ResultKind): number;
}

/**
 * What may become a pointer where the view already shows it: any run of lines, only all of the text, only all of a
 * text that an earlier result equals, or nothing.
 */
export type Repeats = "runs" | "whole" | "identical" | "never";

export interface ResultKind<Name extends string = string> {
  readonly name: Name;
  /** Kinds are asked in the order of their list, and the first that says yes has the result. */
  recognises(evidence: Evidence): boolean;
  /** The kind as it applies to one result, where that depends on the result. */
  refine?(evidence: Evidence): ResultKind;

  readonly limit: Limit;
  /** How likely the agent is to need something of it later, were all of it hidden. Higher, longer ones stay whole. */
  readonly chanceOfRecall: number;
  /** Whether a text that is over the cap stays whole all the same, up to the limit for documents. */
  isDocument?(text: string, context: Context): boolean;
  /**
   * All that the text says in fewer tokens, or `undefined` where there is no such form. Like `cut`, it is given the
   * tool's own output, without what the harness put around it. A string is the text with every line in its place.
   */
  pack?(text: string, context: Context): Preview | string | undefined;
  /** Its units and their headings, from which `readBy` makes its cut. Recall searches those. */
  read?(text: string, context: Context): Doc;
  /** Cuts the original text, whose lines the markers count. `undefined` hands it on to the plainest cut. */
  cut(text: string, maxTokens: number, context: Context): Preview | undefined;
  /** Where the result has parts: cuts each to its own limit. Such a kind is given the whole text, wrapping and all. */
  cutEach?(limits: Limits, context: Context): Preview | undefined;
  repeats(action: Action, text: string): Repeats;

  /** Whether the agent goes on working from it, so that a fold which only saves money leaves it for longer. */
  readonly staysInPlay: boolean;
  /** Whether later edits quote it, so that no summary may stand for it. */
  isQuoted?(action: Action): boolean;
  /** Whether a line with a failure word reports a failure. In source code it does not. */
  readonly reportsFailures: boolean;
  /** Its lines, where they are spelt otherwise than with line ends. */
  asLines?(text: string): string;
  /** The names that it defines, which its stub lists first. */
  defines?(text: string, action: Action): string[];
  /** Where it is the present state of something, such as a page: which thing. A later state of that makes it obsolete. */
  stateOf?(text: string): string;
  /** The first lines, where they stay above its stub: what an action answered, before the state that it left. */
  lasting?(text: string): string;
}
