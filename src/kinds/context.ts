import type { Context } from "./kind.js";

/** A context with some fields changed. A spread would ask for the ref, which reads the whole result. */
export function changed(context: Context, fields: Partial<Omit<Context, "ref">>): Context {
  const { scanner, action, failures, packing, linesAbove, asked, wanted } = context;
  return {
    scanner,
    action,
    failures,
    packing,
    linesAbove,
    asked,
    wanted,
    get ref() {
      return context.ref;
    },
    ...fields,
  };
}
