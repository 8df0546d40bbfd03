// Gemini generateContent: the REST body in either spelling, and the SDK's parameters with their `config`.
import { type Fields, fieldsOf, isFields } from "../check.js";
import { type BlockEditor, editBlocks, someBlock, withWords } from "./blocks.js";
import { countAt, eachAt, fieldsAt, lengthOf, optionalString, roleAt, stringAt } from "./fault.js";
import type { Envelope, Format, ReadContext } from "./format.js";
import { leavesAt } from "./leaves.js";
import { priceMedia } from "./media/index.js";
import { addMedia, emptyMessage, type Media, type Message } from "./message.js";
import { addSealed, keepForRecall, readOther } from "./opaque.js";
import { readPreamble } from "./tools.js";
import { readValue, replaceValue } from "./value.js";

/** `function` and `tool` are what older SDKs call a turn of responses. */
const ROLES = { user: "user", model: "assistant", function: "user", tool: "user", system: "system" } as const;

const OWN_KEY = /^(?:text$|(?:inline|file)_?data|function_?(?:call|response)|tool_?response)/i;

const responseKey = (part: Fields): string => (part.functionResponse ? "functionResponse" : "function_response");

function mediaOf(part: Fields, context: ReadContext): Media | undefined {
  const blob = part.inlineData ?? part.inline_data ?? part.fileData ?? part.file_data;
  if (!isFields(blob)) return undefined;
  const { level } = fieldsOf(part.mediaResolution ?? part.media_resolution);
  return priceMedia(context, blob.data, blob.mimeType ?? blob.mime_type, level);
}

function readResponse(given: unknown, path: string, message: Message, context: ReadContext): void {
  const { id, name, response, parts } = fieldsAt(given, path);
  const value = fieldsAt(response ?? {}, `${path}.response`);
  const read = readValue(value, message, context, `${path}.response`);
  let { media, attachments } = read;
  eachAt(parts ?? [], `${path}.parts`, (part) => {
    media = addMedia(media, mediaOf(part, context));
  });
  if (lengthOf(parts) > 0) attachments = [...(attachments ?? []), ...(parts as Fields[])];
  const failed = read.failed || Boolean(value.error);
  message.results.push({
    id: optionalString(id) ?? "",
    name: stringAt(name, `${path}.name`),
    ...read,
    media,
    attachments,
    failed,
  });
}

const isWords = (part: Fields): boolean => part.text != null && !part.thought;

function readMessage(raw: Fields, context: ReadContext): Message {
  const message = emptyMessage(roleAt(ROLES, raw.role || "user"));
  // A reply that was cut off, or was only thought, comes without parts.
  eachAt(raw.parts ?? (message.role === "assistant" ? [] : undefined), "parts", (part) => {
    const call = part.functionCall ?? part.function_call;
    const media = mediaOf(part, context);
    const signature = part.thoughtSignature ?? part.thought_signature;
    if (call) {
      const { id, name, args: input } = fieldsAt(call, "functionCall");
      const leaves = leavesAt(input, "functionCall.args");
      message.calls.push({ id: optionalString(id) ?? "", name: stringAt(name, "functionCall.name"), input, leaves });
    } else if (editor.isResult(part)) readResponse(part[responseKey(part)], responseKey(part), message, context);
    else if (media) {
      keepForRecall(part, message);
      message.media = addMedia(message.media, media);
    } else if (part.text != null) (isWords(part) ? message.words : message.other).push(stringAt(part.text, "text"));
    else return readOther(part, message, context);
    addSealed(signature, message);
  });
  const onlyAnswers = message.results.length > 0 && message.words.length + message.other.length === 0;
  // Media beside the responses, with no word from the user, is how harnesses return a tool's picture to older models.
  if (message.role === "user" && onlyAnswers) message.role = "tool";
  return message;
}

const editor: BlockEditor = {
  isResult: (part) => Boolean(part[responseKey(part)]),
  replace(part, form) {
    const { parts, ...answer } = part[responseKey(part)] as Fields;
    const before = fieldsOf(answer.response);
    const { attached = [], ...own } = form;
    const value = replaceValue(before, own);
    const response = isFields(value) ? value : { [before.error ? "error" : "output"]: value };
    const shown = [...(form.keepsMedia && Array.isArray(parts) ? parts : []), ...attached];
    return { ...part, [responseKey(part)]: { ...answer, response, ...(shown.length > 0 && { parts: shown }) } };
  },
};

function readEnvelope(body: Fields): Envelope {
  const config = { ...body, ...fieldsOf(body.generationConfig ?? body.generation_config), ...fieldsOf(body.config) };
  // A callable tool is a live client, whose declarations only the SDK can ask for.
  const tools = (Array.isArray(config.tools) ? config.tools : []).map(fieldsOf).filter((tool) => !("callTool" in tool));
  const schema = config.responseJsonSchema ?? config.responseSchema ?? config.response_schema;
  return {
    model: optionalString(body.model),
    reserve: countAt(config.maxOutputTokens ?? config.max_output_tokens, "maxOutputTokens"),
    ...readPreamble(tools, [config.systemInstruction ?? config.system_instruction, schema]),
    toolCount: tools.reduce((sum, tool) => sum + lengthOf(tool.functionDeclarations ?? tool.function_declarations), 0),
    serverPreamble: ["cachedContent", "cached_content"].find((key) => config[key]),
  };
}

/** The SDK also takes one turn, or the parts of one, or strings for them. */
function expand(contents: unknown): Fields[] | undefined {
  const list: unknown[] = Array.isArray(contents) ? contents : [contents];
  const isPart = (item: unknown): boolean =>
    typeof item === "string" || (isFields(item) && !("parts" in item || "role" in item));
  if (list.length === 0 || !list.every(isPart)) return isFields(contents) ? [contents] : undefined;
  return [{ role: "user", parts: list.map((part) => (typeof part === "string" ? { text: part } : part)) }];
}

export const gemini: Format<"gemini"> = {
  name: "gemini",
  listKey: "contents",
  provider: "gemini",
  expand,
  ownsMessage: ({ role, parts }) =>
    Array.isArray(parts) &&
    !someBlock(parts, (part) => "type" in part) &&
    (role === "model" ||
      parts.length === 0 ||
      someBlock(parts, (part) => Object.keys(part).some((key) => OWN_KEY.test(key)))),
  readEnvelope,
  readMessage,
  rewrite(raw, edit) {
    const parts = editBlocks(raw.parts, edit, editor);
    return parts.length > 0 ? { ...raw, parts } : undefined;
  },
  reword: (raw, index, text) => ({ ...raw, parts: withWords(raw.parts, index, text, isWords) }),
  notice: (text) => ({ role: "user", parts: [{ text }] }),
};
