// npm install --no-save @strands-agents/sdk; ANTHROPIC_API_KEY=... npx tsx examples/frameworks/strands.ts
import { Agent, tool } from "@strands-agents/sdk";
import { AnthropicModel } from "@strands-agents/sdk/models/anthropic";
import { pinfoldManager } from "pinfold/strands";
import { z } from "zod";
import { description, onReport, runTests, task } from "../run-tests.js";

const agent = new Agent({
  model: new AnthropicModel({ modelId: "claude-opus-5-5", maxTokens: 4000, cacheConfig: { strategy: "auto" } }),
  tools: [tool({ name: "run_tests", description, inputSchema: z.object({}), callback: runTests })],
  conversationManager: pinfoldManager({ window: 200_000, onReport }),
  printer: false,
});

console.log(String(await agent.invoke(task)));
