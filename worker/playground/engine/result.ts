// One result of a tool, in the smallest request that can hold it.

/** A call tells pinfold something of its result: a file that was read is cut less readily than a command's output. */
export type Caller = "tool" | "command" | "file";

export interface Asked {
  readonly question: string;
  readonly caller: Caller;
}

export function requestFor(content: string, path: string, { question, caller }: Asked) {
  const [name, input] = { tool: ["tool", {}], command: ["bash", {}], file: ["read_file", { path }] }[caller];
  const call = { id: "call_1", type: "function", function: { name, arguments: JSON.stringify(input) } };
  return [
    { role: "user", content: question },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: call.id, content },
  ];
}
