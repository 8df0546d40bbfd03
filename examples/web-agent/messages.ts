// The messages of Chat Completions, as this page stores them.
export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

export type Reply = { role: "assistant"; content: string | null; tool_calls?: ToolCall[] };
export type Message =
  Reply | { role: "system" | "user"; content: string } | { role: "tool"; tool_call_id: string; content: string };
