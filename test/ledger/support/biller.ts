// A provider that bills: it counts with the real o200k_base, and keeps a prompt cache by each provider's rules. It shares
// no code with the library.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { onTestFinished } from "vitest";
import { type Part, partsOf, unmarked } from "../../support/parts.js";
import { bindingModel, checkRequest } from "../../support/provider.js";

export const MODELS = {
  anthropic: "claude-opus-5-5",
  "openai-chat": "gpt-5",
  "openai-responses": "gpt-5",
  gemini: "gemini-3-pro",
  "gemini-interactions": "gemini-3-pro",
} as const;
export type Api = keyof typeof MODELS;
export const APIS = Object.keys(MODELS) as Api[];

/** Dollars for a million tokens, and the same as a flag. */
const PRICES = { uncached: 4, read: 0.4, written: 5, output: 20 };
export const PRICE_FLAG = ["--price", "4,20,0.4,5"];
export type Charge = typeof PRICES;
export const dollarsOf = (charge: Charge) =>
  Object.entries(PRICES).reduce((sum, [kind, price]) => sum + (charge[kind] * price) / 1e6, 0);

export type Move = { name: string; input: object } | string;

const counts = new Map<string, number>();
const count = (text: string) => counts.get(text) ?? counts.set(text, countTokens(text)).get(text)!;

export function biller(lifetime = 300_000) {
  /** Each prefix has a number, by that of the prefix before it and its last piece. */
  const prefixes = new Map<string, number>();
  const cachedAt = new Map<number, number>();
  const total = { uncached: 0, read: 0, written: 0, output: 0 };

  function charge(api: Api, body: any, move: Move, now = Date.now()): Charge {
    const { tools = [], ...own } = { ...body.config, ...body };
    const system = own.system ?? own.instructions ?? own.systemInstruction ?? own.system_instruction ?? "";
    const pieces = [unmarked(tools), unmarked(system), ...partsOf(api, body).map(({ text }) => text)];
    let [id, tokens] = [0, 0];
    const ends = pieces.map((piece, at) => {
      const key = `${id} ${body.model} ${at > 1 && JSON.stringify(body.tool_choice)} ${piece}`;
      id = prefixes.get(key) ?? prefixes.set(key, prefixes.size + 1).size;
      tokens += count(piece) + 5;
      return { id, tokens };
    });
    const found = ends.findLast((end) => now - (cachedAt.get(end.id) ?? -Infinity) <= lifetime)?.tokens ?? 0;

    // Claude caches only up to a marker, and the others every prefix, in blocks.
    const isMarked = (value: unknown) => JSON.stringify(value ?? "").includes('"cache_control"');
    const markers = [
      ...(isMarked(body.system) ? [ends[1]] : []),
      ...(body.cache_control || isMarked(body.messages?.at(-1)) ? [ends.at(-1)] : []),
    ];
    const kept = (api === "anthropic" ? markers : ends).filter((end) => end.tokens >= 1024);
    for (const end of kept) cachedAt.set(end.id, now);
    const read = api === "anthropic" ? found : found - (found % 128);
    const written = api === "anthropic" ? Math.max(0, (kept.at(-1)?.tokens ?? 0) - read) : 0;
    const charged = { uncached: tokens - read - written, read, written, output: count(JSON.stringify(move)) + 10 };
    for (const kind of Object.keys(total)) total[kind] += charged[kind];
    return charged;
  }
  return { charge, total };
}

/** The answer whole, and as events. */
export function answerOf(api: Api, move: Move, id: string, { uncached, read, written, output }: Charge) {
  const [input, call] = [uncached + read + written, typeof move === "string" ? undefined : move];
  if (api === "anthropic") {
    const usage = {
      input_tokens: uncached,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      output_tokens: output,
    };
    const content = [
      { type: "thinking", thinking: "Hm.", signature: id },
      call ? { type: "tool_use", id, ...call } : { type: "text", text: move },
    ];
    const whole = { type: "message", role: "assistant", content, usage };
    const events = [
      { type: "message_start", message: { ...whole, content: [], usage: { ...usage, output_tokens: 1 } } },
      { type: "content_block_delta", delta: { text: '"usage": {"input_tokens": 7}' } },
      { type: "message_delta", usage: { input_tokens: null, cache_read_input_tokens: null, output_tokens: output } },
      { type: "message_stop" },
    ];
    return { whole, events };
  }
  const args = JSON.stringify(call?.input);
  if (api === "openai-chat") {
    const usage = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: read } };
    const message = call
      ? { content: null, tool_calls: [{ id, type: "function", function: { name: call.name, arguments: args } }] }
      : { content: move };
    const whole = { choices: [{ message: { role: "assistant", ...message } }], usage };
    return {
      whole,
      events: [
        { choices: [{ delta: message }], usage: null },
        { choices: [], usage },
      ],
    };
  }
  if (api === "openai-responses") {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      input_tokens_details: { cached_tokens: read, cache_write_tokens: 0 },
    };
    const item = call
      ? { type: "function_call", call_id: id, name: call.name, arguments: args }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: move }] };
    const whole = { status: "completed", output: [item], usage };
    return {
      whole,
      events: [
        { type: "response.created", response: { usage: null } },
        { type: "response.completed", response: whole },
      ],
    };
  }
  if (api === "gemini") {
    const usageMetadata = {
      promptTokenCount: input,
      cachedContentTokenCount: read,
      candidatesTokenCount: output - 4,
      thoughtsTokenCount: 4,
    };
    const part = call ? { functionCall: { name: call.name, args: call.input }, thoughtSignature: id } : { text: move };
    const whole = { candidates: [{ content: { role: "model", parts: [part] } }], usageMetadata };
    return { whole, events: [{ usageMetadata: { promptTokenCount: input, candidatesTokenCount: 1 } }, whole] };
  }
  const usage = {
    total_input_tokens: input,
    total_cached_tokens: read,
    total_output_tokens: output - 4,
    total_thought_tokens: 4,
  };
  const step = call
    ? { type: "function_call", id, name: call.name, arguments: call.input }
    : { type: "model_output", content: [{ type: "text", text: move }] };
  const whole = { status: "completed", steps: [step], usage };
  return { whole, events: [{ event_type: "interaction.completed", interaction: whole }] };
}

const PATHS: Record<Api, string> = {
  anthropic: "/anthropic/v1/messages",
  "openai-chat": "/openai/chat/completions",
  "openai-responses": "/openai/responses",
  gemini: `/gemini/v1beta/models/${MODELS.gemini}:generateContent`,
  "gemini-interactions": "/gemini/v1beta/interactions",
};
export const pathOf = (api: Api) => PATHS[api];

export interface Serving {
  /** Holds the requests to Claude's rules on signed thinking. */
  binds?: boolean;
  /** May answer in the model's place, and then gives true. */
  intercept?(request: IncomingMessage, response: ServerResponse): unknown;
}

/** It is closed when the test ends. A request with `x-stream` is answered with events, and another with gzip. */
export async function billingProvider(model: (parts: Part[], body: any) => Move, { binds, intercept }: Serving = {}) {
  const { charge, total } = biller();
  const claude = bindingModel("anthropic");
  const seen: { url: string; headers: IncomingMessage["headers"]; body: any; move: Move }[] = [];
  const faults: string[] = [];
  const server = createServer(async (request, response) => {
    const { url = "", headers } = request;
    const body: any = await json(request);
    if (intercept?.(request, response)) return;
    const api = APIS.find((name) => url.endsWith(PATHS[name].split("/").at(-1)!))!;
    const id = `id_${seen.length}`;
    try {
      checkRequest(api, body);
      if (binds && api === "anthropic") {
        claude.check(body);
        claude.sign(body, id);
      }
    } catch (error) {
      faults.push(String(error));
      return response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
    const move = model(partsOf(api, body), body);
    seen.push({ url, headers, body, move });
    const { whole, events } = answerOf(api, move, id, charge(api, body, move));
    if (!headers["x-stream"]) {
      const bytes = gzipSync(JSON.stringify(whole, null, 2));
      return response
        .writeHead(200, {
          "content-type": "application/json",
          "content-encoding": "gzip",
          "content-length": bytes.length,
        })
        .end(bytes);
    }
    const sent = api === "openai-chat" && !body.stream_options?.include_usage ? events.slice(0, 1) : events;
    const text = sent.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join("");
    response.writeHead(200, { "content-type": "text/event-stream" }).write(text.slice(0, -30));
    response.end(text.slice(-30));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const vars = {
    OPENAI_UPSTREAM: `${url}/openai`,
    ANTHROPIC_UPSTREAM: `${url}/anthropic`,
    GEMINI_UPSTREAM: `${url}/gemini`,
  };
  return { url, vars, total, seen, faults };
}

export type Provider = Awaited<ReturnType<typeof billingProvider>>;
