// A message written out for a model to read, with all that it holds but its reasoning.
import { type Fields, isFields } from "../check.js";
import { holdsCacheMarker } from "./leaves.js";
import { isMediaBlock } from "./media/block.js";
import { attachedText, describeAttachment } from "./media/describe.js";
import { isFile } from "./media/payload.js";
import type { Call, Message, Result } from "./message.js";
import { isSealed } from "./opaque.js";

const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner));

function writeCall({ name, input, leaves }: Call): string[] {
  if (typeof input === "string") return leaves.length > 0 ? [`call ${name}: ${input}`] : [];
  return [`call ${name}: ${toJson(input)}`];
}

/** Each field on a line, and each text as it is, so that its own lines can be searched for and asked for. */
function writeValue(key: string, value: unknown, lines: string[]): string[] {
  if (value === undefined || value === null || holdsCacheMarker(key)) return lines;
  if (isFile(value)) lines.push(`${key}: ${describeAttachment({ data: value })}, which cannot be given as text`);
  else if (typeof value !== "object") {
    const text = isSealed(key) ? "encrypted, so only the provider can read it" : String(value);
    lines.push(`${key}:${text.includes("\n") ? "\n" : " "}${text}`);
  } else if (key === "input" || key === "arguments" || key === "args") lines.push(`${key}: ${toJson(value)}`);
  else if (Array.isArray(value)) for (const item of value) writeValue(key, item, lines);
  else for (const [inner, item] of Object.entries(value)) writeValue(inner, item, lines);
  return lines;
}

const MEDIA_KEYS = ["inlineData", "inline_data", "fileData", "file_data", "image", "document", "video", "audio"];

function isBinary(block: Fields): boolean {
  const holder = isMediaBlock(block) ? block : MEDIA_KEYS.map((key) => block[key]).find(isFields);
  if (!holder) return false;
  const source = isFields(holder.source) ? holder.source : holder;
  return source.type !== "text" && source.text === undefined && source.content === undefined;
}

function writeBlock(block: Fields): string[] {
  if (!isBinary(block)) return writeValue("", block, []);
  const text = attachedText(block);
  return [
    `attached: ${describeAttachment(block)}${text === undefined ? ", which cannot be given as text" : `\n${text}`}`,
  ];
}

function writeResult({ text, parts = [text], sources, attachments = [] }: Result): string[] {
  const texts = sources ? parts.map((part, at) => (sources[at] ? `source: ${sources[at]}\n${part}` : part)) : [text];
  return ["result:", ...texts, ...attachments.flatMap(writeBlock)];
}

export function writeMessage({ role, words, calls, results, blocks = [] }: Message): string[] {
  return [
    ...results.flatMap(writeResult),
    ...words.filter(Boolean).map((text) => `${role}: ${text}`),
    ...calls.flatMap(writeCall),
    ...blocks.flatMap(writeBlock),
  ];
}
