// Anthropic Messages.
import { type Fields, isFields } from "../check.js";
import {
  addThinking,
  type BlockEditor,
  dropsStaleThinking,
  editBlocks,
  readContent,
  refuseForeign,
  someBlock,
  withContent,
} from "./blocks.js";
import { countAt, lengthOf, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext } from "./format.js";
import { leavesAt } from "./leaves.js";
import { emptyMessage, type Message } from "./message.js";
import { readOther } from "./opaque.js";
import { markersOf } from "./output.js";
import { isProgram, noteCaller } from "./programs.js";
import { readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";

const ROLES = { user: "user", assistant: "assistant", system: "system" } as const;
/** Blocks that change what later messages may refer to. */
const ANCHORS = ["compaction", "tool_addition", "tool_removal", "tool_reference", "mcp_tool_listing", "fallback"];
const OWN_BLOCK = /^(?:(?:\w+_)?tool_(?:use|result)|(?:redacted_)?thinking|compaction|tool_addition|tool_removal)$/;

export const isThinkingBlock = ({ type }: Fields): boolean => type === "thinking" || type === "redacted_thinking";

const isToolReference = ({ type }: Fields): boolean => type === "tool_reference";

/** Whether later turns depend on this content. A server tool that pauses, or calls the client's, ends in a later turn. */
export function isAnchor(content: unknown): boolean {
  let open = 0;
  for (const { type, caller, content: inner } of Array.isArray(content) ? content.filter(isFields) : []) {
    if (type === "text" || type === "thinking") continue;
    if (type === "tool_search_tool_result" || isProgram(caller)) return true;
    if (someBlock(inner, isToolReference)) return true;
    if (type === "tool_use" || type === "tool_result") continue;
    if (ANCHORS.includes(type as string)) return true;
    if (type === "server_tool_use" || type === "mcp_tool_use") open++;
    else if (typeof type === "string" && type.endsWith("_tool_result")) open--;
  }
  return open !== 0;
}

function readMessage({ role, content, clear_at }: Fields, context: ReadContext): Message {
  const message = emptyMessage(roleAt(ROLES, role));
  message.fleeting = role === "system" && clear_at === "next_user_message";
  // A system message may do nothing but set the effort.
  readContent(role === "system" ? (content ?? []) : content, message.words, (block) => {
    if (block.type === "tool_result") {
      const output = readOutput(block.content ?? "", message, context);
      const failed = block.is_error === true || block.status === "failed";
      const id = stringAt(block.tool_use_id, "tool_use_id");
      message.results.push({ id, ...output, failed, running: block.status === "running" });
    } else if (block.type === "tool_use") {
      const { id, name, input } = block;
      noteCaller(block.caller, id, message);
      message.calls.push({
        id: stringAt(id, "id"),
        name: stringAt(name, "name"),
        input,
        leaves: leavesAt(input, "input"),
      });
    } else if (isThinkingBlock(block)) addThinking(block.thinking, block.signature ?? block.data, message);
    else {
      refuseForeign(block, "anthropic");
      readOther(block, message, context);
    }
  });
  message.undroppable ||= isAnchor(content);
  if (role === "user" && message.results.length > 0 && message.results.length === lengthOf(content))
    message.role = "tool";
  return message;
}

/**
 * Claude Code's billing block changes with each request and is no part of the cached prefix. Were it counted, a token
 * more or less could move a fold of long ago, and so change what has been sent.
 */
function withoutBilling(system: unknown): unknown {
  const isBilling = (block: unknown): boolean =>
    isFields(block) && typeof block.text === "string" && /^x-anthropic-billing-header:[^\n]*$/.test(block.text);
  return Array.isArray(system) ? system.filter((block) => !isBilling(block)) : system;
}

/** Claude takes no other content beside references, so a cache marker within the result moves to the result itself. */
function withReferences(result: Fields, tools: readonly string[]): Fields {
  const content = tools.map((tool_name) => ({ type: "tool_reference", tool_name }));
  return { ...result, ...markersOf([result.content as Fields].flat()), content };
}

const editor: BlockEditor = {
  isResult: ({ type }) => type === "tool_result",
  isThinking: isThinkingBlock,
  replace: (block, form) =>
    form.references ? withReferences(block, form.references) : withContent(block, replaceContent(block.content, form)),
};

export const anthropic: Format<"anthropic"> = {
  name: "anthropic",
  listKey: "messages",
  provider: "claude",
  carriesClaude: true,
  ownsMessage: (raw) =>
    "role" in raw &&
    raw.tool_calls == null &&
    (someBlock(
      raw.content,
      (block) => typeof block.type === "string" && ("source" in block || OWN_BLOCK.test(block.type)),
    ) ||
      (raw.role === "system" && ("output_config" in raw || "clear_at" in raw))),
  ownsBody: (body) => body.system !== undefined || someBlock(body.tools, (tool) => "input_schema" in tool),
  readEnvelope: (body) => ({
    model: optionalString(body.model),
    reserve: countAt(body.max_tokens, "max_tokens"),
    ...readPreamble(body.tools, [withoutBilling(body.system), body.output_config]),
    dropsStaleThinking: dropsStaleThinking(body),
    serverHistory: isFields(body.thread) && body.thread.type === "continue" ? "thread" : undefined,
    resumes: Boolean((isFields(body.resumption) && body.resumption.token) || body.fallback_credit_token),
  }),
  readMessage,
  rewrite(raw, edit) {
    const content = editBlocks(raw.content, edit, editor);
    return content.length > 0 ? withContent(raw, content) : undefined;
  },
  notice: (text) => ({ role: "user", content: text }),
};
