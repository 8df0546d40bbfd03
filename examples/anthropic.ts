// ANTHROPIC_API_KEY=... npx tsx examples/anthropic.ts
import Anthropic from "@anthropic-ai/sdk";
import { compact, type RecallQuery, recall, recallTool } from "pinfold";
import { description, runTests, task } from "./run-tests.js";

const client = new Anthropic();
const options = { window: 200_000 };

// This request is the truth. It only grows, and what is sent is a view of it.
const request: Anthropic.MessageCreateParamsNonStreaming = {
  model: "claude-opus-5-5",
  max_tokens: 4000,
  cache_control: { type: "ephemeral" },
  tools: [{ name: "run_tests", description, input_schema: { type: "object" } }, recallTool("anthropic")],
  messages: [{ role: "user", content: task }],
};

for (;;) {
  const { body, report } = compact(request, options);
  console.log(`step ${report.steps}: ${report.tokensBefore} -> ${report.tokensAfter} tokens`);
  const { content } = await client.messages.create(body);
  request.messages.push({ role: "assistant", content });

  const calls = content.filter((block) => block.type === "tool_use");
  if (calls.length === 0) {
    console.log(content.find((block) => block.type === "text")?.text);
    break;
  }
  request.messages.push({
    role: "user",
    content: calls.map(({ id, name, input }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: name === "pinfold_recall" ? recall(request, input as RecallQuery, options).text : runTests(),
    })),
  });
}
