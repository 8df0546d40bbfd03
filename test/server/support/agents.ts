// For each official SDK: how it asks for one turn of a tool loop, and what its provider would answer.
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { KEY } from "../../worker/support/start.js";

export const PROVIDER_KEY = "provider-secret";
const TASK = "Fix the checkout test.";
const COMMAND = { command: "npm test" };
const headers = { "x-pinfold-key": KEY };

/** The model's turn `number`: a call of bash, or its last words. */
export interface Turn {
  number: number;
  last: boolean;
}

export interface Agent {
  name: string;
  /** Where the provider expects the request, and its key. */
  path: RegExp;
  keyHeader: string;
  start: unknown[];
  /** Gives the messages that the model added. With `onEvent` it streams. */
  ask(worker: string, history: never[], onEvent?: () => void): Promise<unknown[]>;
  /** The result of the call in `reply`, if it holds one. */
  result(reply: never, output: string): unknown;
  whole(turn: Turn): unknown;
  events(turn: Turn): object[];
}

const openai = (worker: string) =>
  new OpenAI({ baseURL: `${worker}/proxy/openai`, apiKey: PROVIDER_KEY, defaultHeaders: headers, maxRetries: 0 });

function chatChoice({ number, last }: Turn) {
  const call = {
    index: 0,
    id: `call_${number}`,
    type: "function",
    function: { name: "bash", arguments: JSON.stringify(COMMAND) },
  };
  const message = last ? { role: "assistant", content: "Done." } : { role: "assistant", tool_calls: [call] };
  return { index: 0, message, finish_reason: last ? "stop" : "tool_calls" };
}

const chat: Agent = {
  name: "OpenAI chat",
  path: /^\/openai\/v1\/chat\/completions$/,
  keyHeader: "authorization",
  start: [{ role: "user", content: TASK }],
  async ask(worker, messages, onEvent) {
    const { completions } = openai(worker).chat;
    const request = { model: "gpt-5", messages };
    const reply = onEvent
      ? completions.stream(request).on("chunk", onEvent).finalChatCompletion()
      : completions.create(request);
    return [(await reply).choices[0].message];
  },
  result: ({ tool_calls }, content) => tool_calls && { role: "tool", tool_call_id: tool_calls[0].id, content },
  whole: (turn) => ({ id: "c", choices: [chatChoice(turn)] }),
  events(turn) {
    const { message, finish_reason } = chatChoice(turn);
    return [{ delta: message }, { delta: {}, finish_reason }].map((choice) => ({
      id: "c",
      choices: [{ index: 0, ...choice }],
    }));
  },
};

const responses: Agent = {
  name: "OpenAI Responses",
  path: /^\/openai\/v1\/responses$/,
  keyHeader: "authorization",
  start: [{ role: "user", content: TASK }],
  async ask(worker, input, onEvent) {
    const api = openai(worker).responses;
    const request = { model: "gpt-5", input };
    return (await (onEvent ? api.stream(request).on("event", onEvent).finalResponse() : api.create(request))).output;
  },
  result: ({ call_id }, output) => call_id && { type: "function_call_output", call_id, output },
  whole: ({ number, last }) => ({
    id: "r",
    object: "response",
    output: [
      last
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] }
        : { type: "function_call", call_id: `call_${number}`, name: "bash", arguments: JSON.stringify(COMMAND) },
    ],
  }),
  events: (turn) => [
    { type: "response.created", response: { id: "r", output: [] } },
    { type: "response.completed", response: responses.whole(turn) },
  ],
};

const claudeBlock = ({ number, last }: Turn) =>
  last ? { type: "text", text: "Done." } : { type: "tool_use", id: `toolu_${number}`, name: "bash", input: COMMAND };

const anthropic: Agent = {
  name: "Anthropic",
  path: /^\/anthropic\/v1\/messages$/,
  keyHeader: "authorization",
  start: [{ role: "user", content: TASK }],
  async ask(worker, messages, onEvent) {
    const baseURL = `${worker}/proxy/anthropic`;
    const api = new Anthropic({
      baseURL,
      apiKey: PROVIDER_KEY,
      authToken: null,
      defaultHeaders: headers,
      maxRetries: 0,
    }).messages;
    const request = { model: "claude-opus-5", max_tokens: 1000, messages };
    const reply = onEvent ? api.stream(request).on("streamEvent", onEvent).finalMessage() : api.create(request);
    return [{ role: "assistant", content: (await reply).content }];
  },
  result: ({ content: [{ id }] }, content) =>
    id && { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
  whole: (turn) => ({ type: "message", role: "assistant", content: [claudeBlock(turn)] }),
  events: (turn) => [
    { type: "message_start", message: { type: "message", role: "assistant", content: [], usage: {} } },
    { type: "content_block_start", index: 0, content_block: claudeBlock(turn) },
    { type: "content_block_stop", index: 0 },
    { type: "message_stop" },
  ],
};

const gemini: Agent = {
  name: "Google",
  path: /^\/gemini\/v1beta\/models\/gemini-3-pro:(generateContent|streamGenerateContent\?alt=sse)$/,
  keyHeader: "x-goog-api-key",
  start: [{ role: "user", parts: [{ text: TASK }] }],
  async ask(worker, contents, onEvent) {
    const httpOptions = { baseUrl: `${worker}/proxy/gemini`, headers, retryOptions: { attempts: 1 } };
    const { models } = new GoogleGenAI({ apiKey: PROVIDER_KEY, vertexai: false, httpOptions });
    const request = { model: "gemini-3-pro", contents };
    if (!onEvent) return [(await models.generateContent(request)).candidates[0].content];
    const parts = [];
    for await (const chunk of await models.generateContentStream(request)) {
      onEvent();
      parts.push(...(chunk.candidates[0].content?.parts ?? []));
    }
    return [{ role: "model", parts }];
  },
  result: ({ parts: [{ functionCall }] }, output) =>
    functionCall && { role: "user", parts: [{ functionResponse: { name: "bash", response: { output } } }] },
  whole: ({ last }) => ({
    candidates: [
      {
        content: {
          role: "model",
          parts: [last ? { text: "Done." } : { functionCall: { name: "bash", args: COMMAND } }],
        },
      },
    ],
  }),
  events: (turn) => [gemini.whole(turn), { candidates: [{ finishReason: "STOP" }] }],
};

export const AGENTS = [chat, responses, anthropic, gemini];

export function serverEvent(event: { type?: string }) {
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}
