// A local server that speaks Anthropic's Messages and OpenAI's Chat Completions and Responses, as strictly as provider.ts.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Part, partsOf } from "./parts.js";
import { bindingModel, checkRequest } from "./provider.js";

/** What the model does with what it is sent: a call, or its last word. */
export type Script = (
  parts: Part[],
  body?: any,
) => { name: string; input: object; caller?: { type: string; tool_id?: string } } | string | undefined;

/** A whole message of Claude's as the events of a stream. */
function eventsOf({ content, stop_reason, ...message }: any) {
  const blocks = content.flatMap(({ thinking, signature, text, input, ...block }: any, index: number) => {
    const [empty, ...deltas] = input
      ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }]
      : signature
        ? [{ thinking: "" }, { type: "thinking_delta", thinking }, { type: "signature_delta", signature }]
        : [{ text: "" }, { type: "text_delta", text }];
    return [
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  return [
    { type: "message_start", message: { ...message, content: [] } },
    ...blocks,
    { type: "message_delta", delta: { stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}

/** Gives the server's URL. It is closed when the test ends. */
export async function mockApi(script: Script) {
  const claude = bindingModel("anthropic");
  let count = 0;

  function messages(body: any, id: string) {
    checkRequest("anthropic", body);
    claude.check(body);
    claude.sign(body, id);
    const move = script(partsOf("anthropic", body), body) ?? "Done.";
    const block = typeof move === "string" ? { type: "text", text: move } : { type: "tool_use", id, ...move };
    const { caller, name } = typeof move === "string" ? { caller: undefined, name: "" } : move;
    const program = {
      type: "server_tool_use",
      id: caller?.tool_id,
      name: "code_execution",
      input: { code: `await ${name}()` },
    };
    const content = [
      { type: "thinking", thinking: "Let me see.", signature: id },
      ...(caller?.tool_id ? [program] : []),
      block,
    ];
    const stop_reason = typeof move === "string" ? "end_turn" : "tool_use";
    return {
      id,
      type: "message",
      role: "assistant",
      model: body.model,
      content,
      stop_reason,
      usage: { input_tokens: 1, output_tokens: 1 },
    };
  }

  function completions(body: unknown, id: string) {
    checkRequest("openai-chat", body);
    const move = script(partsOf("openai-chat", body), body) ?? "Done.";
    const said =
      typeof move === "string"
        ? { content: move }
        : {
            content: null,
            tool_calls: [
              { id, type: "function", function: { name: move.name, arguments: JSON.stringify(move.input) } },
            ],
          };
    return { id, choices: [{ index: 0, message: { role: "assistant", ...said } }] };
  }

  function responses(body: unknown, id: string) {
    checkRequest("openai-responses", body);
    const move = script(partsOf("openai-responses", body), body) ?? "Done.";
    const item =
      typeof move === "string"
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: move, annotations: [] }] }
        : { type: "function_call", call_id: id, name: move.name, arguments: JSON.stringify(move.input) };
    return { id, status: "completed", output: [{ id: `item_${count}`, status: "completed", ...item }] };
  }

  const server = createServer(async (request, response) => {
    response.setHeader("content-type", "application/json");
    try {
      const answer = /completions/.test(request.url!)
        ? completions
        : /responses/.test(request.url!)
          ? responses
          : messages;
      const body: any = await json(request);
      const reply = answer(body, `id_${++count}`);
      if (body.stream) response.setHeader("content-type", "text/event-stream");
      response.end(body.stream ? eventsOf(reply) : JSON.stringify(reply));
    } catch (error) {
      response.statusCode = 400;
      response.end(JSON.stringify({ type: "error", error: { type: "invalid_request_error", message: String(error) } }));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
