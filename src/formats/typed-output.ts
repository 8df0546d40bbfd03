// A result's content as most formats spell it: a string, or blocks that each have a `type`.
import { type Fields, isFields } from "../check.js";
import { isText } from "./blocks.js";
import { expected, optionalString, stringAt } from "./fault.js";
import type { ReadContext, Rewritten } from "./format.js";
import { isMediaBlock, priceBlock } from "./media/block.js";
import type { Message } from "./message.js";
import { joined, type Output, readBlocks, replaceBlocks, type Spelling } from "./output.js";
import { printed, reparsed } from "./printed.js";

/** The text of content that holds nothing else. */
export function onlyText(content: unknown): string | undefined {
  if (!Array.isArray(content)) return optionalString(content);
  const hasText = (block: unknown): boolean => isFields(block) && typeof block.text === "string";
  return content.length > 0 && content.every(hasText) ? joined(content.map(({ text }) => text)) : undefined;
}

function sourcedTextOf({ type, content, source, text, document }: Fields): string | undefined {
  if (type === "search_result") return onlyText(content);
  if (type === "text-plain") return optionalString(text);
  if (type !== "document") return undefined;
  // Cohere's, in its copy of Chat Completions.
  if (isFields(document)) return printed(document.data, "document.data");
  if (!isFields(source)) return undefined;
  return source.type === "text" ? optionalString(source.data) : onlyText(source.content);
}

function withText(block: Fields, text: string): Fields {
  const content = [{ type: "text", text }];
  if (block.type === "search_result") return { ...block, content };
  if (block.type !== "document") return { ...block, text };
  const { document } = block;
  if (isFields(document))
    return { ...block, document: { ...document, data: (isFields(document.data) && reparsed(text)) || text } };
  const source = block.source as Fields;
  return { ...block, source: source.type === "text" ? { ...source, data: text } : { ...source, content } };
}

const fieldsOfAll = (blocks: readonly Fields[]): Fields => Object.fromEntries(blocks.flatMap(Object.entries));

const spelt = (textType: string): Spelling => ({
  textOf: (block, path) => (isText(block) ? stringAt(block.text, path) : undefined),
  sourcedTextOf,
  labelsOf: ({ title, source, context }) => [title, source, context],
  withText,
  merge: (texts, text) => ({ type: textType, ...(texts.length === 1 ? texts[0] : fieldsOfAll(texts)), text }),
  isMedia: isMediaBlock,
  price: priceBlock,
});

const SPELLINGS = { text: spelt("text"), input_text: spelt("input_text") };

export function readOutput(content: unknown, message: Message, context: ReadContext, path = "content"): Output {
  if (typeof content === "string") return { text: content };
  if (!Array.isArray(content)) throw expected(path, "a string or an array of blocks", content);
  return readBlocks(SPELLINGS.text, content, message, context, path);
}

export function replaceContent(content: unknown, form: Rewritten, textType: keyof typeof SPELLINGS = "text"): unknown {
  if (!Array.isArray(content) && !form.attached) return form.text;
  return replaceBlocks(SPELLINGS[textType], Array.isArray(content) ? content : [], form);
}
