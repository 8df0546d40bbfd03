// What would end a run for good without the proxy's help: a history past the body limit, and stale thinking.
import { json, text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import { describe, expect, test } from "vitest";
import { MAX_BODY_BYTES, MB } from "../../src/server/limits.js";
import { testLog } from "../conversation/support/history.js";
import { bindingModel, checkRequest } from "../support/provider.js";
import { KEY } from "../worker/support/start.js";
import { openPost } from "../worker/support/upstream.js";
import { RUNTIMES, serving } from "./support/runtimes.js";

const MESSAGES = "/proxy/anthropic/v1/messages";

describe.each(RUNTIMES)("in %s", (runtime) => {
  const running = serving(runtime);
  const claude = () =>
    new Anthropic({
      baseURL: `${running.server.direct}/proxy/anthropic`,
      apiKey: "made-up",
      defaultHeaders: { "x-pinfold-key": KEY, connection: "close" },
    });

  describe("a history past the limit", () => {
    const declaring = (path: string, headers = {}) =>
      openPost(running.server.direct + path, { "x-pinfold-key": KEY, "content-length": 15 * MB, ...headers });

    test.each([
      [
        MESSAGES,
        {
          type: "invalid_request_error",
          message: expect.stringMatching(/^prompt is too long: 3932160 tokens > 3145728 maximum/),
        },
      ],
      ["/proxy/openai/chat/completions", { code: "context_length_exceeded" }],
      ["/proxy/gemini/v1beta/openai/chat/completions", { code: "context_length_exceeded" }],
      ["/proxy/openai/responses", { code: "context_length_exceeded" }],
      [
        "/proxy/gemini/v1beta/models/g:generateContent",
        {
          status: "INVALID_ARGUMENT",
          message: expect.stringContaining("exceeds the maximum number of tokens allowed"),
        },
      ],
    ])("at %s gets the provider's own error, before any of the body", async (path, error) => {
      const { outgoing, response } = declaring(path);
      const answer = await response;
      expect([answer.statusCode, await json(answer)]).toMatchObject([400, { error }]);
      expect(answer.headers["x-pinfold-fault"]).toBe("body_too_large");
      expect(running.upstream.seen).toEqual([]);
      outgoing.destroy();
    });

    test("gets it as the last event, where a client of Responses takes only events", async () => {
      const { outgoing, response } = declaring("/proxy/openai/responses", { accept: "text/event-stream" });
      expect(await text(await response)).toMatch(/^event: response\.failed\ndata: .*"context_length_exceeded".*\n\n$/);
      outgoing.destroy();
    });

    test("gets it when it is chunked, without waiting for its end", async () => {
      const { outgoing, response } = openPost(running.server.direct + MESSAGES, { "x-pinfold-key": KEY });
      outgoing.write(Buffer.alloc(MAX_BODY_BYTES + 1));
      expect((await json(await response)).error.message).toMatch(/^prompt is too long.*limit of 12 MB/);
      outgoing.destroy();
    });

    test("reaches an SDK that is still sending", async () => {
      const messages = [{ role: "user" as const, content: "a".repeat(2 * MAX_BODY_BYTES) }];
      await expect(claude().messages.create({ model: "claude-opus-5-5", max_tokens: 9, messages })).rejects.toThrow(
        /400 .*prompt is too long/,
      );
    });
  });

  test.each([
    ["codex_exec", 0.8, 10_000_000],
    ["codex_exec", 0.1, 42],
    ["another client", 0.8, 42],
  ])("%s, at %d of the limit, hears of %i tokens in all", async (originator, share, total) => {
    const events = (total: number) =>
      `data: {"delta":"é \\"total_tokens\\":7"}\n\ndata: {"usage":{"input_tokens":40,"total_tokens":${total}}}\n\n`;
    running.upstream.answer = async (_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const byte of Buffer.from(events(42))) await new Promise((sent) => response.write(Buffer.of(byte), sent));
      response.end();
    };
    const input = [{ role: "user", content: "a".repeat(share * MAX_BODY_BYTES) }];
    expect(await (await running.server.post("/proxy/openai/responses", { input }, { originator })).text()).toBe(
      events(total),
    );
  });

  describe("stale thinking", () => {
    /** A conversation with a Claude that binds its thinking, whose refusals are gzipped. */
    function conversation(task: string, model = "claude-opus-5-5") {
      const binding = bindingModel("anthropic");
      const statuses: number[] = [];
      running.upstream.answer = ({ body }, response) => {
        const [request, id] = [JSON.parse(String(body)), `id_${statuses.length}`];
        response.setHeader("content-type", "application/json");
        try {
          checkRequest("anthropic", request);
          binding.check(request);
          binding.sign(request, id);
          const call = { type: "tool_use", id, name: "bash", input: { command: `npm test -- ${id}` } };
          response.end(JSON.stringify({ content: [{ type: "thinking", thinking: "Again.", signature: id }, call] }));
        } catch (error) {
          response
            .writeHead(400, { "content-encoding": "gzip" })
            .end(gzipSync(JSON.stringify({ error: { message: String(error) } })));
        }
        statuses.push(response.statusCode);
      };
      const messages: any[] = [{ role: "user", content: task }];
      async function turn(options: object) {
        const headers = { "x-pinfold-options": JSON.stringify(options) };
        const { data, response } = await claude()
          .messages.create({ model, max_tokens: 9, messages }, { headers })
          .withResponse();
        const { id } = data.content.at(-1) as { id: string };
        const result = { type: "tool_result", tool_use_id: id, content: testLog(600, id) };
        messages.push({ role: "assistant", content: data.content }, { role: "user", content: [result] });
        return response.headers;
      }
      return { statuses, turn };
    }

    test.each([
      ["a model that is known to bind it", "claude-opus-5-5"],
      ["a model that is not", "claude-opus-5"],
    ])("of %s is folded away once, and later requests keep the fold", async (task, model) => {
      const { statuses, turn } = conversation(task, model);
      for (let count = 0; count < 3; count++) await turn({ capTokens: 300 });
      expect((await turn({ capTokens: 600 })).get("x-pinfold-retried")).toBe("true");
      for (let count = 0; count < 3; count++) await turn({ capTokens: 600 });
      expect(statuses).toEqual([200, 200, 200, 400, 200, 200, 200, 200]);
      expect(String(running.upstream.seen.at(-1)!.body)).toContain('"signature":"id_6"');
    });

    test("in a body too large for the edge to keep is folded when the SDK sends it again", async () => {
      const { statuses, turn } = conversation("Fix it. ".repeat(MB / 4));
      for (const capTokens of [300, 300, 600, 600]) await turn({ capTokens });
      expect(statuses).toEqual([200, 200, 400, 200, 200]);
    });

    test("is the client's to handle where it asks to keep its thinking", async () => {
      const { statuses, turn } = conversation("Keep it.");
      for (let count = 0; count < 2; count++) await turn({ capTokens: 300, thinking: "keep" });
      await expect(turn({ capTokens: 600, thinking: "keep" })).rejects.toThrow("bound to a different conversation");
      expect(statuses).toEqual([200, 200, 400]);
    });

    test.each([
      ["bound to a different conversation", 2],
      ["max_tokens is too large", 1],
    ])("a provider that keeps saying %j is asked %i times, and is heard", async (message, times) => {
      const { turn } = conversation(message);
      await turn({});
      running.upstream.reset();
      running.upstream.answer = (_, response) => response.writeHead(400).end(message);
      await expect(turn({})).rejects.toThrow(message);
      expect(running.upstream.seen).toHaveLength(times);
    });
  });
});
