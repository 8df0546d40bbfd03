// Each turn here has a new adapter and a history that was saved as JSON, as after a restart.
import { createAnthropic } from "@ai-sdk/anthropic";
import { ChatAnthropic } from "@langchain/anthropic";
import { load } from "@langchain/core/load";
import { tool as chainTool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { convertToModelMessages, generateText, readUIMessageStream, stepCountIs, streamText, tool } from "ai";
import { createAgent } from "langchain";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { withPinfold } from "../../src/adapters/ai-sdk.js";
import { pinfoldMiddleware } from "../../src/adapters/langchain.js";
import { withPinfold as inGraph } from "../../src/adapters/langgraph.js";
import { timesOf } from "../../src/adapters/times.js";
import type { Report } from "../../src/index.js";
import { mockApi } from "../support/mock-api.js";
import { passingLog } from "../support/texts.js";

const MODEL = "claude-opus-5-5";
const schema = z.object({ n: z.number() });
const work = ({ n }: { n: number }) => passingLog(50, `suite${n}`);
const user = { role: "user" as const, content: "Go on." };

function sdkSettings(url: string, options: object) {
  const model = createAnthropic({ baseURL: url, apiKey: "test" })(MODEL);
  return {
    ...withPinfold({ model, tools: { work: tool({ inputSchema: schema, execute: work }) } }, options),
    stopWhen: stepCountIs(20),
  };
}
const chainSettings = (url: string) => ({
  model: new ChatAnthropic({ model: MODEL, anthropicApiUrl: url, apiKey: "test", maxRetries: 0 }),
  tools: [chainTool(work, { name: "work", schema })],
});

/** Each takes the saved history, adds the user's turn and the agent's, and gives the history to save. */
const TURNS: Record<string, (url: string, saved: string, options: object) => Promise<unknown[]>> = {
  async generateText(url, saved, options) {
    const messages = [...JSON.parse(saved), user];
    return [...messages, ...(await generateText({ ...sdkSettings(url, options), messages })).response.messages];
  },
  async "useChat's messages"(url, saved, options) {
    const shown = [...JSON.parse(saved), { role: "user", parts: [{ type: "text", text: user.content }] }];
    const result = streamText({ ...sdkSettings(url, options), messages: await convertToModelMessages(shown) });
    let reply: unknown;
    for await (reply of readUIMessageStream({ stream: result.toUIMessageStream(), terminateOnError: true }));
    return [...shown, reply];
  },
  async createAgent(url, saved, options) {
    const agent = createAgent({ ...chainSettings(url), middleware: [pinfoldMiddleware(options)] });
    return (await agent.invoke({ messages: [...(await load<any[]>(saved)), user] })).messages;
  },
  async StateGraph(url, saved, options) {
    const { model, tools } = inGraph(chainSettings(url), options);
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
      .addNode("tools", new ToolNode(tools))
      .addEdge(START, "agent")
      .addConditionalEdges("agent", toolsCondition)
      .addEdge("tools", "agent");
    return (await graph.compile().invoke({ messages: [...(await load<any[]>(saved)), user] })).messages;
  },
};

test.each(Object.entries(TURNS))("%s: a pause is a fold, and stays one", async (_, turn) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  async function foldsWith(pause: number) {
    let n = 0;
    // The mock refuses thinking that was signed over another view, as it would be if a fold were forgotten.
    const url = await mockApi(() => (++n === 9 || n > 10 ? "Done." : { name: "work", input: { n } }));
    const reports: Report[] = [];
    const options = {
      cache: { read: 0.001, lifetime: 300_000 },
      onReport: (report: Report) => void reports.push(report),
    };
    let saved = "[]";
    for (const wait of [0, pause, 1000]) {
      vi.advanceTimersByTime(wait);
      saved = JSON.stringify(await turn(url, saved, options));
    }
    return reports.at(-1)!.folds;
  }
  expect([await foldsWith(1000), await foldsWith(3_600_000)]).toEqual([[], [9]]);
});

test("a reply without a stamp counts as made at once, and those before the first stamp are left out", () => {
  const stamps = [undefined, { requestedAt: 5 }, {}, { requestedAt: 9 }];
  expect(timesOf(stamps, { requestedAt: 12 })).toEqual([5, 5, 9, 12]);
});
