// A stored message is sent again with every later request, so one that a server would refuse ends the chat for good.
// Whatever a model answers is therefore made valid before it is stored, and the model is told what was wrong.
import type { Message, Reply, ToolCall } from "./messages.js";

type Fields = Readonly<Record<string, unknown>>;

/** Begins what the page itself says to the model. */
export const NOTE = "[page] ";
/** How much of a broken call is quoted back. */
const QUOTED_LENGTH = 200;

export interface CheckedCall {
  readonly call: ToolCall;
  /** Why it cannot be run. */
  readonly fault?: string | undefined;
  /** What was changed so that it can. */
  readonly remark?: string | undefined;
}

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};

export function parseOrSkip(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Content may be a string, or a list of parts. */
function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return Array.isArray(content)
    ? content.map((part) => textOf(fieldsOf(part).text ?? fieldsOf(part).refusal)).join("")
    : "";
}

function checkCall(raw: Fields, id: string): CheckedCall {
  const { name, arguments: given } = fieldsOf(raw.function);
  const text = (typeof given === "string" ? given.trim() : JSON.stringify(given ?? {})) || "{}";
  const isName = typeof name === "string" && /^[\w-]{1,64}$/.test(name);
  const isObject = text.startsWith("{") && parseOrSkip(text) !== undefined;
  const made = { name: isName ? name : "unknown", arguments: isObject ? text : "{}" };
  const call: ToolCall = { ...raw, id, type: "function", function: made };
  if (!isName) return { call, fault: `there is no tool ${name || "without a name"}` };
  if (isObject) return { call };
  const quoted = text.slice(0, QUOTED_LENGTH).toWellFormed();
  return { call, fault: `nothing was run, as the arguments were cut off or are no JSON object. They began: ${quoted}` };
}

/** Fields that it does not know stay, since some servers want their reasoning or its signature back. */
export function checkReply(raw: unknown, history: readonly Message[]): { reply: Reply; calls: CheckedCall[] } {
  const { content, refusal, tool_calls: given, ...rest } = fieldsOf(raw);
  const rawCalls = Array.isArray(given) ? given.map(fieldsOf) : [];
  const taken = new Set(history.flatMap((message) => (message.role === "tool" ? message.tool_call_id : [])));
  const calls = rawCalls.map((one, at) => {
    const id = typeof one.id === "string" && one.id && !taken.has(one.id) ? one.id : `call_${history.length}_${at}`;
    taken.add(id);
    const isShared = one.id && rawCalls.slice(0, at).some((other) => other.id === one.id);
    return { ...checkCall(one, id), remark: isShared ? `Two calls had one id, so this one is now ${id}.` : undefined };
  });
  const text = textOf(content).trim() ? textOf(content) : textOf(refusal).trim();
  const reply: Reply = { ...rest, role: "assistant", content: text || null };
  return { reply: calls.length > 0 ? { ...reply, tool_calls: calls.map(({ call }) => call) } : reply, calls };
}
