// Never run: it must compile against each major version of the AI SDK.
import {
  generateText,
  type LanguageModel,
  type ModelMessage,
  type PrepareStepFunction,
  streamText,
  ToolLoopAgent,
  tool,
  type UIMessage,
  wrapLanguageModel,
} from "ai";
import { compact } from "pinfold";
import { meter, pinfold, seen, withPinfold } from "pinfold/ai-sdk";
import * as worker from "pinfold/worker";
import { z } from "zod";

declare const model: Exclude<LanguageModel, string | { specificationVersion: "v2" }>;
declare const messages: ModelMessage[];
const tools = { size: tool({ inputSchema: z.object({ path: z.string() }), execute: ({ path }) => path.length }) };

const { staticToolResults } = await generateText({ ...withPinfold({ model, tools }, { window: 9000 }), messages });
for (const result of staticToolResults) if (result.toolName === "size") result.output.toFixed();

streamText(withPinfold({ model: "acme/large", messages }));
generateText(withPinfold({ model, tools, prompt: "Hi.", activeTools: ["size"] }));
generateText(withPinfold({ model, tools, messages: [{ role: "user", content: "Hi." }] }));
generateText(
  withPinfold({ model, tools, messages, prepareStep: ({ stepNumber }) => (stepNumber > 3 ? { model } : {}) }),
);
new ToolLoopAgent(withPinfold({ model, tools }));
generateText({ model, messages: compact(messages).body });

const halves = pinfold({ pin: ({ role }) => role === "system" });
generateText({ model: wrapLanguageModel({ model, middleware: halves.middleware }), tools: halves.tools, messages });

declare const prepareStep: PrepareStepFunction<typeof tools>;
new ToolLoopAgent(withPinfold({ model, tools, prepareStep, instructions: "Be brief." }));

declare const shown: UIMessage[];
generateText(withPinfold({ model, tools, messages: (await worker.compact(messages)).body }, { worker }));
(await meter({ model, tools, system: "Be brief.", prepareStep, messages: shown }, { worker })).tokensAfter.toFixed();
(await seen("call_1", { model: "acme/large", messages: [{ role: "user", content: "Hi." }] })).text.trim();
