// Agents that act in prose: the assistant writes a command in its text, and the output comes back as a user message.
// The messages are OpenAI's or Anthropic's, and a run may mix in real tool calls, so those two formats do the reading.
import type { Fields } from "../check.js";
import { anthropic } from "./anthropic.js";
import { hasBlock } from "./blocks.js";
import type { Format } from "./format.js";
import { emptyMessage } from "./message.js";
import { openaiChat } from "./openai-chat.js";
import { joined } from "./output.js";
import { readOutput, replaceContent } from "./typed-output.js";

/** The name under which options and stubs know an action that is written in prose. */
export const PROSE_ACTION = "action";

const carrierOf = (raw: Fields): Format => (openaiChat.ownsMessage(raw) ? openaiChat : anthropic);

export const textProtocol: Format<"text-protocol"> = {
  name: "text-protocol",
  listKey: "messages",
  carriesClaude: true,
  ownsMessage: () => false,
  readEnvelope: (body) => (anthropic.ownsBody?.(body) ? anthropic : openaiChat).readEnvelope(body),
  readMessage(raw, context) {
    const carrier = raw.role === "developer" || raw.content == null ? openaiChat : carrierOf(raw);
    const message = carrier.readMessage(raw, context);
    if (message.role === "assistant" && message.calls.length === 0) {
      message.calls.push({ id: undefined, name: PROSE_ACTION, input: joined(message.words), leaves: [] });
    }
    if (message.role !== "user" || !context.afterOpening || message.results.length > 0) return message;
    const answer = emptyMessage("tool");
    answer.results.push({ id: undefined, ...readOutput(raw.content, answer, context) });
    return answer;
  },
  rewrite(raw, edit) {
    if (raw.role !== "user" || hasBlock(raw, ["tool_result"])) return carrierOf(raw).rewrite(raw, edit);
    const [form] = edit.results;
    if (form === "remove") return undefined;
    return form ? { ...raw, content: replaceContent(raw.content, form) } : raw;
  },
  notice: (text) => ({ role: "user", content: text }),
};
