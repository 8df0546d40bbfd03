// ANTHROPIC_API_KEY=... npx tsx examples/langgraph.ts
import { ChatAnthropic } from "@langchain/anthropic";
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { withPinfold } from "pinfold/langgraph";
import { z } from "zod";
import { description, onReport, runTests, task } from "./run-tests.js";

const { model, tools } = withPinfold(
  {
    model: new ChatAnthropic({ model: "claude-opus-5-5" }),
    tools: [tool(runTests, { name: "run_tests", description, schema: z.object({}) })],
  },
  { window: 200_000, onReport },
);

const graph = new StateGraph(MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({
    messages: [await model.invoke(messages, { cache_control: { type: "ephemeral" } })],
  }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "agent")
  .addConditionalEdges("agent", toolsCondition)
  .addEdge("tools", "agent")
  .compile();

const { messages } = await graph.invoke({ messages: [{ role: "user", content: task }] });
console.log(messages.at(-1)?.text);
