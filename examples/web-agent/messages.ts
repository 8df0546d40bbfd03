// The chat's messages, and which of them a request holds.
import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { cap, estimateTokens } from "pinfold";

/** How a run ended, which is noted on its last message. A run that a reload broke off has no such note. */
export type Ending = "answered" | "stopped" | "failed" | "refused";
export type Message = UIMessage<{ ending?: Ending }>;
export type Part = Message["parts"][number];

/** OpenAI's limit. Other servers make longer ids, and a chat may move from one to the other. */
const MAX_ID_LENGTH = 40;
/** The tokens that a reply must leave for the tools and the user's next message. */
const ROOM_BESIDE_REPLY = 1500;

export const textOf = ({ parts }: Message): string =>
  parts.map((part) => (part.type === "text" ? part.text : "")).join("");

export const hasResult = (part: Part): boolean => isToolUIPart(part) && part.state.startsWith("output-");

export const withEnding = (messages: Message[], ending: Ending | undefined): Message[] =>
  messages.map((message, at) => (at === messages.length - 1 ? { ...message, metadata: { ending } } : message));

/** Each of the user's messages, with its reply if it has one. */
export function exchangesOf(messages: readonly Message[]): Message[][] {
  const exchanges: Message[][] = [];
  for (const message of messages) {
    if (message.role === "user" || exchanges.length === 0) exchanges.push([]);
    exchanges.at(-1)!.push(message);
  }
  return exchanges;
}

export const isRefused = (exchange: readonly Message[]): boolean => exchange.at(-1)?.metadata?.ending === "refused";

/** The chat as far as its last whole step, from where a run can go on. */
export function toResume(messages: Message[]): Message[] {
  const last = messages.at(-1)!;
  if (last.role === "user") return messages;
  const parts = last.parts.slice(0, last.parts.findLastIndex(hasResult) + 1);
  return parts.length > 0 ? messages.with(-1, { ...last, parts }) : messages.slice(0, -1);
}

/** The chat as it was when the model first got this call's result. */
export function upToCall(messages: Message[], callId: string): Message[] {
  const isCall = (part: Part) => isToolUIPart(part) && part.toolCallId === callId;
  const at = messages.findIndex(({ parts }) => parts.some(isCall));
  const { parts } = messages[at]!;
  const call = parts.findIndex(isCall);
  const end = parts.findIndex(({ type }, index) => index > call && type === "step-start");
  return [...messages.slice(0, at), { ...messages[at]!, parts: end < 0 ? parts : parts.slice(0, end) }];
}

/** A call is sent again with every later request, so an id, a name or an input that a server refuses would block the chat. */
export function withValidCalls(messages: readonly Message[]): Message[] {
  const taken = new Set<string>();
  return messages.map((message) => ({
    ...message,
    parts: message.parts.map((part, at) => {
      if (!isToolUIPart(part)) return part;
      const isUsable = part.toolCallId.length <= MAX_ID_LENGTH && !taken.has(part.toolCallId);
      taken.add(part.toolCallId);
      const given = part.input ?? ("rawInput" in part ? part.rawInput : undefined);
      const input = given?.constructor === Object ? given : {};
      const call = { ...part, input, toolCallId: isUsable ? part.toolCallId : `${message.id}_${at}` };
      return /^[\w-]{1,64}$/.test(getToolName(call)) ? call : { ...call, type: "dynamic-tool", toolName: "unknown" };
    }) as Part[],
  }));
}

export const isTooLong = (reply: string, budget: number): boolean => estimateTokens(reply) > budget - ROOM_BESIDE_REPLY;

/** pinfold never shortens what the model wrote, so a reply that fills the window by itself is shortened here. */
function sendablePart(part: Part, budget: number): Part[] {
  if (isToolUIPart(part)) return hasResult(part) ? [part] : [];
  if (part.type !== "text") return [part];
  if (isTooLong(part.text, budget)) return [{ ...part, text: cap(part.text, { maxTokens: budget / 4 }).text }];
  return part.text.trim() ? [part] : [];
}

/** An exchange that the server refused is left out, once the user has gone on to another. */
export function toSend(messages: readonly Message[], budget: number): Message[] {
  return exchangesOf(withValidCalls(messages))
    .filter((exchange, at, all) => at === all.length - 1 || !isRefused(exchange))
    .flat()
    .map((message) =>
      message.role === "user"
        ? message
        : { ...message, parts: message.parts.flatMap((part) => sendablePart(part, budget)) },
    );
}
