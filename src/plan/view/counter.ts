// The caller's exact count, in place of the estimate.
import { describe } from "../../check.js";
import { PinfoldError } from "../../errors.js";
import type { Request } from "../../formats/read.js";
import { writeStep } from "../../formats/write.js";
import type { ViewStep } from "./entries.js";

export interface Counter {
  message(message: unknown): number;
  step(step: ViewStep): number;
  notice(text: string, step: ViewStep): number;
}

/** The counter gets what the model reads, so a result for a program comes to it empty. */
const UNREAD = { form: { text: "", keepsMedia: false } };

export function counterFor(request: Request, countTokens: (message: unknown) => number): Counter {
  const counts = new Map<unknown, number>();
  const count = (message: unknown): number => {
    const tokens = counts.get(message) ?? countTokens(message);
    if (!Number.isFinite(tokens) || tokens < 0) {
      const cause = `expected it to return a count, got ${describe(tokens)}`;
      throw new PinfoldError("invalid_option", "options.countTokens", cause);
    }
    counts.set(message, tokens);
    return Math.ceil(tokens);
  };
  return {
    message: count,
    step(step) {
      const messages: unknown[] = [];
      const results = step.results.map((result) => (result.truth.forProgram ? UNREAD : result));
      writeStep(request, step.index, { ...step, results }, messages);
      const cleared = step.messages.flatMap(({ fleeting }, at): unknown[] =>
        fleeting && step.cleared ? [request.raw[step.start + at]] : [],
      );
      return messages.reduce((sum: number, message) => sum + (cleared.includes(message) ? 0 : count(message)), 0);
    },
    notice: (text, step) => count(request.format.notice(text, request.raw, step.start)),
  };
}
