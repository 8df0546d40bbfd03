// The tokens of messages, by estimate.
import type { Media, Message } from "../../formats/message.js";
import type { Scanner } from "../../scan/index.js";

/** What providers put around a message, a call and a result. */
export const MESSAGE_TOKENS = 4;
const CALL_TOKENS = 10;
const RESULT_TOKENS = 3;

/** The tokens of a step's messages, results aside, by what can become of them. */
export interface MessageTokens {
  readonly system: number;
  readonly user: number;
  readonly actions: number;
  readonly thinking: number;
}

/** The tokens of a value, from its leaves; the joint stands for the punctuation between them. */
export function countLeaves(scanner: Scanner, leaves: readonly string[]): number {
  return leaves.length === 0 ? 0 : scanner.tokens(leaves.length === 1 ? leaves[0]! : leaves.join('":'));
}

/** Media comes priced in the model's tokens, of which `unit` make one of the plan's. */
export function countMedia(media: Media | undefined, unit: number): number {
  return media ? Math.ceil(media.tokens / unit) : 0;
}

export function countMessages(scanner: Scanner, messages: readonly Message[], unit: number): MessageTokens {
  const counts = { system: 0, user: 0, actions: 0, thinking: 0 };
  for (const { role, words, thinking, hiddenThinking, other, calls, results, media } of messages) {
    let tokens = MESSAGE_TOKENS + countLeaves(scanner, other) + countMedia(media, unit);
    for (const text of words) tokens += scanner.tokens(text);
    if (role === "system") counts.system += tokens;
    else if (role === "user") counts.user += tokens;
    else counts.actions += tokens;
    counts.actions += results.length * RESULT_TOKENS;
    for (const { name, leaves } of calls) {
      if (leaves.length > 0 || role !== "assistant" || words.length === 0) {
        counts.actions += CALL_TOKENS + (name.length >> 2) + countLeaves(scanner, leaves);
      }
    }
    for (const text of thinking) counts.thinking += MESSAGE_TOKENS + scanner.tokens(text);
    counts.thinking += Math.ceil(hiddenThinking / unit);
  }
  return counts;
}
