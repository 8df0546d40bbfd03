// ANTHROPIC_API_KEY=... npx tsx examples/ai-sdk.ts
import { anthropic } from "@ai-sdk/anthropic";
import { generateText, stepCountIs, tool } from "ai";
import { withPinfold } from "pinfold/ai-sdk";
import { z } from "zod";
import { description, onReport, runTests, task } from "./run-tests.js";

const model = anthropic("claude-opus-5-5");
const tools = { run_tests: tool({ description, inputSchema: z.object({}), execute: runTests }) };

const { text } = await generateText({
  ...withPinfold({ model, tools }, { window: 200_000, onReport }),
  prompt: task,
  providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
  maxOutputTokens: 4000,
  stopWhen: stepCountIs(20),
});
console.log(text);
