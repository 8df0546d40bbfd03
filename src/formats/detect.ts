import { type Fields, isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import { isText } from "./blocks.js";
import type { Format } from "./format.js";
import { type FormatName, formatNames } from "./index.js";
import { isMediaBlock } from "./media/block.js";

type Known = Format<FormatName>;

/** A type or a key under which some library keeps a call or its result. */
const TOOL_USE = /(?:tool|function)[-_]?(?:use|call|request|invocation|result|return|output|response)/i;
/** From a message to its content, a block of that, and the block's own fields. */
const MAX_DEPTH = 3;

function cannotTell(path: string, why: string): PinfoldError {
  return new PinfoldError("unknown_format", path, `${why}; set format to one of ${formatNames().join(", ")}`);
}

function toolUseIn(value: unknown, depth = 0): string | undefined {
  if (typeof value !== "object" || value === null || depth === MAX_DEPTH || ArrayBuffer.isView(value)) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    if (key === "type" && typeof inner === "string" && TOOL_USE.test(inner)) return inner;
    const isFilled = typeof inner === "object" && inner !== null && Object.keys(inner).length > 0;
    const found = isFilled && (TOOL_USE.test(key) ? key : toolUseIn(inner, depth + 1));
    if (found) return found;
  }
  return undefined;
}

/** No message tells its format, which is right only for plain talk. Anything else would pass with nothing compacted. */
function checkPlainTalk(messages: readonly unknown[], key: string): void {
  let unread: string | undefined;
  let hasTalk = false;
  for (const [index, message] of messages.entries()) {
    if (!isFields(message)) continue;
    if (index === 0 && !("role" in message && "content" in message)) {
      const fields = Object.keys(message).slice(0, 8);
      throw cannotTell(`${key}[0]`, `no known format has a message with the fields {${fields}}`);
    }
    const use = toolUseIn(message);
    if (use) throw cannotTell(`${key}[${index}]`, `no known format keeps a call or a result in ${use.slice(0, 40)}`);
    const blocks = Array.isArray(message.content) ? message.content.filter(isFields) : [];
    if (blocks.length === 0 || blocks.some((block) => isText(block) || isMediaBlock(block))) hasTalk = true;
    else unread ??= `${key}[${index}].content`;
  }
  if (unread && !hasTalk) throw cannotTell(unread, "no known format has such blocks");
}

/** The format of the first message whose shape tells. Plain talk reads the same in several, and the body decides. */
export function detectFormat(
  candidates: readonly Known[],
  body: Fields | undefined,
  messages: readonly unknown[],
  key: string,
): Known {
  if (candidates.length === 1) return candidates[0]!;
  for (const [index, message] of messages.entries()) {
    if (!isFields(message)) continue;
    const owners = candidates.filter((format) => format.ownsMessage(message));
    if (owners.length === 1) return owners[0]!;
    if (owners.length > 1) {
      throw cannotTell(`${key}[${index}]`, `could be ${owners.map(({ name }) => name).join(" or ")}`);
    }
  }
  const owner = body && candidates.find((format) => format.ownsBody?.(body));
  // The items of an `input` are of many types, and of more with each release.
  if (!owner || key !== "input") checkPlainTalk(messages, key);
  return owner ?? candidates[0]!;
}
