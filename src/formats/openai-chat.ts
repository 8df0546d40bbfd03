// OpenAI Chat Completions, and the many hosts that copy it.
import type { Fields } from "../check.js";
import {
  addThinking,
  dropsStaleThinking,
  hasBlock,
  readContent,
  refuseForeign,
  someBlock,
  withContent,
} from "./blocks.js";
import { countAt, eachAt, fieldsAt, lengthOf, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext } from "./format.js";
import { leavesAt } from "./leaves.js";
import { type Call, emptyMessage, type Message } from "./message.js";
import { mayBeClaude } from "./models.js";
import { addSealed, keepForRecall, readOther } from "./opaque.js";
import { noteCaller } from "./programs.js";
import { readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";

const ROLES = {
  system: "system",
  developer: "system",
  user: "user",
  assistant: "assistant",
  tool: "tool",
  function: "tool",
} as const;

function readCall(id: string | undefined, call: unknown, path: string): Call {
  const { name, arguments: json, input = json } = fieldsAt(call, path);
  return { id, name: stringAt(name, `${path}.name`), input, leaves: leavesAt(input, path) };
}

/** The field in which a gateway carries Claude's signed thinking: LiteLLM's, or OpenRouter's. */
function signedField(raw: Fields): string | undefined {
  if (lengthOf(raw.thinking_blocks) > 0) return "thinking_blocks";
  const isClaudes = ({ format }: Fields): boolean => optionalString(format)?.startsWith("anthropic-claude") === true;
  return someBlock(raw.reasoning_details, isClaudes) ? "reasoning_details" : undefined;
}

function readAssistant(raw: Fields, message: Message, { model }: ReadContext): void {
  if (raw.tool_calls != null) {
    eachAt(raw.tool_calls, "tool_calls", (call) => {
      const path = call.type === "custom" ? "custom" : "function";
      message.calls.push(readCall(stringAt(call.id, "id"), call[path], path));
      // LiteLLM passes Claude's on.
      noteCaller(call.caller, call.id, message);
    });
  }
  if (raw.function_call != null) message.calls.push(readCall(undefined, raw.function_call, "function_call"));
  const signed = signedField(raw);
  if (signed && mayBeClaude(model)) {
    eachAt(raw[signed], signed, (block) =>
      addThinking(block.thinking ?? block.text, block.signature ?? block.data, message),
    );
  } else if (Array.isArray(raw.reasoning_details)) {
    eachAt(raw.reasoning_details, "reasoning_details", ({ data }) => addSealed(data, message));
  }
  if (typeof raw.refusal === "string") keepForRecall({ refusal: raw.refusal }, message);
  for (const text of [raw.refusal, raw.reasoning_content ?? raw.reasoning]) {
    if (typeof text === "string") message.other.push(text);
  }
}

function readMessage(raw: Fields, context: ReadContext): Message {
  const message = emptyMessage(roleAt(ROLES, raw.role));
  if (message.role === "tool") {
    const id = raw.role === "tool" ? stringAt(raw.tool_call_id, "tool_call_id") : undefined;
    message.results.push({ id, name: optionalString(raw.name), ...readOutput(raw.content ?? "", message, context) });
  } else if (raw.content != null || message.role === "user") {
    readContent(raw.content, message.words, (block) => {
      refuseForeign(block, "openai-chat");
      readOther(block, message, context);
    });
  }
  if (message.role === "assistant") readAssistant(raw, message, context);
  return message;
}

export const openaiChat: Format<"openai-chat"> = {
  name: "openai-chat",
  listKey: "messages",
  carriesClaude: true,
  ownsMessage: (raw) =>
    raw.role === "function" ||
    (raw.role === "tool" && "tool_call_id" in raw) ||
    (raw.role === "assistant" &&
      (raw.function_call != null || someBlock(raw.tool_calls, (call) => !("args" in call)))) ||
    ("role" in raw && hasBlock(raw, ["image_url", "input_audio"])),
  readEnvelope: (body) => ({
    model: optionalString(body.model),
    reserve: countAt(body.max_completion_tokens, "max_completion_tokens") ?? countAt(body.max_tokens, "max_tokens"),
    ...readPreamble(body.tools ?? body.functions, body.response_format),
    dropsStaleThinking: dropsStaleThinking(body),
  }),
  readMessage,
  rewrite(raw, { results: [form], removeThinking }) {
    if (removeThinking) {
      const { [signedField(raw)!]: _, ...rest } = raw;
      return lengthOf(raw.tool_calls) > 0 || raw.content ? rest : undefined;
    }
    if (form === "remove") return undefined;
    return form ? withContent(raw, replaceContent(raw.content, form)) : raw;
  },
  notice: (text) => ({ role: "user", content: text }),
};
