// Content as most formats spell it: a string, or an array of blocks of which some are `{ type: "text", text }`.
import { type Fields, isFields } from "../check.js";
import { eachAt, expected, Fault, stringAt } from "./fault.js";
import type { Edit, Rewritten } from "./format.js";
import { thinkingTokens } from "./media/index.js";
import type { Message } from "./message.js";

export const isText = ({ type }: Fields): boolean => type === "text" || type === "input_text" || type === "output_text";

/** Adds the text of `content` to `words`, and hands every other block to `other`. */
export function readContent(content: unknown, words: string[], other: (block: Fields) => void): void {
  if (typeof content === "string") words.push(content);
  else if (Array.isArray(content)) {
    eachAt(content, "content", (block) => {
      if (isText(block)) words.push(stringAt(block.text, "text"));
      else other(block);
    });
  } else throw expected("content", "a string or an array of blocks", content);
}

/** Content with other text in place of the `index`th that `isWords` finds. */
export function withWords(content: unknown, index: number, text: string, isWords = isText): unknown {
  if (!Array.isArray(content)) return text;
  let next = 0;
  return content.map((block: Fields) => (isWords(block) && next++ === index ? { ...block, text } : block));
}

/** A copy with other content. It is made for each changed result of each request, and V8 is slow to override in a literal. */
export function withContent(fields: Fields, content: unknown): Fields {
  const copy: Record<string, unknown> = { ...fields };
  copy.content = content;
  return copy;
}

export function reword(message: Fields, index: number, text: string): unknown {
  return { ...message, content: withWords(message.content, index, text) };
}

/** A block of Claude's signed thinking. One that shows no text still costs what was thought, which `sealed` holds. */
export function addThinking(text: unknown, sealed: unknown, message: Message): void {
  const shown = typeof text === "string" ? text : "";
  message.thinking.push(shown);
  if (!shown) message.hiddenThinking += thinkingTokens(sealed);
}

const PAIRED = ["tool_use", "tool_result", "tool-call", "tool-result"];

/** Passing another format's calls through as unknown blocks would let a fold part a call from its result. */
export function refuseForeign(block: Fields, format: string): void {
  if (PAIRED.includes(block.type as string)) throw new Fault("type", `${format} has no ${block.type} block`);
}

/** How a format that keeps results and thinking as blocks of a message knows and rewrites them. */
export interface BlockEditor {
  isResult(block: Fields): boolean;
  isThinking?(block: Fields): boolean;
  replace(block: Fields, form: Rewritten): Fields;
}

export function editBlocks(blocks: unknown, edit: Edit, editor: BlockEditor): Fields[] {
  let next = 0;
  const edited: Fields[] = [];
  for (const block of blocks as Fields[]) {
    if (edit.removeThinking && editor.isThinking?.(block)) continue;
    const form = editor.isResult(block) ? edit.results[next++] : undefined;
    if (form !== "remove") edited.push(form ? editor.replace(block, form) : block);
  }
  return edited;
}

export function someBlock(blocks: unknown, test: (block: Fields) => boolean): boolean {
  return Array.isArray(blocks) && blocks.some((block) => isFields(block) && test(block));
}

export function hasBlock(message: Fields, types: readonly unknown[]): boolean {
  return someBlock(message.content, ({ type }) => types.includes(type));
}

/** Whether a request, in Anthropic's own words, has stale thinking dropped rather than refused. */
export function dropsStaleThinking(settings: unknown): boolean {
  const thinking = isFields(settings) && isFields(settings.thinking) ? settings.thinking : {};
  const binding = thinking.block_binding ?? thinking.blockBinding;
  return isFields(binding) && (binding.prefix_mismatch_behavior ?? binding.prefixMismatchBehavior) === "drop_block";
}
