// What clients call their tools' arguments.
import type { Rule } from "./rule.js";

export const KEYS = {
  path: {
    source: "Claude Code, opencode, pi",
    pattern: /^(?:file_?path|path|file(?:_?name)?|target_file|absolute_path|notebook_path|relative_path)$/i,
    example: "filePath",
  },
  patch: { source: "Codex, opencode", pattern: /^(?:input|patch|diff|patch_?text)$/i, example: "patchText" },
  oldText: { source: "Claude Code, pi", pattern: /^old_?(?:str|string|text|code|content)$/i, example: "oldText" },
  /** What an edit writes, which may be a patch without being one to apply. */
  newText: {
    source: "Claude Code, SWE-agent",
    pattern: /^(?:new_?(?:str|string|text|code|content)|contents?|file_text)$/i,
    example: "file_text",
  },
  line: {
    source: "Anthropic's text editor tool",
    pattern:
      /^(?:(?:start|end|first|last|from|to|insert|after|before|at)_?)?line(?:_?(?:numbers?|num|no|start|end|range))?$/i,
    example: "insert_line",
  },
  /** These say nothing of what is asked. */
  incidental: {
    source: "Claude Code, Codex",
    pattern: /^(?:description|explanation|thoughts?|timeout.*|yield_time_ms|max_output_tokens)$/,
    example: "yield_time_ms",
  },
} satisfies Record<string, Rule>;
