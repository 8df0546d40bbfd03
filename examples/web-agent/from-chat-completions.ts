// Opens a chat that was stored as Chat Completions messages, as this page's first release did. A new app needs none of it.
import { isToolUIPart } from "ai";
import type { Message } from "./messages.js";

export interface CompletionsMessage {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export function fromChatCompletions(stored: readonly CompletionsMessage[]): Message[] {
  const messages: Message[] = [];
  for (const [at, { role, content, tool_calls: calls = [], tool_call_id: answered }] of stored.entries()) {
    const text = { type: "text", text: content ?? "" } as const;
    if (role === "user") {
      // The page's own notes to the model were stored as the user's.
      if (!text.text.startsWith("[page] ")) messages.push({ id: `stored${at}`, role, parts: [text] });
      continue;
    }
    if (messages.at(-1)?.role !== "assistant") messages.push({ id: `stored${at}`, role: "assistant", parts: [] });
    const reply = messages.at(-1)!;
    const { parts } = reply;
    if (role === "tool") {
      const call = parts.filter(isToolUIPart).find((part) => part.toolCallId === answered && !("output" in part));
      Object.assign(call ?? {}, { state: "output-available", output: content });
      continue;
    }
    reply.metadata = calls.length === 0 ? { ending: "answered" } : {};
    parts.push({ type: "step-start" }, text);
    for (const { id, function: made } of calls) {
      parts.push({
        type: `tool-${made.name}`,
        toolCallId: id,
        state: "input-available",
        input: JSON.parse(made.arguments),
      });
    }
  }
  return messages;
}
