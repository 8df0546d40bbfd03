// What an action needs from the history: the text that its edits quote, and the names that it uses. The rule for
// names is deliberately not the planner's own, so that a stub cannot score by sharing a blind spot with its judge.
import { isFields } from "../check.js";
import type { Call } from "../formats/message.js";
import { argumentsOf } from "../rules/arguments.js";
import { quotesOf } from "../rules/quotes.js";

export interface Needs {
  /** Existing text that an edit must match: a replacement's old string, or a hunk's context and removed lines. */
  readonly quotes: string[];
  /** The identifiers and file names in its arguments. Those that the history never held are the model's own. */
  readonly names: string[];
}

const NAME = /\b[A-Za-z_][\w-]{2,79}(?:\.[a-z]{1,4}\b(?![(.]))?/g;
/** A model can spell a plain word unaided. It cannot guess `applyCoupon`, `order_id`, `h264ify` or `pricing.ts`. */
const UNGUESSABLE =
  /[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Za-z]\d|\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|[ch]|cpp|md|json|ya?ml|toml)$/;
const SHORTEST_NAME = 6;

/** Every string among a call's arguments. */
export function stringsOf(call: Call): string[] {
  const within = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    return Array.isArray(value) || isFields(value) ? Object.values(value).flatMap(within) : [];
  };
  return within(argumentsOf(call).input);
}

export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))].filter((name) => name.length >= SHORTEST_NAME && UNGUESSABLE.test(name));
}

/** What the calls of one assistant turn need. */
export function needsOf(calls: readonly Call[]): Needs {
  return { quotes: calls.flatMap(quotesOf), names: namesIn(calls.flatMap(stringsOf).join("\n")) };
}

/** For a quote that no one text holds unbroken, as after an earlier edit in its middle: the lines to look for. */
export function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}
