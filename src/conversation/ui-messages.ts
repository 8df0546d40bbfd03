// The AI SDK's UI messages. They are stored as they are, but are no request: only the SDK, with the program's tools,
// can make one of them.
import { describe, type Fields, isFields } from "../check.js";
import { PinfoldError } from "../errors.js";

/** Stands in an entry's `format`. */
export const UI_FORMAT = "ai-sdk-ui";

const ROLES: readonly unknown[] = ["system", "user", "assistant"];

type UiMessage = Fields & { readonly parts: readonly Fields[] };

/** Gemini's messages have parts too, but those have no type, and the message has no id. */
export function isUiMessage(message: unknown): message is UiMessage {
  if (!isFields(message) || !ROLES.includes(message.role) || !Array.isArray(message.parts)) return false;
  if (message.parts.length === 0) return typeof message.id === "string";
  return message.parts.every((part) => isFields(part) && typeof part.type === "string");
}

export function checkUiMessages(messages: readonly unknown[]): void {
  const index = messages.findIndex((message) => !isUiMessage(message));
  if (index < 0) return;
  const expected = "this conversation holds UI messages, each with a role and parts that have a type";
  throw new PinfoldError("invalid_request", `messages[${index}]`, `${expected}; got ${describe(messages[index])}`);
}

export function checkIsRequest({ format }: { readonly format?: string | undefined }): void {
  if (format !== UI_FORMAT) return;
  const way = "withPinfold from pinfold/ai-sdk makes their views and answers recalls, and its meter gives the figures";
  throw new PinfoldError("invalid_request", "", `this conversation holds the AI SDK's UI messages; ${way}`);
}

function partGoesOn(before: Fields, after: Fields | undefined): boolean {
  if (!after || after.type !== before.type || after.toolCallId !== before.toolCallId) return false;
  if (typeof before.text === "string") return typeof after.text === "string" && after.text.startsWith(before.text);
  return (before.output ?? before.errorText) === undefined || (after.output ?? after.errorText) !== undefined;
}

/** Whether `after` is the same answer further on, so that storing it leaves nothing behind. */
export function goesOn(before: unknown, after: unknown): boolean {
  if (!isUiMessage(before) || !isUiMessage(after)) return false;
  const isSameAnswer = before.role === "assistant" && after.role === "assistant" && before.id === after.id;
  return isSameAnswer && before.parts.every((part, index) => partGoesOn(part, after.parts[index]));
}
