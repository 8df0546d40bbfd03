// How each format declares a tool. It stands apart so that `recallTool` does not bring the formats' readers with it.
import type { FormatName } from "./index.js";

export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly schema: {
    type: "object";
    properties: Record<string, Record<string, unknown>>;
    required: string[];
    additionalProperties: false;
  };
}

const plain = ({ name, description, schema }: ToolSpec) => ({ name, description, parameters: schema });
const chat = (spec: ToolSpec) => ({ type: "function" as const, function: plain(spec) });

export const TOOL_SHAPES = {
  "openai-chat": chat,
  "openai-responses": (spec) => ({ type: "function" as const, ...plain(spec), strict: false as const }),
  gemini: ({ name, description, schema }) => ({
    functionDeclarations: [{ name, description, parametersJsonSchema: schema }],
  }),
  "gemini-interactions": (spec) => ({ type: "function" as const, ...plain(spec) }),
  bedrock: ({ name, description, schema }) => ({ toolSpec: { name, description, inputSchema: { json: schema } } }),
  "ai-sdk": ({ name, description, schema }) => ({ type: "function" as const, name, description, inputSchema: schema }),
  anthropic: ({ name, description, schema }) => ({ name, description, input_schema: schema }),
  // What `bindTools` takes for every provider.
  langchain: chat,
  plain,
  "text-protocol": ({ name, description, schema }) =>
    `${name}: ${description}\nArguments, as JSON Schema: ${JSON.stringify(schema)}`,
} satisfies Record<FormatName, (spec: ToolSpec) => unknown>;

export type ToolOf<Name extends FormatName> = ReturnType<(typeof TOOL_SHAPES)[Name]>;
