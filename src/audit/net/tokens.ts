// The size that a request would have had without pinfold.
import type { Message, Step } from "../../formats/message.js";
import type { Request } from "../../formats/read.js";
import { countMedia, countMessages, type Settings } from "../../plan/index.js";
import { withoutRecalls } from "./recalls.js";

/** The model's tokens for one message. `raw` is absent for one of which a part was taken out. */
export type Price = (message: Message, raw?: unknown) => number;

/** Counts as the planner does, so that the figures agree with the reports of `compact`. */
export function priceOf({ scanner, scale, countTokens }: Pick<Settings, "scanner" | "scale" | "countTokens">): Price {
  const unit = countTokens ? 1 : scale;
  return (message, raw) => {
    if (countTokens && raw) return Math.ceil(countTokens(raw));
    const { system, user, actions, thinking } = countMessages(scanner, [message], unit);
    const results = message.results.map(({ text, media }) => scanner.tokens(text) + countMedia(media, unit));
    return results.reduce((sum, tokens) => sum + tokens, system + user + actions + thinking) * unit;
  };
}

/** A step's tokens, less its recalls. `whole` gives those of its message at an index, where they are known already. */
export function netTokensOf({ raw }: Request, step: Step, price: Price, whole?: (at: number) => number): number {
  return withoutRecalls(step).reduce((sum, left, at) => {
    const message = step.messages[at]!;
    if (!left) return sum;
    const tokens = whole?.(at) ?? price(message, raw[step.start + at]);
    return sum + (left === message ? tokens : (tokens * price(left)) / price(message));
  }, 0);
}
