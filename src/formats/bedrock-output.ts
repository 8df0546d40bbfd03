// The blocks of a result in Bedrock Converse.
import { type Fields, isFields } from "../check.js";
import { fieldsAt, stringAt } from "./fault.js";
import type { ReadContext, Rewritten } from "./format.js";
import { priceBlock } from "./media/block.js";
import { addMedia, type Media, type Message } from "./message.js";
import { readBlocks, replaceBlocks, type Spelling } from "./output.js";
import { printed, reparsed } from "./printed.js";
import { onlyText } from "./typed-output.js";
import { readValue, replaceValue } from "./value.js";

export const MEDIA = ["image", "document", "video", "audio"];
export const mediaKey = (block: Fields): string | undefined => MEDIA.find((key) => isFields(block[key]));
export const hasText = (block: Fields): boolean => block.text !== undefined;

export function priceAttachment(block: Fields, context: ReadContext): Media {
  const type = mediaKey(block)!;
  return priceBlock({ type, source: (block[type] as Fields).source }, context);
}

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

export function readResult(given: unknown, message: Message, context: ReadContext): void {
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

export function replaceOutput(blocks: readonly Fields[], form: Rewritten): Fields[] {
  const lone = loneValue(blocks);
  if (!lone) return replaceBlocks(spelling, blocks, form);
  const json = replaceValue(lone.json, { text: form.text, parts: form.parts, keepsMedia: form.keepsMedia });
  const block = typeof json === "object" ? { json } : { text: form.text };
  const stays = (other: Fields): boolean => other === lone || form.keepsMedia || !mediaKey(other);
  return [...blocks.filter(stays).map((other) => (other === lone ? block : other)), ...(form.attached ?? [])];
}
