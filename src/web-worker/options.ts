import { isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { Options } from "../options.js";

/** The options of `compact`, less the functions, which cannot run in another thread. */
export interface WorkerOptions extends Omit<Options, "pin" | "countTokens" | "score"> {
  /** The indexes of messages that stay as they are. */
  pin?: readonly number[] | undefined;
}

const INSTEAD = { pin: "give the messages' indexes", countTokens: "use tokenScale", score: "leave it out" };

export function refuseFunctions(options: unknown): void {
  for (const [key, advice] of Object.entries(INSTEAD)) {
    if (!isFields(options) || typeof options[key] !== "function") continue;
    const cause = `a function cannot run in the worker; ${advice}, or compact without the worker`;
    throw new PinfoldError("invalid_option", `options.${key}`, cause);
  }
}
