// Never run: it must compile, with no cast, against the built package.
import type Anthropic from "@anthropic-ai/sdk";
import type { GenerateContentParameters, GoogleGenAI } from "@google/genai";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type OpenAI from "openai";
import { compact, recallTool } from "pinfold";

declare const anthropic: Anthropic;
declare const openai: OpenAI;
declare const google: GoogleGenAI;
declare const chat: BaseChatModel;

declare const messages: Anthropic.MessageCreateParamsNonStreaming;
declare const beta: Anthropic.Beta.MessageCreateParamsStreaming;
(await anthropic.messages.create(compact(messages, { pin: ({ role }) => role === "user" }).body)).content;
(await anthropic.beta.messages.create(compact(beta).body)).controller;
anthropic.messages.create({ ...messages, messages: compact(messages.messages).body, tools: [recallTool("anthropic")] });
anthropic.messages.create(compact({ model: "m", max_tokens: 9, messages: [{ role: "user", content: "Hi." }] }).body);

declare const completion: OpenAI.ChatCompletionCreateParamsNonStreaming;
(await openai.chat.completions.create(compact(completion).body)).choices;
openai.chat.completions.create({ ...completion, tools: [recallTool("openai-chat")] });
openai.chat.completions.create(
  compact({ model: "m", stream: true, messages: [{ role: "user", content: "Hi." }] }).body,
);

declare const response: OpenAI.Responses.ResponseCreateParamsNonStreaming;
(await openai.responses.create(compact(response, { pin: ({ type }) => type === "reasoning" }).body)).output;
openai.responses.create({ ...response, tools: [recallTool("openai-responses")] });
openai.responses.create(compact({ model: "m", input: [{ role: "user", content: "Hi." }] }).body);

declare const content: GenerateContentParameters;
google.models.generateContent(compact(content).body);
google.models.generateContent({ ...content, config: { tools: [recallTool("gemini")] } });

google.interactions.create(
  compact({ model: "m", tools: [recallTool("gemini-interactions")], input: [{ type: "user_input", content: [] }] })
    .body,
);

declare const history: BaseMessage[];
chat.bindTools?.([recallTool("langchain")]).invoke(compact(history, { pin: ({ type }) => type === "human" }).body);

// @ts-expect-error: the view has the type of its request, not `any`
openai.chat.completions.create(compact(content).body);
