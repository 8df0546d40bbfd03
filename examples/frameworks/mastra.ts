// npm install --no-save @mastra/core; ANTHROPIC_API_KEY=... npx tsx examples/frameworks/mastra.ts
import { anthropic } from "@ai-sdk/anthropic";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { pinfoldProcessor } from "pinfold/mastra";
import { z } from "zod";
import { description, onReport, runTests, task } from "../run-tests.js";

const agent = new Agent({
  id: "tester",
  name: "Tester",
  instructions: "You are a coding agent.",
  model: anthropic("claude-opus-5-5"),
  tools: {
    run_tests: createTool({ id: "run_tests", description, inputSchema: z.object({}), execute: async () => runTests() }),
  },
  inputProcessors: [pinfoldProcessor({ window: 200_000, onReport })],
});

const { text } = await agent.generate(task, {
  modelSettings: { maxOutputTokens: 4000 },
  providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
});
console.log(text);
