// What a kind of result must say of itself. The planner asks only this, and never tests which kind it has.
import type { Preview } from "../cut/preview.js";
import type { Action } from "../rules/action.js";
import type { Scanner } from "../scan/index.js";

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

/** The words that choose which part of a long text is shown. */
export interface Asked {
  /** What the user wrote last. */
  readonly question: string;
  /** What the assistant wrote last. */
  readonly said: string;
}

/** What a kind is told when it packs or cuts. The functions do work, and may open other texts: call them first. */
export interface Context {
  readonly scanner: Scanner;
  readonly action: Action;
  /** For the first marker to carry. */
  readonly ref: string;
  /** The caller's own failure words. */
  readonly failures: readonly string[];
  /** Whether what is shown may be packed. `thin` also allows a number on only every tenth line. */
  readonly packing: "off" | "on" | "thin";
  /** What stands before each line, where the result is known to be a numbered read. */
  readonly numberPrefix?: RegExp | undefined;
  asked(): Asked;
  /** The lines of the result above the text that the kind is given. `output line N` in a marker is shifted for it. */
  readonly linesAbove?: number;
  /** The identifiers that the agent is after, by hash, each with its worth. */
  wanted(): ReadonlyMap<number, number>;
}

/** The size past which a result is cut: `capTokens`, `maxFileTokens`, the room left in the window, or none. */
export type Limit = "cap" | "document" | "window" | "none";

/** The first two limits, in tokens, as they apply to one tool. */
export type Limits = Readonly<Record<"cap" | "document", number>>;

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
  /**
   * All that the text says in fewer tokens, or `undefined` where there is no such form. Like `cut`, it is given the
   * tool's own output, without what the harness put around it. A string is the text with every line in its place.
   */
  pack?(text: string, context: Context): Preview | string | undefined;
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
  defines?(text: string): string[];
  /** Where it is the present state of something, such as a page: which thing. A later state of that makes it obsolete. */
  stateOf?(text: string): string;
  /** The first lines, where they stay above its stub: what an action answered, before the state that it left. */
  lasting?(text: string): string;
}
