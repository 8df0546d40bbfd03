// The recall tool for a client behind the proxy. This server never sees the history: it answers RECALL_PENDING, and the
// proxy puts the real answer in its place when the client sends that result to the model.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { RECALL_PENDING } from "../index.js";
import { recallSpec } from "../recall/tool.js";
import type { Command } from "./command.js";
import { version } from "./version.js";

export const mcpCommand: Command = {
  name: "mcp",
  usage: "",
  summary: "serve the recall tool over stdio, for a client that is behind the proxy",
  arguments: [0, 0],
  flags: {},
  examples: ["claude mcp add pinfold -- pinfold mcp"],
  async run() {
    const { name, description, schema } = recallSpec();
    const tool = {
      name,
      description,
      inputSchema: schema,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      // Claude Code would otherwise keep it out of the prompt until the model searches for it.
      _meta: { "anthropic/alwaysLoad": true },
    };
    // McpServer takes only a zod schema, and the tool's is JSON Schema.
    const server = new Server({ name: "pinfold", version }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [tool] }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      if (params.name !== name) throw new McpError(ErrorCode.InvalidParams, `the only tool is ${name}`);
      return { content: [{ type: "text", text: RECALL_PENDING }] };
    });
    await server.connect(new StdioServerTransport());
  },
};
