// Amazon Bedrock Converse. Its blocks have no `type`: each is an object with one key.
import { type Fields, isFields } from "../check.js";
import { hasText, MEDIA, mediaKey, priceAttachment, readResult, replaceOutput } from "./bedrock-output.js";
import { addThinking, type BlockEditor, dropsStaleThinking, editBlocks, someBlock, withWords } from "./blocks.js";
import { countAt, eachAt, fieldsAt, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext } from "./format.js";
import { leavesAt } from "./leaves.js";
import { addMedia, emptyMessage, type Message } from "./message.js";
import { mayBeClaude } from "./models.js";
import { keepForRecall, readOther } from "./opaque.js";
import { readPreamble } from "./tools.js";

const ROLES = { user: "user", assistant: "assistant", system: "system" } as const;
const OWN_KEYS = ["text", "toolUse", "toolResult", "reasoningContent", "cachePoint", "guardContent", ...MEDIA];

/** Strands has the same blocks as Converse, but for this one. */
function reasoningIn({ reasoningContent: own, reasoning }: Fields): Fields | undefined {
  if (!isFields(own)) return isFields(reasoning) ? reasoning : undefined;
  return isFields(own.reasoningText) ? own.reasoningText : own;
}

const signatureOf = (block: Fields): unknown => reasoningIn(block)?.redactedContent || reasoningIn(block)?.signature;
const isSigned = (block: Fields): boolean => Boolean(signatureOf(block));

function readMessage({ role, content }: Fields, context: ReadContext): Message {
  const message = emptyMessage(roleAt(ROLES, role));
  eachAt(role === "system" ? (content ?? []) : content, "content", (block) => {
    if (hasText(block)) message.words.push(stringAt(block.text, "text"));
    else if (block.toolResult && role === "user") readResult(block.toolResult, message, context);
    else if (block.toolUse && (block.toolUse as Fields).type !== "server_tool_use") {
      const { toolUseId, name, input } = fieldsAt(block.toolUse, "toolUse");
      const id = stringAt(toolUseId, "toolUse.toolUseId");
      message.calls.push({ id, name: stringAt(name, "toolUse.name"), input, leaves: leavesAt(input, "toolUse.input") });
    } else if (reasoningIn(block)) {
      const text = optionalString(reasoningIn(block)!.text) ?? "";
      if (isSigned(block) && mayBeClaude(context.model)) addThinking(text, signatureOf(block), message);
      else message.other.push(text);
    } else if (mediaKey(block)) {
      keepForRecall(block, message);
      message.media = addMedia(message.media, priceAttachment(block, context));
    } else if (!block.cachePoint) readOther(block, message, context);
  });
  const onlyAnswers = message.words.length + message.other.length === 0 && !message.media;
  if (message.results.length > 0 && onlyAnswers) message.role = "tool";
  return message;
}

const editor: BlockEditor = {
  isResult: (block) => Boolean(block.toolResult),
  isThinking: isSigned,
  replace(block, form) {
    const result = block.toolResult as Fields;
    return { ...block, toolResult: { ...result, content: replaceOutput(result.content as Fields[], form) } };
  },
};

/** Roles must alternate, so a notice, or user text that outlived its step, joins the user message before it. */
function mend(view: readonly unknown[]): unknown[] {
  const mended: { role: string; content: unknown[] }[] = [];
  for (const message of view as typeof mended) {
    const last = mended.at(-1);
    if (last?.role !== "user" || message.role !== "user") mended.push(message);
    else mended[mended.length - 1] = { ...last, content: [...last.content, ...message.content] };
  }
  return mended;
}

export const bedrock: Format<"bedrock"> = {
  name: "bedrock",
  listKey: "messages",
  provider: "claude",
  carriesClaude: true,
  ownsMessage: (raw) =>
    "role" in raw && someBlock(raw.content, (block) => !("type" in block) && OWN_KEYS.some((key) => key in block)),
  ownsBody: (body) => "modelId" in body || "inferenceConfig" in body || "toolConfig" in body,
  readEnvelope({ modelId, system, toolConfig, inferenceConfig, additionalModelRequestFields }) {
    const tools = isFields(toolConfig) && Array.isArray(toolConfig.tools) ? toolConfig.tools : [];
    return {
      model: optionalString(modelId),
      reserve: isFields(inferenceConfig) ? countAt(inferenceConfig.maxTokens, "inferenceConfig.maxTokens") : undefined,
      ...readPreamble(
        tools.filter((tool) => !tool?.cachePoint),
        system,
      ),
      dropsStaleThinking: dropsStaleThinking(additionalModelRequestFields),
    };
  },
  readMessage,
  rewrite(raw, edit) {
    const content = editBlocks(raw.content, edit, editor);
    return content.some((block) => !block.cachePoint) ? { ...raw, content } : undefined;
  },
  reword: (raw, index, text) => ({ ...raw, content: withWords(raw.content, index, text, hasText) }),
  notice: (text) => ({ role: "user", content: [{ text }] }),
  mend,
};
