// Gemini Interactions. Each of its steps is a message here; those of one reply are assistant messages in a row.
import { type Fields, isFields } from "../check.js";
import { readContent } from "./blocks.js";
import { countAt, optionalString, stringAt } from "./fault.js";
import type { Format, ReadContext, Rewritten } from "./format.js";
import { leavesAt } from "./leaves.js";
import { isMediaBlock } from "./media/block.js";
import { emptyMessage, type Message } from "./message.js";
import { readOther, readReasoning } from "./opaque.js";
import { readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";
import { readValue, replaceValue } from "./value.js";

const OWN_STEPS = ["user_input", "model_output", "thought", "function_result"];
const OWN_FIELDS = ["system_instruction", "generation_config", "previous_interaction_id", "agent"];

const isContent = (item: unknown): boolean =>
  isFields(item) && /^(?:text|image|audio|video|document)$/.test(`${item.type}`);

/** A result may be any value, and so a list that is not one of blocks. */
const isBlocks = (result: unknown): boolean =>
  Array.isArray(result) &&
  result.every((item) => isContent(item) && (isMediaBlock(item) || typeof item.text === "string"));

/** Responses has a `function_call` too, with a `call_id` and its arguments as text. */
export const isInteractionsCall = (raw: Fields): boolean =>
  raw.type === "function_call" && isFields(raw.arguments) && !("call_id" in raw);

function readResult({ call_id, name, result, is_error }: Fields, context: ReadContext): Message {
  const message = emptyMessage("tool");
  const output = isBlocks(result)
    ? { ...readOutput(result, message, context, "result"), failed: false }
    : readValue(result, message, context, "result");
  const failed = is_error === true || output.failed;
  message.results.push({ id: stringAt(call_id, "call_id"), name: optionalString(name), ...output, failed });
  return message;
}

function readMessage(raw: Fields, context: ReadContext): Message {
  const type = stringAt(raw.type, "type");
  if (type === "function_result") return readResult(raw, context);
  const message = emptyMessage(type === "user_input" ? "user" : "assistant");
  if (type === "user_input" || type === "model_output") {
    readContent(raw.content ?? [], message.words, (block) => readOther(block, message, context));
  } else if (type === "function_call") {
    const { id, name, arguments: input } = raw;
    const leaves = leavesAt(input, "arguments");
    message.calls.push({ id: stringAt(id, "id"), name: stringAt(name, "name"), input, leaves });
  } else if (type === "thought") readReasoning(raw, message, context);
  else {
    readOther(raw, message, context);
    // The server's own tools are called and answered within one reply. A step yet to be invented may be tied to others.
    // What a tool search found is the definition of tools that later steps call.
    message.undroppable ||= !/_(?:call|result)$/.test(type) || type === "tool_search_result";
  }
  return message;
}

function replaceResult(result: unknown, form: Rewritten): unknown {
  return isBlocks(result) || form.attached
    ? replaceContent(isBlocks(result) ? result : "", form)
    : replaceValue(result, form);
}

/** The input may also be a string, or the content of one turn. */
function expand(input: unknown): Fields[] | undefined {
  const content = typeof input === "string" ? [{ type: "text", text: input }] : [input].flat();
  return content.length > 0 && content.every(isContent) ? [{ type: "user_input", content }] : undefined;
}

export const geminiInteractions: Format<"gemini-interactions"> = {
  name: "gemini-interactions",
  listKey: "input",
  provider: "gemini",
  expand,
  ownsMessage: (raw) => OWN_STEPS.includes(raw.type as string) || isInteractionsCall(raw),
  ownsBody: (body) =>
    (body.input !== undefined && OWN_FIELDS.some((key) => key in body)) ||
    (typeof body.input === "string" ? /^(?:models\/)?gemini/.test(`${body.model}`) : expand(body.input) !== undefined),
  readEnvelope: ({ model, generation_config: config, ...body }) => ({
    model: optionalString(model),
    reserve: countAt(isFields(config) ? config.max_output_tokens : undefined, "generation_config.max_output_tokens"),
    ...readPreamble(body.tools, [body.system_instruction, body.response_format]),
    serverHistory: body.previous_interaction_id == null ? undefined : "previous_interaction_id",
  }),
  readMessage,
  rewrite(raw, { results: [form] }) {
    if (form === "remove") return undefined;
    return form ? { ...raw, result: replaceResult(raw.result, form) } : raw;
  },
  notice: (text) => ({ type: "user_input", content: [{ type: "text", text }] }),
};
