// The AI SDK's real loops, for whichever major version "ai" stands for.
import { generateText, stepCountIs, streamText, ToolLoopAgent, tool, wrapLanguageModel } from "ai";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { pinfold, withPinfold } from "../../src/adapters/ai-sdk.js";
import { png } from "../support/media.js";
import { type Part, partsOf, refsIn } from "../support/parts.js";
import { checkRequest } from "../support/provider.js";
import { runTests, scriptedAgent } from "./script.js";

const tools = {
  bash: tool({
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }) => runTests(command.split(" ")[2]!),
  }),
};
const loop = { prompt: "Fix the tests.", stopWhen: stepCountIs(100) };
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const historyOf = (steps: any[]) => steps.flatMap(({ toolResults }) => toolResults.map(({ output }: any) => output));

function scriptedModel(specificationVersion: string, agent: ReturnType<typeof scriptedAgent>): any {
  let calls = 0;
  function reply(request: any) {
    checkRequest("ai-sdk", { prompt: request.prompt });
    expect(request.tools.map(({ name }: any) => name)).toEqual(["bash", "pinfold_recall"]);
    const call = agent.next(partsOf("ai-sdk", request));
    const content = call
      ? [{ type: "tool-call", toolCallId: `c${calls++}`, toolName: call.name, input: JSON.stringify(call.input) }]
      : [];
    return { content, finishReason: { unified: call ? "tool-calls" : "stop" }, usage, warnings: [] };
  }
  return {
    specificationVersion,
    provider: "script",
    modelId: "claude-sonnet-4-5",
    supportedUrls: {},
    doGenerate: async (request: any) => reply(request),
    async doStream(request: any) {
      const { content, finishReason } = reply(request);
      return { stream: (ReadableStream as any).from([...content, { type: "finish", finishReason, usage }]) };
    },
  };
}

export function aiSdkSuite(version: "v3" | "v4") {
  const start = () => {
    const agent = scriptedAgent();
    return { agent, model: scriptedModel(version, agent) };
  };

  test("runs on the version that it says", () => {
    expect(withPinfold({ model: start().model }).model.specificationVersion).toBe(version);
  });

  test("generateText runs 60 steps in a small window, and recall gets the hidden lines", async () => {
    const { agent, model } = start();
    const { steps } = await generateText({ ...withPinfold({ model, tools }, agent.options), ...loop });
    agent.verify(historyOf(steps));
  });

  test("so does streamText", async () => {
    const { agent, model } = start();
    const result = streamText(withPinfold({ model, tools, ...loop }, agent.options));
    await result.consumeStream();
    agent.verify(historyOf(await result.steps));
  });

  test("so does an agent whose steps choose their own model and tools", async () => {
    const { agent, model } = start();
    const prepareStep = (step: any) => ({
      model: step.stepNumber % 2 ? model : step.model,
      activeTools: ["bash" as const],
    });
    const looping = new ToolLoopAgent(
      withPinfold({ model, tools, prepareStep, stopWhen: loop.stopWhen }, agent.options),
    );
    agent.verify(historyOf((await looping.generate({ prompt: loop.prompt })).steps));
  });

  test("so do the middleware and the tool, put in by hand", async () => {
    const { agent, model } = start();
    const { middleware, tools: recall } = pinfold(agent.options);
    const { steps } = await generateText({
      model: wrapLanguageModel({ model, middleware }),
      tools: { ...tools, ...recall },
      ...loop,
    });
    agent.verify(historyOf(steps));
  });

  test("a model that is given by name comes from the default provider", () => {
    globalThis.AI_SDK_DEFAULT_PROVIDER = { languageModel: (modelId: string) => ({ ...start().model, modelId }) } as any;
    onTestFinished(() => void Reflect.deleteProperty(globalThis, "AI_SDK_DEFAULT_PROVIDER"));
    expect(withPinfold({ model: "acme/large" }).model).toMatchObject({ provider: "script", modelId: "acme/large" });
  });

  test("a picture that is recalled comes back in the next request", async () => {
    const image = png(640, 480);
    const shot = tool({
      inputSchema: z.object({}),
      execute: () => "",
      toModelOutput: () =>
        ({ type: "content", value: [{ type: "image-data", data: image, mediaType: "image/png" }] }) as any,
    });
    const seen: Part[][] = [];
    const next = (parts: Part[]) => {
      const step = seen.push(parts);
      const [ref] = parts.flatMap(({ text }) => refsIn(text));
      return step < 4
        ? { name: "bash", input: {} }
        : step === 4
          ? { name: "pinfold_recall", input: { ref } }
          : undefined;
    };
    const model = scriptedModel(version, { next } as any);
    await generateText({ ...withPinfold({ model, tools: { bash: shot } }, { cache: false, keepSteps: 1 }), ...loop });
    const results = seen.at(-1)!.filter(({ kind }) => kind === "result");
    expect([results[0]!.images, results.at(-1)!.images]).toEqual([0, 1]);
  });

  test("a wrong option is refused before any call", () => {
    expect(() => withPinfold({ model: start().model }, { windw: 9 } as any)).toThrow("options.windw: unknown option");
    expect(() => pinfold({ onReport: true } as any)).toThrow("options.onReport: expected a function");
  });
}
