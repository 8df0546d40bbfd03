// Lazy tools and cache markers through the official SDKs and the frameworks' own providers, against the strict mock.
import { createAnthropic } from "@ai-sdk/anthropic";
import Anthropic from "@anthropic-ai/sdk";
import { ChatAnthropic } from "@langchain/anthropic";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import * as ai from "ai";
import * as langchain from "langchain";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { withPinfold } from "../../src/adapters/ai-sdk.js";
import { pinfoldMiddleware } from "../../src/adapters/langchain.js";
import * as langgraph from "../../src/adapters/langgraph.js";
import { compact, RECALL_PENDING } from "../../src/index.js";
import { render } from "../support/render.js";
import { CRM, namesShown, RECALL } from "../support/tools.js";
import { LAZY, lazyAgent } from "./lazy-script.js";

const MODEL = "claude-opus-5-5";
const answerTo = (name: string) => (name === "pinfold_recall" ? RECALL_PENDING : "Refunded.");
const start = { task: "Go.", system: "Help.", tools: [...CRM, RECALL], maxTokens: 500, turns: [] };

test("Anthropic's SDK", async () => {
  const { url, verify } = await lazyAgent();
  const client = new Anthropic({ baseURL: url, apiKey: "test" });
  const request = render("anthropic", { ...start, model: MODEL });
  for (;;) {
    const { content } = await client.messages.create(compact(request, LAZY).body);
    const last: any = content.at(-1);
    if (last.type === "text") return verify(last.text, { keepsTools: true, marks: true });
    const result = { type: "tool_result", tool_use_id: last.id, content: answerTo(last.name) };
    request.messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }
});

test("OpenAI's SDK, in Responses", async () => {
  const { url, verify } = await lazyAgent();
  const client = new OpenAI({ baseURL: url, apiKey: "test" });
  const request = render("openai-responses", { ...start, model: "gpt-5.6" });
  for (;;) {
    const [item]: any[] = (await client.responses.create(compact(request, LAZY).body)).output;
    if (item.type === "message") return verify(item.content[0].text, { keepsTools: true, marks: false });
    request.input.push(item, { type: "function_call_output", call_id: item.call_id, output: answerTo(item.name) });
  }
});

test("OpenAI's SDK, in Chat Completions", async () => {
  const { url, verify } = await lazyAgent();
  const client = new OpenAI({ baseURL: url, apiKey: "test" });
  const request = render("openai-chat", start);
  for (;;) {
    const { message }: any = (await client.chat.completions.create(compact(request, LAZY).body)).choices[0];
    if (!message.tool_calls) return verify(message.content, { keepsTools: false, marks: false });
    const [{ id, function: called }] = message.tool_calls;
    request.messages.push(message, { role: "tool", tool_call_id: id, content: answerTo(called.name) });
  }
});

test.each(Object.entries({ generateText: ai.generateText, streamText: ai.streamText }))(
  "the AI SDK's %s",
  async (_, call) => {
    const { url, verify } = await lazyAgent();
    const model = createAnthropic({ baseURL: url, apiKey: "test" })(MODEL);
    const tools = Object.fromEntries(
      CRM.map(({ name, description, schema }) => [
        name,
        ai.tool({ description, inputSchema: ai.jsonSchema(schema as any), execute: () => "Refunded." }),
      ]),
    );
    const settings = { system: "Help.", prompt: "Go.", maxOutputTokens: 500, stopWhen: ai.stepCountIs(9) };
    const result = await (call as any)({ ...withPinfold({ model, tools }, LAZY), ...settings });
    verify(await result.text, { keepsTools: true, marks: true });
  },
);

const chat = (anthropicApiUrl: string) =>
  new ChatAnthropic({ model: MODEL, anthropicApiUrl, apiKey: "test", maxTokens: 500 });
const langchainTools = () => CRM.map((spec) => langchain.tool(() => "Refunded.", spec as any));
const task = { messages: [{ role: "user", content: "Go." }] };

test("LangChain's agent", async () => {
  const { url, verify } = await lazyAgent();
  const agent = langchain.createAgent({
    model: chat(url),
    tools: langchainTools(),
    middleware: [pinfoldMiddleware(LAZY)],
  });
  verify((await agent.invoke(task)).messages.at(-1)!.text, { keepsTools: false, marks: true });
});

test("LangChain's agent, where other middleware forces a lazy tool", async () => {
  const { url, bodies } = await lazyAgent();
  const forcing = langchain.createMiddleware({
    name: "forcing",
    wrapModelCall: (request, handler) =>
      handler({ ...request, toolChoice: { type: "function", function: { name: "crm_find_depot" } } }),
  });
  await langchain
    .createAgent({ model: chat(url), tools: langchainTools(), middleware: [forcing, pinfoldMiddleware(LAZY)] })
    .invoke(task);
  expect(namesShown(bodies[0])).toContain("crm_find_depot");
});

test("a graph of LangGraph's", async () => {
  const { url, verify } = await lazyAgent();
  const { model, tools } = langgraph.withPinfold({ model: chat(url), tools: langchainTools() }, LAZY);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge("__start__", "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile();
  verify((await graph.invoke(task)).messages.at(-1)!.text, { keepsTools: false, marks: true });
});
