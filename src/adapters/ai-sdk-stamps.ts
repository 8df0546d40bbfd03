// The AI SDK turns a part's `providerMetadata` into its `providerOptions` in later requests, by way of UI messages too.
// Providers read only their own key.
import { type Fields, isFields } from "../check.js";
import { type Stamp, stampUnder } from "./times.js";

/** A stream's later metadata for a text replaces the earlier, so `text-delta` and `text-end` need it if they have any. */
export function stamped<Part extends { readonly type: string }>(part: Part, stamp: Stamp): Part {
  const { type, providerMetadata } = part as Fields;
  const opens = type === "tool-call" || type === "text" || type === "text-start";
  if (!opens && !(providerMetadata && (type === "text-delta" || type === "text-end"))) return part;
  return { ...part, providerMetadata: { ...(providerMetadata as Fields), pinfold: stamp } };
}

function isOnlyStamp({ type, text, providerOptions }: Fields): boolean {
  return type === "text" && text === "" && Object.keys(providerOptions ?? {}).join() === "pinfold";
}

/** Claude refuses an empty text. The SDK leaves one out unless it has options, and a stamp gives it some. */
export function withoutEmptyTexts<Message extends Fields>(message: Message): Message {
  const { content } = message;
  if (!Array.isArray(content) || !content.some(isOnlyStamp)) return message;
  return { ...message, content: content.filter((part) => !isOnlyStamp(part)) };
}

export function stampInParts({ content }: Fields): unknown {
  const parts = Array.isArray(content) ? content.filter(isFields) : [];
  return parts.map(({ providerOptions }) => stampUnder(providerOptions)).find(Boolean);
}
