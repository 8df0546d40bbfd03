// OpenAI Responses. Each item is a message; the items of one response are assistant messages in a row, and so one step.
// The OpenAI Agents SDK keeps the same items under other names, and those are read too.
import { type Fields, isFields } from "../check.js";
import { hasBlock, readContent, refuseForeign } from "./blocks.js";
import { countAt, optionalString, roleAt, stringAt } from "./fault.js";
import type { Format, ReadContext, Rewritten } from "./format.js";
import { isInteractionsCall } from "./gemini-interactions.js";
import { leavesAt } from "./leaves.js";
import { priceMedia } from "./media/index.js";
import { emptyMessage, type Message } from "./message.js";
import { keepForRecall, readOther, readReasoning } from "./opaque.js";
import { noteCaller } from "./programs.js";
import { readShellOutput, replaceShellOutput } from "./shell-output.js";
import { loadedAtOnce, readPreamble } from "./tools.js";
import { readOutput, replaceContent } from "./typed-output.js";

const ROLES = { system: "system", developer: "system", user: "user", assistant: "assistant" } as const;
/** The calls that the client answers, each with an item of its type and `_output`. */
const CALLS = [
  "function_call",
  "custom_tool_call",
  "computer_call",
  "shell_call",
  "local_shell_call",
  "apply_patch_call",
];
const OUTPUTS = [...CALLS.map((type) => `${type}_output`), "function_call_result", "computer_call_result"];
/** Items that have no shorter form and are tied to no other step. Most are calls that the server answers at once. */
const OF_ONE_STEP = [
  "web_search_call",
  "file_search_call",
  "code_interpreter_call",
  "image_generation_call",
  "mcp_call",
  "hosted_tool_call",
  "current_time_reminder",
  "clock_call",
  "clock_call_output",
  "video_metadata_call",
  "video_metadata_call_output",
  "video_read_call",
  "video_read_call_output",
];
/** Items that belong to no response. They stay, as system text does. */
const STANDING = ["compaction", "compaction_trigger", "additional_tools", "configuration_update", "reasoning_deadline"];
const OWN_ITEMS = [
  ...CALLS,
  ...OUTPUTS,
  ...OF_ONE_STEP,
  ...STANDING,
  "reasoning",
  "item_reference",
  "mcp_list_tools",
  "mcp_approval_request",
  "mcp_approval_response",
  "tool_search_call",
  "tool_search_output",
  "program",
  "program_output",
];
const OWN_FIELDS = ["instructions", "max_output_tokens", "previous_response_id", "conversation"];

function readCall(raw: Fields, type: string): Message {
  const message = emptyMessage("assistant");
  const input = raw.arguments ?? raw.input ?? raw.action ?? raw.actions ?? raw.operation;
  const isNamed = type === "function_call" || type === "custom_tool_call";
  const name = isNamed ? stringAt(raw.name, "name") : type.slice(0, -"_call".length);
  message.calls.push({
    id: stringAt(raw.call_id ?? raw.callId, "call_id"),
    name,
    input,
    leaves: leavesAt(input, "arguments"),
  });
  return message;
}

function readResult(raw: Fields, type: string, context: ReadContext): Message {
  const message = emptyMessage("tool");
  const given = raw.call_id ?? raw.callId ?? (type === "local_shell_call_output" ? raw.id : undefined);
  const unasked = given == null && type === "function_call_output";
  const id = unasked ? undefined : stringAt(given, "call_id");
  if (type === "shell_call_output") message.results.push({ id, ...readShellOutput(raw.output) });
  else {
    // A computer call's output must be a screenshot, so it has no shorter form.
    const uncuttable = type.startsWith("computer_call");
    const output = readOutput(isFields(raw.output) ? [raw.output] : (raw.output ?? ""), message, context, "output");
    const name = unasked ? optionalString(raw.name) : undefined;
    const failed = raw.status === "failed";
    message.results.push({ id, name, ...output, inValue: isFields(raw.output), uncuttable, unasked, failed });
  }
  return message;
}

/** In the Agents SDK, approvals and lists of tools are hosted calls, with their own type in `providerData`. */
function isHostedApproval({ type, providerData: own }: Fields): boolean {
  return type === "hosted_tool_call" && isFields(own) && /^mcp_(?:approval|list)/.test(`${own.type}`);
}

function replaceOutput({ type, output }: Fields, form: Rewritten): unknown {
  if (type === "shell_call_output") return replaceShellOutput(output, form);
  if (!isFields(output)) return replaceContent(output, form, "input_text");
  if (form.attached) return replaceContent("", form, "input_text");
  return { ...(output.type === "text" && output), type: "text", text: form.text };
}

function readOtherItem(raw: Fields, type: string, context: ReadContext): Message {
  const execution = raw.execution ?? (type === "video_metadata_call_output" ? "client" : "server");
  const answers = type === "mcp_approval_response" || (type.endsWith("_output") && execution === "client");
  const message = emptyMessage(STANDING.includes(type) ? "system" : answers ? "tool" : "assistant");
  const { id, ...rest } = raw;
  if (type === "image_generation_call" && raw.result) {
    keepForRecall(rest, message);
    message.media = priceMedia(context, raw.result, "image");
  } else if (type === "reasoning") readReasoning(rest, message, context);
  else if (type === "additional_tools" && Array.isArray(raw.tools))
    leavesAt(loadedAtOnce(raw.tools), "tools", message.other);
  else readOther(rest, message, context);
  // Approvals, tool lists, programs, references and items yet to be invented may be tied to items of other steps.
  const isReasoning = type === "reasoning" || (type === "item_reference" && String(id).startsWith("rs_"));
  const standsAlone = isReasoning || message.role === "system" || OF_ONE_STEP.includes(type);
  message.undroppable ||= !standsAlone || raw.approval_request_id != null || isHostedApproval(raw);
  return message;
}

function readMessage(raw: Fields, context: ReadContext): Message {
  const type = stringAt(raw.type ?? ("id" in raw && !("role" in raw) ? "item_reference" : "message"), "type");
  if (type === "message") {
    const message = emptyMessage(roleAt(ROLES, raw.role));
    readContent(raw.content, message.words, (block) => {
      refuseForeign(block, "openai-responses");
      readOther(block, message, context);
    });
    return message;
  }
  if (!CALLS.includes(type) && !OUTPUTS.includes(type)) return readOtherItem(raw, type, context);
  const message = CALLS.includes(type) ? readCall(raw, type) : readResult(raw, type, context);
  noteCaller(raw.caller, raw.call_id ?? raw.callId, message);
  return message;
}

export const openaiResponses: Format<"openai-responses"> = {
  name: "openai-responses",
  listKey: "input",
  expand: (input) => (typeof input === "string" ? [{ role: "user", content: input }] : undefined),
  ownsMessage: (raw) =>
    hasBlock(raw, ["input_text", "output_text", "input_image", "input_file"]) ||
    (OWN_ITEMS.includes(raw.type as string) && !isInteractionsCall(raw)),
  ownsBody: (body) => "input" in body && OWN_FIELDS.some((key) => key in body),
  readEnvelope: (body) => ({
    model: optionalString(body.model),
    reserve: countAt(body.max_output_tokens, "max_output_tokens"),
    ...readPreamble(body.tools, [body.instructions ?? undefined, body.text]),
    serverHistory: ["previous_response_id", "conversation"].find((key) => body[key] != null),
    serverPreamble: isFields(body.prompt) ? "prompt" : undefined,
  }),
  readMessage,
  rewrite(raw, { results: [form] }) {
    if (form === "remove") return undefined;
    return form ? { ...raw, output: replaceOutput(raw, form) } : raw;
  },
  notice: (text) => ({ role: "user", content: text }),
};
