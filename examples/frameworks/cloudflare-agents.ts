// A Worker for `useAgentChat`, which is the AI SDK's `useChat` over a WebSocket. It needs the `nodejs_compat` flag, a
// SQLite Durable Object named ChatAgent, and ANTHROPIC_API_KEY. A route for plain `useChat` makes the same call.
import { anthropic } from "@ai-sdk/anthropic";
import { AIChatAgent } from "@cloudflare/ai-chat";
import { routeAgentRequest } from "agents";
import { convertToModelMessages, stepCountIs, streamText, tool } from "ai";
import { withPinfold } from "pinfold/ai-sdk";
import { z } from "zod";
import { description, onReport, runTests } from "../run-tests.js";

const model = anthropic("claude-opus-5-5");
const tools = { run_tests: tool({ description, inputSchema: z.object({}), execute: runTests }) };

export class ChatAgent extends AIChatAgent {
  override async onChatMessage() {
    return streamText({
      ...withPinfold({ model, tools }, { window: 200_000, onReport }),
      messages: await convertToModelMessages(this.messages),
      providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
      maxOutputTokens: 4000,
      stopWhen: stepCountIs(20),
    }).toUIMessageStreamResponse();
  }
}

export default {
  fetch: async (request: Request, env: Cloudflare.Env) =>
    (await routeAgentRequest(request, env)) ?? new Response("Not found", { status: 404 }),
};
