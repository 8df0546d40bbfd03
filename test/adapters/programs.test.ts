// The frameworks' own Anthropic providers, against a server whose model calls a tool from its program.
import { anthropic, createAnthropic } from "@ai-sdk/anthropic";
import { ChatAnthropic } from "@langchain/anthropic";
import * as ai from "ai";
import * as langchain from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { withPinfold } from "../../src/adapters/ai-sdk.js";
import { pinfoldMiddleware } from "../../src/adapters/langchain.js";
import { mockApi } from "../support/mock-api.js";
import { passingLog } from "../support/texts.js";

const MODEL = "claude-opus-5-5";
const DATA = passingLog(2000);
const schema = z.object({ suite: z.string() });
const execute = () => DATA;

const aiSdk = (streams: boolean) => async (baseURL: string) => {
  const model = createAnthropic({ baseURL, apiKey: "test" })(MODEL);
  const tools = {
    run_tests: ai.tool({ inputSchema: schema, execute }),
    code_execution: anthropic.tools.codeExecution_20260120(),
  };
  const settings = { ...withPinfold({ model, tools }), prompt: "Go.", stopWhen: ai.stepCountIs(9) };
  await (streams ? ai.streamText(settings).text : ai.generateText(settings));
};

const agent = (outputVersion: "v0" | "v1", streaming: boolean) => async (anthropicApiUrl: string) => {
  const settings = { model: MODEL, anthropicApiUrl, apiKey: "test", maxTokens: 500, outputVersion, streaming };
  const tools = [langchain.tool(execute, { name: "run_tests", schema })];
  const made = langchain.createAgent({ model: new ChatAnthropic(settings), tools, middleware: [pinfoldMiddleware()] });
  await made.invoke({ messages: [{ role: "user", content: "Go." }] });
};

describe.each([
  ["the AI SDK", aiSdk(false)],
  ["the AI SDK, streaming", aiSdk(true)],
  ["LangChain", agent("v0", false)],
  ["LangChain, streaming", agent("v0", true)],
  ["LangChain with standard blocks", agent("v1", false)],
  ["LangChain with standard blocks, streaming", agent("v1", true)],
])("%s", (_, loop) => {
  async function resultFor(caller: { type: string; tool_id?: string }) {
    let result: string | undefined;
    const url = await mockApi((parts) => {
      result = parts.find(({ kind }) => kind === "result")?.text;
      return result ? undefined : { name: "run_tests", input: { suite: "all" }, caller };
    });
    await loop(url);
    return result;
  }

  test("gives a program its result whole, and the model a cut one", async () => {
    expect((await resultFor({ type: "code_execution_20260120", tool_id: "srvtoolu_1" })) === DATA).toBe(true);
    expect(await resultFor({ type: "direct" })).toContain("[pinfold: ");
  });
});
