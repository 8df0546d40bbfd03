// Blocks that pass through unread, such as a server tool's call and result. All that pinfold needs of them is their price.
import type { Fields } from "../check.js";
import { MAX_NESTING } from "../limits.js";
import { tooDeep } from "./fault.js";
import type { ReadContext } from "./format.js";
import { holdsCacheMarker, leavesAt } from "./leaves.js";
import { isMediaBlock, priceBlock } from "./media/block.js";
import { priceMedia, priceSealed } from "./media/index.js";
import { isFile } from "./media/payload.js";
import { addMedia, type Message } from "./message.js";

const ARGUMENTS = ["input", "arguments", "args"];

/** Whether a field holds what only the provider can decrypt. */
export const isSealed = (key: string): boolean => /^(?:reasoning)?encrypted|^(?:thought_?)?signature$/i.test(key);

export function addSealed(sealed: unknown, message: Message): void {
  message.media = addMedia(message.media, priceSealed(sealed));
}

/** Marks a deferred tool as loaded here. Later calls of it depend on this message. */
export function addLoaded(tool: unknown, message: Message): void {
  message.undroppable = true;
  message.loads ??= [];
  message.loads.push(String(tool));
}

function price(value: unknown, message: Message, context: ReadContext, depth: number): void {
  if (isFile(value)) message.media = addMedia(message.media, priceMedia(context, value, "file"));
  else if (typeof value !== "object" || value === null) leavesAt(value, "", message.other);
  else if (depth === MAX_NESTING) throw tooDeep("");
  else if (Array.isArray(value)) for (const item of value) price(item, message, context, depth + 1);
  else {
    const fields = value as Fields;
    if (fields.type === "tool_reference") addLoaded(fields.tool_name ?? fields.toolName ?? fields.name, message);
    for (const [key, inner] of Object.entries(fields)) {
      if (inner === undefined || holdsCacheMarker(key)) continue;
      if (typeof inner === "string" && isSealed(key)) addSealed(inner, message);
      else {
        message.other.push(key);
        if (ARGUMENTS.includes(key)) leavesAt(inner, key, message.other);
        else price(inner, message, context, depth + 1);
      }
    }
  }
}

/** Lists a block for recall, which writes it out once its step is dropped. */
export function keepForRecall(block: Fields, message: Message): void {
  message.blocks ??= [];
  message.blocks.push(block);
}

/** Prices reasoning. Recall does not repeat it. */
export function readReasoning(block: Fields, message: Message, context: ReadContext): void {
  price(block, message, context, 0);
}

/** A block that is neither text, a call nor a result. A file or encrypted text within it is priced as such. */
export function readOther(block: Fields, message: Message, context: ReadContext): void {
  keepForRecall(block, message);
  if (isMediaBlock(block)) message.media = addMedia(message.media, priceBlock(block, context));
  else price(block, message, context, 0);
}
