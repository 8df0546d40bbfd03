import type { Context } from "./kind.js";

type Changes = Partial<Pick<Context, "action" | "packing" | "linesAbove" | "numberPrefix" | "asked">>;

/** The ref reads the whole result, so it is passed on only when asked for. On a literal, a getter is slow in V8. */
class Changed implements Context {
  readonly scanner: Context["scanner"];
  readonly failures: Context["failures"];
  readonly action: Context["action"];
  readonly packing: Context["packing"];
  readonly linesAbove: number;
  readonly numberPrefix: Context["numberPrefix"];
  readonly asked: Context["asked"];
  readonly wanted: Context["wanted"];

  constructor(
    private readonly outer: Context,
    changes: Changes,
  ) {
    this.scanner = outer.scanner;
    this.failures = outer.failures;
    this.action = changes.action ?? outer.action;
    this.packing = changes.packing ?? outer.packing;
    this.linesAbove = changes.linesAbove ?? outer.linesAbove ?? 0;
    this.numberPrefix = "numberPrefix" in changes ? changes.numberPrefix : outer.numberPrefix;
    this.asked = changes.asked ?? (() => outer.asked());
    this.wanted = () => outer.wanted();
  }

  get ref(): string {
    return this.outer.ref;
  }
}

export function changed(context: Context, changes: Changes): Context {
  return new Changed(context, changes);
}
