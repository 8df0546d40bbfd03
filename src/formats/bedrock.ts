// Amazon Bedrock Converse. Its blocks have no `type`: each is an object with one key.
import { type Fields, isFields } from "../check.js";
import { addThinking, type BlockEditor, dropsStaleThinking, editBlocks, someBlock, withWords } from "./blocks.js";
import { countAt, eachAt, fieldsAt, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext, Rewritten, ToolSpec } from "./format.js";
import { leavesAt } from "./leaves.js";
import { priceBlock } from "./media/block.js";
import { addMedia, emptyMessage, type Media, type Message } from "./message.js";
import { mayBeClaude } from "./models.js";
import { keepForRecall, readOther } from "./opaque.js";
import { readBlocks, replaceBlocks, type Spelling } from "./output.js";
import { printed, reparsed } from "./printed.js";
import { readPreamble } from "./tools.js";
import { onlyText } from "./typed-output.js";
import { readValue, replaceValue } from "./value.js";

export interface BedrockTool {
  toolSpec: { name: string; description: string; inputSchema: { json: ToolSpec["schema"] } };
}

const ROLES = { user: "user", assistant: "assistant", system: "system" } as const;
const MEDIA = ["image", "document", "video", "audio"];
const OWN_KEYS = ["text", "toolUse", "toolResult", "reasoningContent", "cachePoint", "guardContent", ...MEDIA];

const mediaKey = (block: Fields): string | undefined => MEDIA.find((key) => isFields(block[key]));
const hasText = (block: Fields): boolean => block.text !== undefined;

function priceAttachment(block: Fields, context: ReadContext): Media {
  const type = mediaKey(block)!;
  return priceBlock({ type, source: (block[type] as Fields).source }, context);
}

/** Strands has the same blocks as Converse, but for this one. */
function reasoningIn({ reasoningContent: own, reasoning }: Fields): Fields | undefined {
  if (!isFields(own)) return isFields(reasoning) ? reasoning : undefined;
  return isFields(own.reasoningText) ? own.reasoningText : own;
}

const signatureOf = (block: Fields): unknown => reasoningIn(block)?.redactedContent || reasoningIn(block)?.signature;
const isSigned = (block: Fields): boolean => Boolean(signatureOf(block));

const spelling: Spelling = {
  textOf: (block, path) =>
    hasText(block) ? stringAt(block.text, path) : block.json === undefined ? undefined : printed(block.json, "json"),
  sourcedTextOf({ searchResult, document }) {
    if (isFields(searchResult)) return onlyText(searchResult.content);
    const source = isFields(document) ? document.source : undefined;
    return isFields(source) ? onlyText(source.text ?? source.content) : undefined;
  },
  labelsOf(block) {
    const { title, name, source, context } = (block.searchResult ?? block.document) as Fields;
    return [title ?? name, source, context];
  },
  withText(block, text) {
    const { searchResult, document } = block;
    const content = [{ text }];
    if (hasText(block)) return { ...block, text };
    if (block.json !== undefined) return reparsed(text) ? { json: reparsed(text) } : { text };
    if (isFields(searchResult)) return { searchResult: { ...searchResult, content } };
    const { source } = document as Fields;
    return { document: { ...(document as Fields), source: hasText(source as Fields) ? { text } : { content } } };
  },
  merge: (_, text) => ({ text }),
  isMedia: (block) => mediaKey(block) !== undefined,
  price: priceAttachment,
};

/** The block of a result whose only text is a value. That may wrap its text, as an MCP result does. */
function loneValue(blocks: unknown): Fields | undefined {
  const isOutput = (block: Fields): boolean => hasText(block) || block.json !== undefined;
  const outputs = Array.isArray(blocks) ? blocks.filter(isFields).filter(isOutput) : [];
  return outputs.length === 1 && !hasText(outputs[0]!) ? outputs[0] : undefined;
}

/** Beside a value, a source is left as it is. */
const besideValue: Spelling = { ...spelling, sourcedTextOf: () => undefined };

function readResult(given: unknown, message: Message, context: ReadContext): void {
  const { toolUseId, content, status } = fieldsAt(given, "toolResult");
  const id = stringAt(toolUseId, "toolResult.toolUseId");
  const lone = loneValue(content);
  const failed = status === "error";
  if (!lone) {
    message.results.push({ id, ...readBlocks(spelling, content, message, context, "toolResult.content"), failed });
    return;
  }
  const others = (content as Fields[]).filter((block) => block !== lone);
  const beside = readBlocks(besideValue, others, message, context, "toolResult.content");
  const value = readValue(lone.json, message, context, "toolResult.content.json");
  const attachments = value.attachments?.concat(beside.attachments ?? []) ?? beside.attachments;
  const media = addMedia(value.media, beside.media);
  message.results.push({ id, ...value, media, attachments, failed: failed || value.failed });
}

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

function replaceOutput(blocks: readonly Fields[], form: Rewritten): Fields[] {
  const lone = loneValue(blocks);
  if (!lone) return replaceBlocks(spelling, blocks, form);
  const json = replaceValue(lone.json, { text: form.text, parts: form.parts, keepsMedia: form.keepsMedia });
  const block = typeof json === "object" ? { json } : { text: form.text };
  const stays = (other: Fields): boolean => other === lone || form.keepsMedia || !mediaKey(other);
  return [...blocks.filter(stays).map((other) => (other === lone ? block : other)), ...(form.attached ?? [])];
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

export const bedrock: Format<"bedrock", BedrockTool> = {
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
  tool: ({ name, description, schema }) => ({ toolSpec: { name, description, inputSchema: { json: schema } } }),
};
