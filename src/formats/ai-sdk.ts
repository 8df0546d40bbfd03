// The AI SDK: `ModelMessage[]`, the arguments of `generateText`, and the call options that middleware sees.
import { type Fields, isFields } from "../check.js";
import { isSigned, readProviderOptions, settingsOf, signatureOf } from "./ai-sdk-options.js";
import {
  addThinking,
  type BlockEditor,
  dropsStaleThinking,
  editBlocks,
  hasBlock,
  readContent,
  refuseForeign,
  someBlock,
} from "./blocks.js";
import { countAt, Fault, fieldsAt, optionalString, roleAt, stringAt } from "./fault.js";
import type { Envelope, Format, ReadContext, Rewritten } from "./format.js";
import { leavesAt, unmarkedLeaves } from "./leaves.js";
import { emptyMessage, type Message, type Result } from "./message.js";
import { mayBeClaude } from "./models.js";
import { readOther } from "./opaque.js";
import { noteCaller } from "./programs.js";
import { readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";
import { readValue, replaceValue } from "./value.js";

const ROLES = { system: "system", user: "user", assistant: "assistant", tool: "tool" } as const;
const OWN_PARTS = ["tool-call", "tool-result", "tool-approval-request", "tool-approval-response"];

const isUiMessage = (raw: Fields): boolean => someBlock(raw.parts, (part) => "type" in part);

/** OpenAI's tool search answers with the definitions that it loads. The tool has whatever name the program gave it. */
function loadsTools(output: unknown): boolean {
  const value = isFields(output) && output.type === "json" ? output.value : undefined;
  const isDefinition = ({ type }: Fields): boolean => /^(?:function|custom|namespace|mcp)$/.test(`${type}`);
  return isFields(value) && someBlock(value.tools, isDefinition) && Object.keys(value).length === 1;
}

function readResult(part: Fields, message: Message, context: ReadContext): Result {
  const { type, value, reason } = fieldsAt(part.output, "output");
  const id = stringAt(part.toolCallId, "toolCallId");
  const name = optionalString(part.toolName);
  const failed = type === "error-text" || type === "error-json";
  if (type === "text" || type === "error-text") return { id, name, text: stringAt(value, "output.value"), failed };
  if (type === "content") {
    const output = readOutput(value, message, context, "output.value");
    readProviderOptions(value, message);
    return { id, name, ...output };
  }
  if (type === "json" || type === "error-json") {
    const read = readValue(value, message, context, "output.value");
    return { id, name, ...read, failed: failed || read.failed, ...(loadsTools(part.output) && { uncuttable: true }) };
  }
  // A denial is the user's word, and an output of a type yet to be invented has no known shorter form.
  message.undroppable ||= type === "execution-denied";
  return { id, name, text: unmarkedLeaves(reason ?? value, "output").join("\n"), uncuttable: true };
}

function awaitingApproval(parts: readonly unknown[]): Set<unknown> {
  const requests = parts.filter(isFields).filter(({ type }) => type === "tool-approval-request");
  return new Set(requests.map(({ toolCallId }) => toolCallId));
}

function readMessage(raw: Fields, context: ReadContext): Message {
  if (isUiMessage(raw))
    throw new Fault("parts", "this is a UIMessage; pass the messages through convertToModelMessages first");
  const message = emptyMessage(roleAt(ROLES, raw.role));
  message.fleeting =
    raw.role === "system" && settingsOf(raw.providerOptions).some(({ clearAt }) => clearAt === "next_user_message");
  let openAtProvider = 0;
  let awaiting: Set<unknown> | undefined;
  readContent(raw.content, message.words, (part) => {
    const { type, toolCallId, input } = part;
    message.undroppable ||= loadsTools(part.output);
    if (type === "tool-call") {
      awaiting ??= awaitingApproval(raw.content as unknown[]);
      const mayBeOpen = part.providerExecuted === true || awaiting.has(toolCallId);
      const name = stringAt(part.toolName, "toolName");
      message.calls.push({
        id: stringAt(toolCallId, "toolCallId"),
        name,
        input,
        leaves: leavesAt(input, "input"),
        mayBeOpen,
      });
      if (part.providerExecuted) openAtProvider++;
      else for (const { caller } of settingsOf(part.providerOptions)) noteCaller(caller, toolCallId, message);
    } else if (type === "tool-result" && message.role === "tool")
      message.results.push(readResult(part, message, context));
    else if (type === "reasoning") {
      if (isSigned(part) && mayBeClaude(context.model)) addThinking(part.text, signatureOf(part), message);
      else message.other.push(optionalString(part.text) ?? "");
    } else {
      if (type === "tool-result") openAtProvider--;
      else refuseForeign(part, "ai-sdk");
      readOther(part, message, context);
    }
  });
  readProviderOptions(raw.content, message);
  // What the provider runs may be answered in a later turn, and neither half may go without the other.
  message.undroppable ||= openAtProvider !== 0;
  return message;
}

function replaceOutput(output: Fields, form: Rewritten): Fields {
  const { type } = output;
  const references = form.references?.map((toolName) => ({
    type: "custom",
    providerOptions: { anthropic: { type: "tool-reference", toolName } },
  }));
  if (references) return { ...output, type: "content", value: references };
  if (type === "content") return { ...output, value: replaceContent(output.value, form) };
  if (form.attached) return { ...output, type: "content", value: replaceContent("", form) };
  if (type === "text" || type === "error-text") return { ...output, value: form.text };
  const value = replaceValue(output.value, form);
  return { ...output, type: typeof value === "string" ? String(type).replace("json", "text") : type, value };
}

const editor: BlockEditor = {
  isResult: ({ type }) => type === "tool-result",
  isThinking: isSigned,
  replace: (part, form) => ({ ...part, output: replaceOutput(part.output as Fields, form) }),
};

function readEnvelope({
  model,
  system,
  instructions,
  tools,
  responseFormat,
  maxOutputTokens,
  providerOptions,
}: Fields): Envelope {
  const settings = settingsOf(providerOptions);
  return {
    model: optionalString(isFields(model) ? model.modelId : model),
    reserve: countAt(maxOutputTokens, "maxOutputTokens"),
    ...readPreamble(tools, [instructions ?? system, responseFormat]),
    dropsStaleThinking: settings.some(
      (own) => dropsStaleThinking(own) || dropsStaleThinking(own.additionalModelRequestFields),
    ),
    serverHistory: ["previousResponseId", "conversation"].find((key) => settings.some((own) => own[key] != null)),
    serverPreamble: settings.some(({ cachedContent }) => cachedContent) ? "cachedContent" : undefined,
  };
}

export const aiSdk: Format<"ai-sdk"> = {
  name: "ai-sdk",
  listKey: "messages",
  otherListKey: "prompt",
  carriesClaude: true,
  expand: (prompt) => (typeof prompt === "string" ? [{ role: "user", content: prompt }] : undefined),
  ownsMessage: (raw) =>
    isUiMessage(raw) ||
    hasBlock(raw, OWN_PARTS) ||
    someBlock(
      raw.content,
      (part) => isFields(part.providerOptions) || "mediaType" in part || (part.type === "image" && "image" in part),
    ),
  ownsBody: (body) => "maxOutputTokens" in body || isFields(body.tools) || isFields(body.model),
  readEnvelope,
  readMessage,
  rewrite(raw, edit) {
    const content = editBlocks(raw.content, edit, editor);
    return content.length > 0 ? { ...raw, content } : undefined;
  },
  notice: (text) => ({ role: "user", content: [{ type: "text", text }] }),
};
