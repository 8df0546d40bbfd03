// Any format read back as one flat list of parts. It shares no code with the library, which it is there to check.
import type { FormatName } from "./render.js";

export interface Part {
  kind: "system" | "user" | "assistant" | "thinking" | "call" | "result" | "served" | "other";
  /** The index of its message. */
  message: number;
  text: string;
  /** A call's or a result's id, or a signature. */
  id?: string;
  failed?: boolean;
  images?: number;
  /** It is sent, but the model does not read it: a result for its program, or system text that has been cleared. */
  unread?: boolean;
  /** A result's text blocks. */
  blocks?: string[];
  /** The block or message that it was read from. */
  raw: any;
}

type Found = Omit<Part, "message" | "raw"> & { raw?: unknown };

export const messagesOf = (body: any): any[] =>
  Array.isArray(body) ? body : (body.messages ?? body.input ?? body.contents ?? body.prompt);

const list = (content: any): any[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
const textsIn = (content: any): string[] =>
  list(content).flatMap((block) => (block.json ? valueText(block.json) : (block.text ?? [])));
const textIn = (content: any) => textsIn(content).join("\n");
const blocksIn = (value: any) => (Array.isArray(value?.content) ? textsIn(value.content) : undefined);
const isReference = ({ type }: any) => type === "tool_reference" || type === "custom";
const output = (content: any) => ({
  text: textIn(content),
  blocks: blocksIn(content?.[0]?.json) ?? textsIn(content),
  images: list(content).filter((block) => block.text === undefined && !block.json && !isReference(block)).length,
});
const call = (id: string | undefined, name: string, input: unknown, raw: unknown): Found => ({
  kind: "call",
  id,
  text: `${name} ${typeof input === "string" ? input : JSON.stringify(input)}`,
  raw,
});
const spoken = (role: string, block: any): Found =>
  block.text === undefined
    ? { kind: "other", text: "", raw: block }
    : { kind: role.replace("developer", "system") as "user", text: block.text, raw: block };

/** A call or a result of a tool that the provider runs. */
const served = (id: string, text: string, raw: unknown): Found => ({ kind: "served", id, text, raw });

function valueText(value: any): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value.content)) return textIn(value.content);
  const [only, ...more] = Object.values(value);
  return typeof only === "string" && more.length === 0 ? only : JSON.stringify(value, null, 2);
}

function anthropicBlock(role: string, raw: any): Found {
  if (raw.type === "thinking") return { kind: "thinking", id: raw.signature, text: raw.thinking, raw };
  if (raw.type === "tool_use") return call(raw.id, raw.name, raw.input, raw);
  if (raw.type === "mcp_tool_use") return served(raw.id, raw.name, raw);
  if (raw.type === "mcp_tool_result") return served(raw.tool_use_id, textIn(raw.content), raw);
  if (raw.type !== "tool_result") return spoken(role, raw);
  return { kind: "result", id: raw.tool_use_id, failed: raw.is_error === true, ...output(raw.content), raw };
}

const READERS: Record<FormatName, (message: any, index: number, all: any[]) => Found[]> = {
  anthropic: ({ role, content }) => list(content).map((block) => anthropicBlock(role, block)),
  "openai-chat": ({ role, content, tool_calls = [], tool_call_id }) =>
    role === "tool"
      ? [{ kind: "result", id: tool_call_id, ...output(content) }]
      : [
          ...list(content).map((block) => spoken(role, block)),
          ...tool_calls.map((raw: any) => call(raw.id, raw.function.name, raw.function.arguments, raw)),
        ],
  "openai-responses"(item) {
    if (item.type === "mcp_call") return [served(item.id, item.output, item)];
    if (item.type?.endsWith("_call")) return [call(item.call_id, item.name, item.arguments ?? item.input, item)];
    if (item.type?.endsWith("_call_output")) return [{ kind: "result", id: item.call_id, ...output(item.output) }];
    return item.role ? list(item.content).map((block) => spoken(item.role, block)) : [{ kind: "other", text: item.id }];
  },
  gemini: ({ role, parts }) =>
    parts.map((raw: any): Found => {
      if (raw.functionCall) return call(raw.functionCall.id, raw.functionCall.name, raw.functionCall.args, raw);
      if (raw.executableCode ?? raw.codeExecutionResult)
        return served("code", raw.executableCode?.code ?? raw.codeExecutionResult.output, raw);
      if (!raw.functionResponse) return spoken(raw.thought ? "other" : role === "model" ? "assistant" : role, raw);
      const { id, response, parts: images = [] } = raw.functionResponse;
      const failed = response.error !== undefined || response.isError === true;
      return {
        kind: "result",
        id,
        text: valueText(response),
        blocks: blocksIn(response),
        failed,
        images: images.length,
        raw,
      };
    }),
  "gemini-interactions"(step) {
    const { type, id, call_id, name, result } = step;
    if (type === "function_call") return [call(id, name, step.arguments, step)];
    if (type === "thought") return [{ kind: "other", text: step.signature }];
    if (type.startsWith("mcp_")) return [served(id ?? call_id, result ?? name, step)];
    if (step.content)
      return step.content.map((block: any) => spoken(type === "user_input" ? "user" : "assistant", block));
    const shown =
      Array.isArray(result) && result[0]?.type
        ? output(result)
        : { text: valueText(result), blocks: blocksIn(result), images: 0 };
    return [{ kind: "result", id: call_id, failed: step.is_error === true, ...shown }];
  },
  bedrock: ({ role, content }) =>
    content.flatMap((raw: any): Found | [] => {
      const { toolUse, toolResult, reasoningContent } = raw;
      if (toolUse) return call(toolUse.toolUseId, toolUse.name, toolUse.input, raw);
      if (toolResult)
        return {
          kind: "result",
          id: toolResult.toolUseId,
          failed: toolResult.status === "error",
          ...output(toolResult.content),
          raw,
        };
      const thought = reasoningContent?.reasoningText;
      if (thought) return { kind: "thinking", id: thought.signature, text: thought.text, raw };
      return raw.cachePoint ? [] : spoken(role, raw);
    }),
  "ai-sdk": ({ role, content }) =>
    list(content).map((raw): Found => {
      if (raw.providerExecuted || (role === "assistant" && raw.output))
        return served(raw.toolCallId, raw.output?.value ?? raw.toolName, raw);
      if (raw.type === "tool-call") return call(raw.toolCallId, raw.toolName, raw.input, raw);
      if (raw.type === "reasoning")
        return { kind: "thinking", id: raw.providerOptions?.anthropic?.signature, text: raw.text, raw };
      if (raw.type !== "tool-result") return spoken(role, raw);
      const { type, value = "" } = raw.output;
      const shown = type === "content" ? output(value) : { text: valueText(value), blocks: blocksIn(value), images: 0 };
      return { kind: "result", id: raw.toolCallId, failed: type.startsWith("error"), ...shown, raw };
    }),
  langchain({ type, content, tool_calls = [], tool_call_id, status }) {
    if (type === "tool") return [{ kind: "result", id: tool_call_id, failed: status === "error", ...output(content) }];
    const role = { human: "user", ai: "assistant" }[type as string] ?? type;
    return [
      ...list(content || [])
        .filter(({ type }) => type !== "tool_use")
        .map((block) => anthropicBlock(role, block)),
      ...tool_calls.map((raw: any) => call(raw.id, raw.name, raw.args, raw)),
    ];
  },
  plain: ({ role, tool, text }) => [
    role === "tool" ? { kind: "result", text } : tool ? call(undefined, tool, text, text) : { kind: role, text },
  ],
  "text-protocol"({ role, content: text }, index, all) {
    if (role === "assistant") return [{ kind: "call", text }];
    return [{ kind: all[index - 1]?.role === "assistant" ? "result" : role, text }];
  },
};

function programCallsIn(message: any): string[] {
  return [message, ...list(message.content), ...(message.tool_calls ?? [])]
    .filter((call) =>
      /^(?:program|code_execution)/.test((call.caller ?? call.providerOptions?.anthropic?.caller)?.type),
    )
    .map((call) => call.call_id ?? call.toolCallId ?? call.id);
}

export function partsOf(format: FormatName, body: unknown): Part[] {
  const messages = messagesOf(body);
  const byProgram = new Set(messages.flatMap(programCallsIn));
  const lastHeard = messages.findLastIndex(({ role }) => role === "user" || role === "tool");
  return messages.flatMap((raw, message, all) => {
    const clears = (raw.clear_at ?? raw.providerOptions?.anthropic?.clearAt) === "next_user_message";
    return READERS[format](raw, message, all).map((part) => {
      const unread = part.kind === "result" ? byProgram.has(part.id!) : clears && message < lastHeard;
      return { raw, ...part, message, ...(unread && { unread }) };
    });
  });
}

/** The messages that the model reads all of. */
export function messagesRead(format: FormatName, body: unknown): any[] {
  const unread = new Set(partsOf(format, body).flatMap(({ unread, message }) => (unread ? message : [])));
  return messagesOf(body).filter((_, at) => !unread.has(at));
}

export const resultsOf = (format: FormatName, body: unknown) =>
  partsOf(format, body).filter(({ kind }) => kind === "result");

export const isNotice = ({ kind, text }: Part) => kind === "user" && /^\[pinfold: steps? \d/.test(text);

export const refsIn = (text: string): string[] => text.match(/\b[rs]\d+-[a-z\d]{6,}\b/g) ?? [];

/** JSON that is the same for two values that a provider reads alike: cache markers are left out. */
export function unmarked(value: unknown): string {
  return JSON.stringify(value, (key, inner) => {
    if (key === "cache_control" || (key === "providerOptions" && inner?.anthropic?.cacheControl)) return undefined;
    if (inner instanceof Uint8Array) return Buffer.from(inner).toString("base64");
    return Array.isArray(inner) ? inner.filter((item) => !item?.cachePoint) : inner;
  });
}
