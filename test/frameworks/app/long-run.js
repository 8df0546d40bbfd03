// node long-run.js NAME: an agent of that framework in a small window. Prints its answer, its folds and its own history.
import { z } from "zod";

const MODEL = "claude-opus-5-5";
const schema = z.object({ n: z.number() });
const named = { name: "work", description: "Runs some tests." };
const work = async ({ n }) => Array.from({ length: 800 }, (_, at) => `ok ${at} run${n} case ${at} passed`).join("\n");
let folds;
const options = { window: 6000, reserve: 500, score: ({ step }) => step, onReport: (report) => (folds = report.folds) };

async function inMastra(settings) {
  const { Agent } = await import("@mastra/core/agent");
  const { createTool } = await import("@mastra/core/tools");
  const { anthropic } = await import("@ai-sdk/anthropic");
  const tools = { work: createTool({ id: "work", ...named, inputSchema: schema, execute: work }) };
  const agent = new Agent({ id: "a", name: "A", instructions: "Work.", ...settings(anthropic(MODEL), tools) });
  const { text, messages } = await agent.generate("Go.", { maxSteps: 60, modelSettings: { maxOutputTokens: 500 } });
  return [text, messages];
}

const RUNS = {
  async "openai-agents"() {
    const { Agent, MemorySession, run, tool } = await import("@openai/agents");
    const { withPinfold } = await import("pinfold/openai-agents");
    const agent = new Agent(
      withPinfold({ name: "A", tools: [tool({ ...named, parameters: schema, execute: work })] }, options),
    );
    const session = new MemorySession();
    const { finalOutput } = await run(agent, "Go.", { session, maxTurns: 60 });
    return [finalOutput, await session.getItems()];
  },
  async mastra() {
    const { pinfoldProcessor } = await import("pinfold/mastra");
    return inMastra((model, tools) => ({
      model: () => model,
      tools: () => tools,
      inputProcessors: [pinfoldProcessor(options)],
    }));
  },
  async "mastra-by-functions"() {
    const { withPinfold } = await import("pinfold/ai-sdk");
    return inMastra((model, tools) => withPinfold({ model: () => model, tools: async () => tools }, options));
  },
  async strands() {
    const { Agent, tool } = await import("@strands-agents/sdk");
    const { AnthropicModel } = await import("@strands-agents/sdk/models/anthropic");
    const { pinfoldManager } = await import("pinfold/strands");
    const agent = new Agent({
      model: new AnthropicModel({ modelId: MODEL, maxTokens: 500, cacheConfig: { strategy: "auto" } }),
      tools: [tool({ ...named, inputSchema: schema, callback: work })],
      conversationManager: pinfoldManager(options),
      printer: false,
    });
    return [String(await agent.invoke("Go.")), agent.messages];
  },
};

const [answer, history] = await RUNS[process.argv[2]]();
console.log(JSON.stringify({ answer, folds, history: JSON.stringify(history) }));
