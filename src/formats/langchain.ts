// LangChain's messages: class instances, which stay instances, and the two forms in which they are saved as JSON.
import { type Fields, isFields } from "../check.js";
import { isAnchor, isThinkingBlock } from "./anthropic.js";
import { addThinking, dropsStaleThinking, readContent, someBlock, withWords } from "./blocks.js";
import { countAt, eachAt, lengthOf, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext } from "./format.js";
import { leavesAt } from "./leaves.js";
import { emptyMessage, type Message } from "./message.js";
import { mayBeClaude } from "./models.js";
import { addSealed, readOther, readReasoning } from "./opaque.js";
import { noteCaller } from "./programs.js";
import { readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";

const TYPES = { human: "user", ai: "assistant", system: "system", tool: "tool", function: "tool" } as const;
const ROLES = { ...TYPES, user: "user", assistant: "assistant", developer: "system" } as const;
/** Blocks that repeat what `tool_calls` says. */
const CALL_BLOCKS = [
  "tool_use",
  "tool_call",
  "tool_call_chunk",
  "invalid_tool_call",
  "functionCall",
  "input_json_delta",
];

/** The field that holds a saved message's own: `kwargs` from `toJSON`, `data` from `toDict`. */
function savedIn(raw: Fields): "kwargs" | "data" | undefined {
  if ("content" in raw) return undefined;
  return isFields(raw.kwargs) ? "kwargs" : isFields(raw.data) ? "data" : undefined;
}

function fieldsOf(raw: Fields): Fields {
  const key = savedIn(raw);
  return key ? (raw[key] as Fields) : raw;
}

function typeOf(raw: Fields): unknown {
  let type = raw.type ?? (typeof raw._getType === "function" ? raw._getType() : raw.role);
  if (type === "constructor" && Array.isArray(raw.id))
    type = String(raw.id.at(-1))
      .replace(/Message.*/, "")
      .toLowerCase();
  return type === "generic" || type === "chat" ? fieldsOf(raw).role : type;
}

/** LangChain wraps a provider's block for which it has no type of its own. */
const unwrapped = (block: unknown): unknown =>
  isFields(block) && block.type === "non_standard" && isFields(block.value) ? block.value : block;

function isSigned(block: Fields): boolean {
  if (block.type === "reasoning_content") {
    return Boolean(block.redactedContent || (isFields(block.reasoningText) && block.reasoningText.signature));
  }
  if (block.type === "non_standard") return isFields(block.value) && isThinkingBlock(block.value);
  return isThinkingBlock(block) || (block.type === "reasoning" && Boolean(block.signature));
}

/** `tool_calls` leaves out who called, and what a search loaded. The provider's own blocks and items, kept beside it, tell. */
function readOriginals(
  { content, response_metadata: metadata, additional_kwargs: more }: Fields,
  message: Message,
): void {
  for (const list of [content, isFields(metadata) && metadata.output, isFields(more) && more.tool_outputs]) {
    for (const block of Array.isArray(list) ? list.map(unwrapped).filter(isFields) : []) {
      const { type, caller, call_id, id, name, args } = block;
      message.undroppable ||= type === "tool_search_output";
      noteCaller(caller, call_id ?? id, message);
      // Its standard blocks keep no caller at all.
      if (type === "server_tool_call" && name === "code_execution" && isFields(args))
        message.runningCode = optionalString(args.code);
      if (type === "server_tool_call_result") message.runningCode = undefined;
    }
  }
}

/** Whether, in standard blocks, a server's call and its result stand in different turns. */
function spansTurns(content: unknown): boolean {
  const count = (type: string): number =>
    Array.isArray(content) ? content.filter((block) => block?.type === type).length : 0;
  const [calls, results] = [count("server_tool_call"), count("server_tool_call_result")];
  return results > calls || (calls > results && someBlock(content, ({ name }) => name === "code_execution"));
}

function readMessage(raw: Fields, context: ReadContext): Message {
  const message = emptyMessage(roleAt(ROLES, typeOf(raw), "type"));
  const fields = fieldsOf(raw);
  const { content = "", response_metadata: metadata } = fields;
  message.undroppable = isAnchor(Array.isArray(content) ? content.map(unwrapped) : content);
  if (message.role === "tool") {
    const id = typeOf(raw) === "tool" ? stringAt(fields.tool_call_id, "tool_call_id") : undefined;
    const output = readOutput(content, message, context);
    message.results.push({ id, name: optionalString(fields.name), ...output, failed: fields.status === "error" });
    return message;
  }
  readOriginals(fields, message);
  message.undroppable ||= spansTurns(content);
  const maker = (isFields(metadata) && optionalString(metadata.model_provider)) || "anthropic";
  readContent(content ?? "", message.words, (block) => {
    if (isSigned(block)) {
      const own = {
        ...(unwrapped(block) as Fields),
        ...(isFields(block.reasoningText) && block.reasoningText),
      } as Fields;
      const text = own.thinking ?? own.reasoning ?? own.text;
      const isClaudes = /anthropic|bedrock/.test(maker) && mayBeClaude(context.model);
      if (isClaudes) addThinking(text, own.signature ?? own.data ?? own.redactedContent, message);
      else message.other.push(optionalString(text) ?? "");
    } else if (block.type === "reasoning") readReasoning(block, message, context);
    else if (!CALL_BLOCKS.includes(block.type as string) || lengthOf(fields.tool_calls) === 0)
      readOther(block, message, context);
  });
  const reasoning = isFields(fields.additional_kwargs) ? fields.additional_kwargs.reasoning : undefined;
  if (isFields(reasoning) && !message.media) addSealed(reasoning.encrypted_content, message);
  for (const key of ["tool_calls", "invalid_tool_calls"]) {
    eachAt(fields[key] ?? [], key, ({ id, name, args: input }) => {
      const mayBeOpen = key !== "tool_calls";
      const tool = mayBeOpen ? (optionalString(name) ?? "tool") : stringAt(name, "name");
      message.calls.push({
        id: optionalString(id) ?? "",
        name: tool,
        input,
        leaves: leavesAt(input, "args"),
        mayBeOpen,
      });
    });
  }
  return message;
}

/** A copy of the same class. Constructors are avoided: they fill in, and change, the fields that they are given. */
function withContent(raw: Fields, content: unknown): Fields {
  const key = savedIn(raw);
  if (key) return { ...raw, [key]: { ...fieldsOf(raw), content } };
  const copy = Object.assign(Object.create(Object.getPrototypeOf(raw)), raw, { content });
  if (isFields(raw.lc_kwargs)) {
    const { contentBlocks: _, ...kwargs } = raw.lc_kwargs;
    copy.lc_kwargs = { ...kwargs, content };
  }
  return copy;
}

/** The core imports nothing of LangChain, so a notice takes its class, or its saved form, from the user's message. */
function notice(content: string, messages: readonly Fields[]): unknown {
  const human = messages.find((raw) => typeOf(raw) === "human" && !("role" in fieldsOf(raw)));
  if (!human) return { role: "user", content };
  const key = savedIn(human);
  if (key) return { ...human, [key]: { content } };
  if (typeof human._getType !== "function") return { type: "human", content };
  return new (human.constructor as new (content: string) => unknown)(content);
}

export const langchain: Format<"langchain"> = {
  name: "langchain",
  listKey: "messages",
  carriesClaude: true,
  ownsMessage: (raw) =>
    typeof raw._getType === "function" ||
    someBlock(raw.tool_calls, (call) => "args" in call) ||
    (!("role" in raw) && "content" in fieldsOf(raw) && Object.hasOwn(TYPES, String(typeOf(raw)))),
  readEnvelope({ model, systemMessage, systemPrompt, tools, modelSettings }) {
    // A model that is given by name, or has options bound to it, is a wrapper.
    const { bound, _defaultConfig: named } = isFields(model) ? model : ({} as Fields);
    const chat = {
      ...(bound as Fields),
      ...(named as Fields),
      ...(isFields(model) ? model : { model }),
      ...(isFields(modelSettings) && modelSettings),
    } as Fields;
    const limit = chat.maxTokens ?? chat.maxOutputTokens;
    return {
      model: optionalString(chat.model ?? chat.modelName),
      // LangChain's -1 means as many as fit.
      reserve: limit === -1 ? undefined : countAt(limit, "model.maxTokens"),
      ...readPreamble(tools, isFields(systemMessage) ? systemMessage.content : systemPrompt),
      dropsStaleThinking: dropsStaleThinking(chat) || dropsStaleThinking(chat.additionalModelRequestFields),
      serverHistory: chat.previous_response_id == null ? undefined : "previous_response_id",
    };
  },
  readMessage,
  rewrite(raw, { results: [form], removeThinking }) {
    const { content, tool_calls: calls } = fieldsOf(raw);
    if (removeThinking) {
      const rest = (content as Fields[]).filter((block) => !isSigned(block));
      return rest.length + lengthOf(calls) > 0 ? withContent(raw, rest.length > 0 ? rest : "") : undefined;
    }
    if (form === "remove") return undefined;
    return form ? withContent(raw, replaceContent(content, form)) : raw;
  },
  reword: (raw, index, text) => withContent(raw, withWords(fieldsOf(raw).content, index, text)),
  notice,
};
