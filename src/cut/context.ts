import type { Action } from "../rules/action.js";
import type { Scanner } from "../scan/index.js";

/** The words that choose which part of a long text is shown. */
export interface Asked {
  /** What the user wrote last. */
  readonly question: string;
  /** What the assistant wrote last. */
  readonly said: string;
  /** What its latest calls before this one were about: their patterns, queries and paths. */
  readonly did?: string;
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
  /** The lines of the result above the text that the kind is given. Markers count them too. */
  readonly linesAbove?: number;
  /** Where that text stands among the parts of the result and in their JSON. The paths in markers begin with it. */
  readonly path?: string | undefined;
}

type Changes = Partial<Pick<Context, "action" | "packing" | "linesAbove" | "path" | "numberPrefix" | "asked">>;

/** The ref reads the whole result, so it is passed on only when asked for. On a literal, a getter is slow in V8. */
class Changed implements Context {
  readonly scanner: Context["scanner"];
  readonly failures: Context["failures"];
  readonly action: Context["action"];
  readonly packing: Context["packing"];
  readonly linesAbove: number;
  readonly path: Context["path"];
  readonly numberPrefix: Context["numberPrefix"];
  readonly asked: Context["asked"];

  constructor(
    private readonly outer: Context,
    changes: Changes,
  ) {
    this.scanner = outer.scanner;
    this.failures = outer.failures;
    this.action = changes.action ?? outer.action;
    this.packing = changes.packing ?? outer.packing;
    this.linesAbove = changes.linesAbove ?? outer.linesAbove ?? 0;
    this.path = changes.path ?? outer.path;
    this.numberPrefix = "numberPrefix" in changes ? changes.numberPrefix : outer.numberPrefix;
    this.asked = changes.asked ?? (() => outer.asked());
  }

  get ref(): string {
    return this.outer.ref;
  }
}

export function changed(context: Context, changes: Changes): Context {
  return new Changed(context, changes);
}
