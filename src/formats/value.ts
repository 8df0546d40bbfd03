// A result that is a value rather than text. Where the value only wraps text, as `{ output }` and MCP's results do,
// that text is the result, so that markers and recall count its lines; any other value is its pretty-printed JSON.
import { type Fields, isFields } from "../check.js";
import { someBlock } from "./blocks.js";
import type { ReadContext, Replacement } from "./format.js";
import { leavesAt } from "./leaves.js";
import { isMediaBlock } from "./media/block.js";
import type { Message, Result } from "./message.js";
import type { Output } from "./output.js";
import { printed, reparsed } from "./printed.js";
import { readOutput, replaceContent } from "./typed-output.js";

const MCP_FIELDS = ["content", "structuredContent", "isError", "_meta"];

function isMcp(value: unknown): value is Fields & { readonly content: Fields[] } {
  if (!isFields(value) || !Array.isArray(value.content)) return false;
  const isBlock = (block: unknown): boolean =>
    isFields(block) && (block.type === "text" ? typeof block.text === "string" : typeof block.type === "string");
  return Object.keys(value).every((key) => MCP_FIELDS.includes(key)) && value.content.every(isBlock);
}

/** Structured content and resources can be as long as the text, so a result that has them is cut as JSON. */
function isMcpText({ content, structuredContent }: Fields): boolean {
  return someBlock(content, isMediaBlock) || !(structuredContent || someBlock(content, ({ type }) => type !== "text"));
}

/** The one key of an object that holds nothing but a string or an MCP result. */
function wrapperKey(value: unknown): string | undefined {
  const keys = isFields(value) ? Object.keys(value) : [];
  const inner = keys.length === 1 ? (value as Fields)[keys[0]!] : undefined;
  return typeof inner === "string" || isMcp(inner) ? keys[0] : undefined;
}

export function readValue(
  value: unknown,
  message: Message,
  context: ReadContext,
  path: string,
): Output & Pick<Result, "inValue" | "printed"> & { failed: boolean } {
  if (isMcp(value)) {
    const failed = value.isError === true;
    if (!isMcpText(value)) return { text: printed(value, path), printed: true, failed };
    leavesAt(value.structuredContent, path, message.other);
    return { ...readOutput(value.content, message, context), failed, inValue: someBlock(value.content, isMediaBlock) };
  }
  const key = wrapperKey(value);
  if (key === undefined)
    return { text: printed(value, path), printed: typeof value === "object" || undefined, failed: false };
  return readValue((value as Fields)[key], message, context, path);
}

/** The value with its new text, in the same shape; or the text alone where it has no such shape, as a stub has not. */
export function replaceValue(value: unknown, form: Replacement): unknown {
  if (isMcp(value)) {
    if (isMcpText(value)) return { ...value, content: replaceContent(value.content, form) };
    const cut = reparsed(form.text);
    const { structuredContent: _, ...rest } = value;
    return isMcp(cut) ? cut : { ...rest, content: [{ type: "text", text: form.text }] };
  }
  const key = wrapperKey(value);
  if (key !== undefined) return { [key]: replaceValue((value as Fields)[key], form) };
  return (typeof value === "object" && reparsed(form.text)) || form.text;
}
