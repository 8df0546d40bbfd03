import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { RECALL_PENDING, recallTool } from "../../src/index.js";

const client = new Client({ name: "test", version: "1" });
beforeAll(() => client.connect(new StdioClientTransport({ command: process.execPath, args: ["dist/cli.js", "mcp"] })));
afterAll(() => client.close());

test("offers the library's recall tool, as one that only reads", async () => {
  const { name, description, input_schema: inputSchema } = recallTool("anthropic");
  expect((await client.listTools()).tools).toMatchObject([
    { name, description, inputSchema, annotations: { readOnlyHint: true } },
  ]);
});

test("leaves every answer to the proxy, even to a query that makes no sense", async () => {
  for (const query of [{ ref: "r1-abcdef", lines: [3, 9] }, { lines: "soon" }]) {
    expect(await client.callTool({ name: "pinfold_recall", arguments: query })).toEqual({
      content: [{ type: "text", text: RECALL_PENDING }],
    });
  }
});

test("refuses another tool", async () => {
  await expect(client.callTool({ name: "bash" })).rejects.toThrow("the only tool is pinfold_recall");
});
