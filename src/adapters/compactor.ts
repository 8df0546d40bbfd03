// What the framework adapters share: one set of options behind both the model's calls and the recall tool.

import { aFunction, type Fields, isFields, rule } from "../check.js";
import { compact } from "../compact.js";
import { PinfoldError } from "../errors.js";
import type { FormatName } from "../formats/index.js";
import { readRequest } from "../formats/read.js";
import { mayAttach } from "../formats/write.js";
import { checkOptions, type Options } from "../options.js";
import { RECALL_PENDING } from "../plan/index.js";
import { find } from "../recall/find.js";
import { History } from "../recall/history.js";
import { readQuery } from "../recall/query.js";
import { type RecallQuery, recall } from "../recall.js";
import { parseRef, type Ref } from "../refs.js";
import type { Report } from "../report.js";
import { scannerFor, scanning } from "../scan/index.js";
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

/** `stampIn` gives what was kept with a reply, in a framework that has a place for it. */
export function compactorFor(
  format: FormatName,
  given: AdapterOptions<never>,
  stampIn?: (reply: Fields) => unknown,
): Compactor {
  rule("an object", isFields)(given, "options");
  const { onReport, ...rest } = given;
  const checked: unknown = { ...rest, format };
  checkOptions(checked);
  const options: Options = checked;
  if (onReport !== undefined) aFunction(onReport, "options.onReport");
  // A tool sees neither the model nor the reply's room, and needs both to size a page. No conversation's text is kept.
  let room: Options = {};

  /** Whether the history that the tool sees has the text, and no picture that only the next request could carry. */
  function canAnswer(history: unknown, ref: Ref): boolean {
    try {
      const { steps } = readRequest(history, options);
      const found = scanning(() => find(new History(scannerFor(options.backend), steps), ref));
      return found !== undefined && !(found.result && mayAttach(found.result));
    } catch (error) {
      // A framework that runs another's tools may show them no history, or one in a shape of its own.
      if (error instanceof PinfoldError) return false;
      throw error;
    }
  }

  return {
    view(request) {
      const stamp = stampIn && !options.times ? { requestedAt: Date.now() } : undefined;
      const times = stamp && timesOf(readRequest(request, options), stampIn!, stamp);
      const { body, report } = compact(request, times ? { ...options, times } : options);
      room = report.budget ? { window: report.budget, reserve: 0, tokenScale: report.tokenScale } : {};
      onReport?.(report);
      return { body, stamp };
    },
    answer(history, input) {
      const query = readQuery(input);
      const ref = typeof query === "string" ? undefined : parseRef(query.ref);
      if (ref && !canAnswer(history, ref)) return RECALL_PENDING;
      const asked = isFields(input) ? { ...input, maxTokens: undefined } : input;
      return recall(ref ? history : [], asked as RecallQuery, { ...options, ...room }).text;
    },
  };
}
