// node lazy-run.js NAME TOOLS OPTIONS: an agent of that framework with these tools. Prints its answer.
const MODEL = "claude-opus-5-5";
const [specs, options] = process.argv.slice(3).map((json) => JSON.parse(json));
const execute = async () => "Refunded.";

const RUNS = {
  async "openai-agents"() {
    const { Agent, run, tool } = await import("@openai/agents");
    const { withPinfold } = await import("pinfold/openai-agents");
    const tools = specs.map(({ schema, ...named }) => tool({ ...named, parameters: schema, strict: false, execute }));
    return (await run(new Agent(withPinfold({ name: "A", model: "gpt-5.6", tools }, options)), "Go.")).finalOutput;
  },
  async mastra() {
    const { Agent } = await import("@mastra/core/agent");
    const { createTool } = await import("@mastra/core/tools");
    const { anthropic } = await import("@ai-sdk/anthropic");
    const { pinfoldProcessor } = await import("pinfold/mastra");
    const tools = Object.fromEntries(
      specs.map(({ name, description, schema }) => [
        name,
        createTool({ id: name, description, inputSchema: schema, execute }),
      ]),
    );
    const settings = { model: anthropic(MODEL), tools, inputProcessors: [pinfoldProcessor(options)] };
    const agent = new Agent({ id: "a", name: "A", instructions: "Help.", ...settings });
    return (await agent.generate("Go.", { maxSteps: 9, modelSettings: { maxOutputTokens: 500 } })).text;
  },
  async strands() {
    const { Agent, FunctionTool } = await import("@strands-agents/sdk");
    const { AnthropicModel } = await import("@strands-agents/sdk/models/anthropic");
    const { pinfoldManager } = await import("pinfold/strands");
    const agent = new Agent({
      model: new AnthropicModel({ modelId: MODEL, maxTokens: 500 }),
      systemPrompt: "Help.",
      tools: specs.map(
        ({ schema, ...named }) => new FunctionTool({ ...named, inputSchema: schema, callback: execute }),
      ),
      conversationManager: pinfoldManager(options),
      printer: false,
    });
    return String(await agent.invoke("Go."));
  },
};

console.log(await RUNS[process.argv[2]]());
