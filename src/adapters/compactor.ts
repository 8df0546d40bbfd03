// What the framework adapters share: one set of options behind both the model's calls and the recall tool.

import { aFunction, type Fields, isFields, rule } from "../check.js";
import { compact } from "../compact.js";
import type { FormatName } from "../formats/index.js";
import { readRequest } from "../formats/read.js";
import { checkOptions, type Options } from "../options.js";
import type { Report } from "../report.js";
import { answerCall } from "./answer.js";
import { type Stamp, timesOf } from "./times.js";

/** The options of `compact`, and a hook. */
export interface AdapterOptions<Message = unknown> extends Omit<Options<Message>, "format"> {
  /** Called before each call of the model, with what was done to its request. */
  onReport?: ((report: Report) => void) | undefined;
}

export interface Compactor {
  /** The view, and the stamp to keep with the model's reply. There is none where the caller gives `times`. */
  view<Body>(request: Body): { readonly body: Body; readonly stamp: Stamp | undefined };
  /** The answer to a call of the recall tool, whatever the model put in it, or else `RECALL_PENDING`. */
  answer(history: unknown, input: unknown): string;
}

/** The options for `compact`, checked. */
export function optionsFor(format: FormatName, given: AdapterOptions<never>): Options {
  rule("an object", isFields)(given, "options");
  const { onReport, ...rest } = given;
  const options: unknown = { ...rest, format };
  checkOptions(options);
  if (onReport !== undefined) aFunction(onReport, "options.onReport");
  return options;
}

/** A tool sees neither the model nor the reply's room, and needs both to size a page. So they come from the last report. */
export function roomIn({ budget, tokenScale }: Report): Options {
  return budget ? { window: budget, reserve: 0, tokenScale } : {};
}

/** `stampIn` gives what was kept with a reply, in a framework that has a place for it. */
export function compactorFor(
  format: FormatName,
  given: AdapterOptions<never>,
  stampIn?: (reply: Fields) => unknown,
): Compactor {
  const options = optionsFor(format, given);
  const { onReport } = given;
  let room: Options = {};

  function stampsIn(request: unknown): unknown[] {
    const { steps, raw } = readRequest(request, options);
    return steps.slice(1).map(({ start }) => stampIn!(raw[start]!));
  }

  return {
    view(request) {
      const stamp = stampIn && !options.times ? { requestedAt: Date.now() } : undefined;
      const times = stamp && timesOf(stampsIn(request), stamp);
      const { body, report } = compact(request, times ? { ...options, times } : options);
      room = roomIn(report);
      onReport?.(report);
      return { body, stamp };
    },
    answer: (history, input) => answerCall(history, input, { ...options, ...room }),
  };
}
