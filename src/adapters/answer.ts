// What an adapter's recall tool returns.
import { isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import { readRequest } from "../formats/read.js";
import { mayAttach } from "../formats/write.js";
import type { Options } from "../options.js";
import { RECALL_PENDING } from "../plan/index.js";
import { find } from "../recall/find.js";
import { History } from "../recall/history.js";
import { readQuery } from "../recall/query.js";
import { type RecallQuery, recall } from "../recall.js";
import { parseRef, type Ref } from "../refs.js";
import { scannerFor, scanning } from "../scan/index.js";

/** Whether the history that the tool sees has the text, and no picture that only the next request could carry. */
function canAnswer(history: unknown, ref: Ref, options: Options): boolean {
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

/** The answer to a call of the recall tool, whatever the model put in it, or else `RECALL_PENDING`. */
export function answerCall(history: unknown, input: unknown, options: Options): string {
  const query = readQuery(input);
  const ref = typeof query === "string" ? undefined : parseRef(query.ref);
  if (ref && !canAnswer(history, ref, options)) return RECALL_PENDING;
  const asked = isFields(input) ? { ...input, maxTokens: undefined } : input;
  return recall(ref ? history : [], asked as RecallQuery, options).text;
}
