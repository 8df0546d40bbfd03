// How each provider streams a turn.
import type { FormatName } from "../../support/render.js";

/** A call of a tool, or the model's last words. A call with a string for its input is of a custom tool. */
export type Move = { name: string; namespace?: string; input: object | string } | string;

export interface Wire {
  format: FormatName;
  /** The paths that carry a history. */
  path: RegExp;
  /** `read` of the request's `tokens` came from the cache. */
  events(move: Move, id: string, tokens: number, read?: number): object[];
  /** The request in the terms that test/support/parts.ts reads. */
  plain(body: any): any;
}

export const anthropic: Wire = {
  format: "anthropic",
  path: /\/v1\/messages(\?|$)/,
  plain: (body) => body,
  events(move, id, tokens, read = 0) {
    const block = (index: number, content_block: object, ...deltas: object[]) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
    const usage = { input_tokens: tokens - read, cache_read_input_tokens: read, output_tokens: 20 };
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "claude-opus-5-5",
      content: [],
      usage,
    };
    return [
      { type: "message_start", message },
      ...block(
        0,
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking: "Next." },
        { type: "signature_delta", signature: id },
      ),
      ...(typeof move === "string"
        ? block(1, { type: "text", text: "" }, { type: "text_delta", text: move })
        : block(
            1,
            { type: "tool_use", id: `toolu_${id}`, name: move.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
          )),
      { type: "message_delta", delta: { stop_reason: typeof move === "string" ? "end_turn" : "tool_use" }, usage },
      { type: "message_stop" },
    ];
  },
};

/** What OpenAI answers when it is asked to summarise on its own side. */
export const COMPACTION = "<compaction>";

function itemOf(move: Move, id: string) {
  if (move === COMPACTION) return { type: "compaction", encrypted_content: id };
  if (typeof move === "string")
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: move }] };
  const { input, ...named } = move;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id: `call_${id}`, ...named, input }
    : { type: "function_call", call_id: `call_${id}`, ...named, arguments: JSON.stringify(input) };
}

export const responses: Wire = {
  format: "openai-responses",
  path: /\/responses$/,
  plain: (body) => ({
    ...body,
    input: body.input.map((item: any) => ({
      arguments: item.input,
      ...item,
      type: item.type?.replace("custom_tool", "function"),
    })),
  }),
  events: (move, id, tokens, read = 0) => [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", output_index: 0, item: itemOf(move, id) },
    {
      type: "response.completed",
      response: {
        id,
        usage: {
          input_tokens: tokens,
          input_tokens_details: { cached_tokens: read },
          output_tokens: 20,
          total_tokens: tokens + 20,
        },
      },
    },
  ],
};

export const gemini: Wire = {
  format: "gemini",
  path: /:streamGenerateContent/,
  plain: (body) => body,
  events(move, id, tokens, read = 0) {
    const part =
      typeof move === "string"
        ? { text: move }
        : { functionCall: { name: move.name, args: move.input }, thoughtSignature: id };
    const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
    return [
      {
        candidates,
        usageMetadata: {
          promptTokenCount: tokens,
          cachedContentTokenCount: read,
          candidatesTokenCount: 20,
          totalTokenCount: tokens + 20,
        },
      },
    ];
  },
};

/** Gemini behind a log-in with Google. */
export const codeAssist: Wire = {
  ...gemini,
  plain: (body) => body.request,
  events: (...turn) => gemini.events(...turn).map((response) => ({ response })),
};
