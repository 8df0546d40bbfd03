// OPENAI_API_KEY=... npx tsx examples/openai.ts
import OpenAI from "openai";
import { compact, recall, recallTool } from "pinfold";
import { description, runTests, task } from "./run-tests.js";

const client = new OpenAI();
const options = { window: 200_000 };

// This request is the truth. It only grows, and what is sent is a view of it.
const request: OpenAI.ChatCompletionCreateParamsNonStreaming = {
  model: "gpt-5",
  max_completion_tokens: 4000,
  tools: [{ type: "function", function: { name: "run_tests", description } }, recallTool("openai-chat")],
  messages: [{ role: "user", content: task }],
};

for (;;) {
  const { body, report } = compact(request, options);
  console.log(`step ${report.steps}: ${report.tokensBefore} -> ${report.tokensAfter} tokens`);
  const { message } = (await client.chat.completions.create(body)).choices[0]!;
  request.messages.push(message);

  const calls = message.tool_calls?.filter((call) => call.type === "function") ?? [];
  if (calls.length === 0) {
    console.log(message.content);
    break;
  }
  for (const { id, function: call } of calls) {
    const content = call.name === "pinfold_recall" ? recall(request, call.arguments, options).text : runTests();
    request.messages.push({ role: "tool", tool_call_id: id, content });
  }
}
