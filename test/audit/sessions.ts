// Records as Claude Code and Codex CLI write them.
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const said = (text) => ({ type: "text", text });
export const toolUse = (id) => ({ type: "tool_use", id, name: "Bash", input: { command: `make ${id}` } });
export const toolResult = (id, content = "ok") => ({ type: "tool_result", tool_use_id: id, content });

export const claude = {
  user: (uuid, parentUuid, content) => ({ type: "user", uuid, parentUuid, message: { role: "user", content } }),
  assistant: (uuid, parentUuid, id, block) => ({
    type: "assistant",
    uuid,
    parentUuid,
    message: { id, role: "assistant", model: "claude-opus-4-5", content: [block] },
  }),
};

export const codex = {
  item: (payload) => ({ type: "response_item", payload }),
  user: (text) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] }),
  assistant: (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  call: (id) => ({ type: "function_call", call_id: id, name: "shell", arguments: '{"command":"make"}' }),
  output: (id, output = "ok") => ({ type: "function_call_output", call_id: id, output }),
};

/** A session of each in which one command prints `log`. */
export const claudeSession = (log) =>
  jsonl([
    claude.user("1", null, "Fix the build."),
    claude.assistant("2", "1", "m1", toolUse("a")),
    claude.user("3", "2", [toolResult("a", log)]),
    claude.assistant("4", "3", "m2", said("Done.")),
  ]);
export const codexSession = (log) =>
  jsonl(
    [codex.user("Fix the build."), codex.call("a"), codex.output("a", log), codex.assistant("Done.")].map(codex.item),
  );

export const at = (seconds, record) => ({
  ...record,
  timestamp: new Date(Date.UTC(2026, 5, 1, 0, 0, seconds)).toISOString(),
});

export function charged(record, [input, read, written, output], hour = 0) {
  const usage = {
    input_tokens: input,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    cache_creation: { ephemeral_1h_input_tokens: hour },
    output_tokens: output,
  };
  return { ...record, message: { ...record.message, usage } };
}

export function tokenCount([input, cached, output], inputSoFar) {
  const last = { input_tokens: input, cached_input_tokens: cached, output_tokens: output };
  const info = { last_token_usage: last, total_token_usage: { input_tokens: inputSoFar } };
  return { type: "event_msg", payload: { type: "token_count", info } };
}
