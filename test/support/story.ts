// A conversation in no provider's format. `render` writes it in each.

export interface Call {
  id?: string;
  name: string;
  input: Record<string, unknown>;
  /** Text or a value. A call without it never got a result. */
  result?: string | object;
  failed?: boolean;
  /** A PNG in base64, in the result. */
  image?: string;
  /** The result comes as these blocks, in the formats that have blocks. Joined by `\n`, they are `result`. */
  parts?: string[];
  /** The call is this script of Codex's, in Responses. */
  script?: string;
  /** The model's program made the call, in the formats that have such calls. */
  byProgram?: boolean;
  /** The result's text comes as two blocks, or as an MCP result, where the format has a way. */
  shape?: "blocks" | "mcp";
}

export interface Turn {
  thinking?: string;
  text?: string;
  calls?: Call[];
  /** What a tool that the provider runs gave, before the text, in the formats that have such tools. */
  served?: string;
  /** System text after it, in the formats that take it there. */
  system?: string;
  /** That text is shown only until the user's next message, in the formats that can say so. */
  fleeting?: boolean;
  /** What the user says after it. */
  user?: string;
  userImage?: string;
}

export interface Story {
  model?: string;
  system?: string;
  task: string;
  /** System text right after the task, as Claude Code sends it. */
  reminder?: string;
  tools?: { name: string; description: string; schema: object }[];
  maxTokens?: number;
  /** Three fixed cache markers, and one on the newest message. */
  cacheMarkers?: boolean;
  turns: Turn[];
}

export const run = (command: string, result?: string, more: Partial<Call> = {}): Call => ({
  name: "bash",
  input: { command },
  result,
  ...more,
});

export const read = (path: string, result: string): Call => ({ name: "read_file", input: { path }, result });

export const edit = (path: string, old_string: string, new_string: string, result = "Edited."): Call => ({
  name: "edit_file",
  input: { path, old_string, new_string },
  result,
});

export const step = (...calls: Call[]): Turn => ({ calls });

export const story = (turns: Turn[], more: Partial<Story> = {}): Story => ({
  system: "You are a coding agent.",
  task: "Fix the checkout test.",
  turns,
  ...more,
});
