// ANTHROPIC_API_KEY=... npx tsx examples/langchain.ts
import { anthropicPromptCachingMiddleware, createAgent, tool } from "langchain";
import { pinfoldMiddleware } from "pinfold/langchain";
import { z } from "zod";
import { description, onReport, runTests, task } from "./run-tests.js";

const agent = createAgent({
  model: "anthropic:claude-opus-5-5",
  tools: [tool(runTests, { name: "run_tests", description, schema: z.object({}) })],
  middleware: [anthropicPromptCachingMiddleware(), pinfoldMiddleware({ window: 200_000, onReport })],
});

const { messages } = await agent.invoke({ messages: [{ role: "user", content: task }] });
console.log(messages.at(-1)?.text);
