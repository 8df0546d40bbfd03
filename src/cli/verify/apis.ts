// How to ask each provider's API for one turn, and how to go on from its answer.
import { type Fields, fieldsOf, isFields } from "../../check.js";
import type { FormatName } from "../../formats/index.js";
import type { Call } from "../../formats/message.js";

export interface Api {
  readonly origin: string;
  /** After the base URL, which ends in `version` or gets it added where it has no path of its own. */
  path(model: string): string;
  readonly version: string;
  /** The environment variables that may hold the key. */
  readonly keys: readonly string[];
  headers(key: string | undefined): Record<string, string | undefined>;
  /** A recorded request as one that is answered whole, within `limit` tokens, and that the provider does not store. */
  prepare(body: Fields, model: string, limit: number): Fields;
  /** Whether the client runs this tool. The provider would run any other by itself. */
  isClients(tool: Fields): boolean;
  /** The model's turn as messages; `undefined` if the answer has none, or was cut off. */
  turnIn(answer: Fields): Fields[] | undefined;
  results(calls: readonly Call[], text: string): Fields[];
}

const listOf = (value: unknown): Fields[] | undefined =>
  Array.isArray(value) && value.length > 0 ? value.filter(isFields) : undefined;
const atMost = (given: unknown, limit: number): number => Math.min(Number(given) || limit, limit);

/** The billing block is the client's signature of another body. */
const isBilling = ({ text }: Fields): boolean => String(text).startsWith("x-anthropic-billing-header:");

const anthropic: Api = {
  origin: "https://api.anthropic.com",
  path: () => "/messages",
  version: "/v1",
  keys: ["ANTHROPIC_API_KEY"],
  headers: (key) => ({ "anthropic-version": "2023-06-01", "x-api-key": key }),
  prepare({ stream, mcp_servers, container, context_management, diagnostics, betas, ...body }, model, limit) {
    const { block_binding, ...thinking } = fieldsOf(body.thinking);
    return {
      ...body,
      model,
      system: listOf(body.system)?.filter((block) => !isBilling(block)) ?? body.system,
      thinking: body.thinking && thinking,
      max_tokens: atMost(body.max_tokens, limit + (Number(thinking.budget_tokens) || 0)),
    };
  },
  isClients: ({ type = "custom" }) =>
    /^(?:custom$|bash_|text_editor_|computer_|browser_|memory_|tool_search_)/.test(String(type ?? "custom")),
  turnIn: ({ content, stop_reason }) =>
    stop_reason === "max_tokens" || !Array.isArray(content) ? undefined : [{ role: "assistant", content }],
  results: (calls, content) => [
    { role: "user", content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content })) },
  ],
};

const openai = {
  origin: "https://api.openai.com",
  version: "/v1",
  keys: ["OPENAI_API_KEY"],
  headers: (key) => ({ authorization: key && `Bearer ${key}` }),
} satisfies Partial<Api>;

const chat: Api = {
  ...openai,
  path: () => "/chat/completions",
  prepare({ stream, stream_options, n, store, web_search_options, ...body }, model, limit) {
    // OpenAI's newer models refuse the old name, and some other servers know only that.
    const isOpenAis = /^(?:gpt|o\d)/.test(model) || "max_completion_tokens" in body;
    const key = "max_tokens" in body || !isOpenAis ? "max_tokens" : "max_completion_tokens";
    return { ...body, model, [key]: atMost(body[key], limit) };
  },
  isClients: ({ type }) => type === "function" || type === "custom",
  turnIn({ choices }) {
    const { message, finish_reason } = listOf(choices)?.[0] ?? {};
    return finish_reason === "length" || !isFields(message) ? undefined : [{ role: "assistant", ...message }];
  },
  results: (calls, content) => calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content })),
};

const responses: Api = {
  ...openai,
  path: () => "/responses",
  prepare: ({ stream, stream_options, background, context_management, ...body }, model, limit) => ({
    ...body,
    model,
    store: false,
    // Reasoning that is not stored must come back with the answer, or a recall could not follow it.
    ...(/^(?:gpt-[5-9]|o\d)/.test(model) && { include: ["reasoning.encrypted_content"] }),
    max_output_tokens: atMost(body.max_output_tokens, limit),
  }),
  isClients: ({ type, environment }) =>
    /^(?:function|custom|namespace|tool_search|local_shell|apply_patch|computer.*)$/.test(String(type)) ||
    (type === "shell" && (fieldsOf(environment).type ?? "local") === "local"),
  turnIn: ({ output, status }) => (status === "incomplete" ? undefined : listOf(output)),
  results: (calls, output) => calls.map(({ id }) => ({ type: "function_call_output", call_id: id, output })),
};

const google = {
  origin: "https://generativelanguage.googleapis.com",
  version: "/v1beta",
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  headers: (key) => ({ "x-goog-api-key": key }),
} satisfies Partial<Api>;

const gemini: Api = {
  ...google,
  path: (model) => `/models/${encodeURIComponent(model.replace(/^models\//, ""))}:generateContent`,
  prepare({ model, config, generationConfig, generation_config, session_id, ...body }, _, limit) {
    // The SDK's parameters keep all in `config`, and the wire keeps these apart.
    const { systemInstruction, tools, toolConfig, safetySettings, cachedContent, httpOptions, labels, ...own } =
      fieldsOf(config);
    const system = typeof systemInstruction === "string" ? { parts: [{ text: systemInstruction }] } : systemInstruction;
    const { max_output_tokens, candidateCount, candidate_count, ...generation } = {
      ...own,
      ...fieldsOf(generationConfig ?? generation_config),
    };
    const maxOutputTokens = atMost(generation.maxOutputTokens ?? max_output_tokens, limit);
    const apart = { systemInstruction: system, tools, toolConfig, safetySettings, cachedContent };
    return { ...apart, ...body, generationConfig: { ...generation, maxOutputTokens } };
  },
  isClients: (tool) => Object.keys(tool).every((key) => /^(?:function_?declarations|computer_?use)$/i.test(key)),
  turnIn({ candidates }) {
    const { content, finishReason } = listOf(candidates)?.[0] ?? {};
    return finishReason === "MAX_TOKENS" || !isFields(content) ? undefined : [{ role: "model", ...content }];
  },
  results: (calls, output) => [
    {
      role: "user",
      parts: calls.map(({ id, name }) => ({ functionResponse: { id: id || undefined, name, response: { output } } })),
    },
  ],
};

const interactions: Api = {
  ...google,
  path: () => "/interactions",
  prepare({ stream, background, ...body }, model, limit) {
    const config = fieldsOf(body.generation_config);
    const max_output_tokens = atMost(config.max_output_tokens, limit);
    return { ...body, model, store: false, generation_config: { ...config, max_output_tokens } };
  },
  isClients: ({ type }) => type === "function" || type === "computer_use",
  turnIn: ({ steps, status }) => (status === "incomplete" ? undefined : listOf(steps)),
  results: (calls, result) => calls.map(({ id, name }) => ({ type: "function_result", call_id: id, name, result })),
};

export const APIS = {
  anthropic,
  "openai-chat": chat,
  "openai-responses": responses,
  gemini,
  "gemini-interactions": interactions,
} satisfies Partial<Record<FormatName, Api>>;

export type ApiName = keyof typeof APIS;

/** A base URL may end in the version, as OpenAI's SDK wants it, or before it, as Anthropic's and Google's do. */
export function addressOf(api: Api, model: string, base = api.origin): URL {
  const url = new URL(base);
  const root = url.pathname.replace(/\/+$/, "");
  const isWhole = api.keys === openai.keys ? root !== "" : /\/v\d\w*$/.test(root);
  url.pathname = `${root}${isWhole ? "" : api.version}${api.path(model)}`;
  return url;
}
