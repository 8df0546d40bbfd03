import { createHash } from "node:crypto";
import { once } from "node:events";
import { request, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { constants, createGzip, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { compact, RECALL_PENDING, recallTool } from "../../src/index.js";
import { history, say, testLog } from "../conversation/support/history.js";
import { render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { CRM, RECALL } from "../support/tools.js";
import { KEY } from "../worker/support/start.js";
import { gate, openPost, type Upstream } from "../worker/support/upstream.js";
import { RUNTIMES, type Server, serving } from "./support/runtimes.js";

const CHAT = "/proxy/openai/chat/completions";
const PINFOLD_OPTIONS = JSON.stringify({
  "tuned-mini": { capTokens: 100 },
  "tuned*": { capTokens: 400, tokenScale: 2 },
  watched: { shadow: true },
  "gemini-tiny": { window: 2 },
});

describe.each(RUNTIMES)("in %s", (runtime) => {
  const running = serving(runtime, { PINFOLD_OPTIONS });
  let server: Server;
  let upstream: Upstream;
  beforeAll(() => {
    ({ server, upstream } = running);
  });

  const chat = (model = "gpt-5") => ({ model, messages: history() });

  test.each([
    ["the defaults", "gpt-5", {}, {}],
    ["its prefix's options", "tuned-large", {}, { capTokens: 400, tokenScale: 2 }],
    ["a longer prefix over a shorter", "tuned-mini-2", {}, { capTokens: 100, tokenScale: 2 }],
    ["the header over both", "tuned-mini-2", { capTokens: 200 }, { capTokens: 200, tokenScale: 2 }],
  ])("sends the view under %s, and reports its tokens", async (_, model, header, options) => {
    const { headers } = await server.post(CHAT, chat(model), { "x-pinfold-options": JSON.stringify(header) });
    const { body, report } = compact(chat(model), options);
    expect(String(upstream.seen[0].body)).toBe(JSON.stringify(body));
    expect(headers.get("x-pinfold-tokens-before")).toBe(String(report.tokensBefore));
    expect(headers.get("x-pinfold-tokens-after")).toBe(String(report.tokensAfter));
    expect(headers.get("x-pinfold-skipped")).toBeNull();
  });

  test("sends lazy tools and markers as the library writes them, before a load and after it", async () => {
    const options = { tools: { "crm_*": { lazy: true } }, cache: { mark: true } };
    const load = step({ name: "pinfold_recall", input: { tools: [CRM[0].name] }, result: RECALL_PENDING });
    for (const turns of [[], [load]]) {
      const truth = render("anthropic", story(turns, { tools: [...CRM, RECALL] }));
      await server.post("/proxy/anthropic/v1/messages", truth, { "x-pinfold-options": JSON.stringify(options) });
      expect(String(upstream.seen.at(-1).body)).toBe(JSON.stringify(compact(truth, options).body));
    }
    expect(String(upstream.seen.at(-1).body)).toContain('"tool_reference"');
  });

  test("keeps the spelling of numbers and the order of keys in a view, as /v1/compact does", async () => {
    const spelt = (body: unknown) =>
      JSON.stringify(body).replace('"INPUT"', '{"gain":1.0,"9":1e-07,"2":-0}').replace('"HEAT"', "0.50");
    const tune = { name: "tune", input: "INPUT" as never, result: testLog() };
    const truth = { ...render("anthropic", story([step(tune, run("npm test", testLog()))])), temperature: "HEAT" };
    const post = (path: string, body: string) => server.call(path, { method: "POST", body });
    const view = spelt(compact(truth).body);
    expect(view).toContain("[pinfold: ");
    await post("/proxy/anthropic/v1/messages", spelt(truth));
    expect(String(upstream.seen[0].body)).toBe(view);
    expect(await (await post("/v1/compact", spelt({ body: truth }))).text()).toContain(view);
  });

  test("takes Gemini's model from the URL", async () => {
    const body = { contents: [{ role: "user", parts: [{ text: "More than two tokens, by some way." }] }] };
    const fits = async (model: string) =>
      (await server.post(`/proxy/gemini/v1beta/models/${model}:generateContent`, body)).headers.get("x-pinfold-fits");
    expect([await fits("gemini-tiny"), await fits("gemini-3-pro")]).toEqual(["false", "true"]);
  });

  test("compacts the request inside Code Assist's wrapper", async () => {
    const request = render("gemini", story([step(run("npm test", testLog()))]));
    const wrapped = { model: "gemini-3-pro", project: "p", request };
    await server.post("/proxy/gemini/v1internal:streamGenerateContent?alt=sse", wrapped);
    const { body, report } = compact(request, { model: "gemini-3-pro" });
    expect(report.changes).toHaveLength(1);
    expect(JSON.parse(String(upstream.seen[0].body))).toEqual({ ...wrapped, request: body });
  });

  test.each([
    ["/proxy/openai/responses/compact", "openai-responses"],
    ["/proxy/gemini/v1beta/interactions", "gemini-interactions"],
  ] as const)("compacts a request to %s", async (path, format) => {
    const request = render(format, story([step(run("npm test", testLog()))]));
    const { headers } = await server.post(path, request);
    expect(headers.get("x-pinfold-skipped")).toBeNull();
    expect(JSON.parse(String(upstream.seen[0].body))).toEqual(compact(request).body);
  });

  test("answers a recall in flight, for the tool that it hands out", async () => {
    const { tool, pending } = await (await server.call("/v1/recall-tool?format=openai-chat")).json();
    expect(tool).toEqual(recallTool("openai-chat"));
    const { ref } = compact(chat()).report.changes.find(({ reason }) => reason !== "packed")!;
    const call = {
      id: "r",
      type: "function",
      function: { name: "pinfold_recall", arguments: JSON.stringify({ ref, search: "case 150 " }) },
    };
    const messages = [
      ...history(),
      { role: "assistant", tool_calls: [call] },
      { role: "tool", tool_call_id: "r", content: pending },
    ];
    await server.post(CHAT, { model: "gpt-5", messages });
    expect(JSON.parse(String(upstream.seen[0].body)).messages.at(-1).content).toMatch(/^\d+: .*case 150 /);
  });

  test("keeps an integer above 2^53 in a request that it changes", async () => {
    const body = JSON.stringify(chat()).replace("{", '{"seed":9007199254740993,');
    await server.call(CHAT, { method: "POST", body });
    expect(upstream.seen[0].body.length).toBeLessThan(body.length);
    expect(String(upstream.seen[0].body)).toContain('"seed":9007199254740993,');
  });

  const spaced = (value: unknown) => JSON.stringify(value, null, 3);

  test.each([
    ["needs no change", CHAT, `\ufeff${spaced({ messages: [say("hi")] })}`, {}, "unchanged"],
    ["is not JSON", CHAT, "{oops", {}, "unreadable"],
    ["is not UTF-8", CHAT, Buffer.from(JSON.stringify(chat("café")), "latin1"), {}, "unreadable"],
    ["is no request", CHAT, "null", {}, "unreadable"],
    [
      "is compressed in a way unknown here",
      CHAT,
      Buffer.of(31, 157, 144),
      { "content-encoding": "compress" },
      "compressed",
    ],
    [
      "needs no change, and is gzipped",
      CHAT,
      gzipSync(spaced({ messages: [say("hi")] })),
      { "content-encoding": "gzip" },
      runtime === "Node" ? "unchanged" : "compressed",
    ],
    ["is for another path", "/proxy/openai/embeddings", spaced(chat()), {}, "other-path"],
    ["is for a thread's messages", "/proxy/anthropic/v1/threads/1/messages", spaced(chat()), {}, "other-path"],
    ["is in shadow by its header", CHAT, spaced(chat()), { "x-pinfold-options": '{"shadow":true}' }, "shadow"],
    ["is in shadow by its model", CHAT, spaced(chat("watched-1")), {}, "shadow"],
  ])("a request that %s goes on byte for byte", async (_, path, body, headers, reason) => {
    const response = await server.call(path, { method: "POST", body, headers });
    expect(response.headers.get("x-pinfold-skipped")).toBe(reason);
    expect(upstream.seen[0].body.equals(Buffer.from(body))).toBe(true);
    expect(upstream.seen[0].headers["content-length"]).toBe(String(Buffer.from(body).length));
    expect(upstream.seen[0].headers["content-encoding"]).toBe(headers["content-encoding"]);
  });

  test("a shadow reports what would have been sent", async () => {
    const { headers } = await server.post(CHAT, chat("watched"));
    expect(headers.get("x-pinfold-tokens-after")).toBe(String(compact(chat("watched")).report.tokensAfter));
  });

  test("says where an unreadable request is at fault", async () => {
    const { headers } = await server.post(CHAT, { messages: [say("a"), say(7)] });
    expect(headers.get("x-pinfold-fault")).toBe("invalid_request messages[1].content");
  });

  test.each([
    ["{window: 1}", "invalid_json", "x-pinfold-options"],
    ['{"windw":1}', "unknown_option", "x-pinfold-options.windw"],
    ['{"upstream":"elsewhere"}', "unknown_option", "x-pinfold-options.upstream"],
    ['{"shadow":"yes"}', "invalid_option", "x-pinfold-options.shadow"],
  ])("refuses the options %s, and sends nothing", async (options, code, path) => {
    const response = await server.post(CHAT, chat(), { "x-pinfold-options": options });
    expect([response.status, await response.json()]).toMatchObject([400, { error: { code, path } }]);
    expect(upstream.seen).toEqual([]);
  });

  test.each([
    ["GET", "/proxy/openai/models?after=a%20b&x=", "/openai/v1/models?after=a%20b&x="],
    ["GET", "/proxy/openai/v1/models", "/openai/v1/models"],
    ["DELETE", "/proxy/anthropic/v1/files/a%2Fb", "/anthropic/v1/files/a%2Fb"],
    ["HEAD", "/proxy/anthropic", "/anthropic"],
    ["GET", "/proxy/gemini//127.0.0.1/x", "/gemini//127.0.0.1/x"],
  ])("forwards %s %s", async (method, path, url) => {
    await server.call(path, { method });
    expect(upstream.seen).toMatchObject([{ method, url }]);
  });

  test("forwards the provider's headers both ways, and none of its own or this host's", async () => {
    const given = { "retry-after": "7", "request-id": "req_1", "access-control-allow-origin": "*" };
    upstream.answer = (_, response) => response.writeHead(429, given).end("slow down");
    const kept = { "anthropic-beta": "a,b", authorization: "Bearer k", "cf-aig-cache-ttl": "1" };
    const sent = { ...kept, cookie: "session=1", "cf-connecting-ip": "127.0.0.1", "x-pinfold-options": "{}" };
    const response = await server.post(CHAT, chat(), sent);
    expect(upstream.seen[0].headers).toMatchObject({ ...kept, host: new URL(upstream.url).host });
    expect(Object.keys(upstream.seen[0].headers).filter((name) => /pinfold|cookie|-ip$/.test(name))).toEqual([]);
    expect([response.status, await response.text()]).toEqual([429, "slow down"]);
    expect(Object.keys(given).map((name) => response.headers.get(name))).toEqual(["7", "req_1", null]);
  });

  test("passes a compressed answer as it is", async () => {
    const packed = gzipSync('{"answer":42}', { level: 1 });
    upstream.answer = (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(packed);
    const { outgoing, response } = openPost(server.direct + CHAT, { "x-pinfold-key": KEY, "accept-encoding": "gzip" });
    outgoing.end(JSON.stringify(chat()));
    expect((await response).headers["content-encoding"]).toBe("gzip");
    expect(await buffer(await response)).toEqual(packed);
  });

  test("hands a redirect back and does not follow it", async () => {
    upstream.answer = (_, response) => response.writeHead(307, { location: `${upstream.url}/moved` }).end();
    expect((await server.call("/proxy/openai/models", { redirect: "manual" })).status).toBe(307);
    expect(upstream.seen).toHaveLength(1);
  });

  test("answers 502 when the provider hangs up without a word", async () => {
    upstream.answer = (_, response) => response.destroy();
    const response = await server.post(CHAT, chat());
    expect([response.status, await response.json()]).toMatchObject([502, { error: { code: "upstream_unreachable" } }]);
  });

  /** Fulfils with whether the provider had finished when its connection closed. */
  function watchUpstream(answer: (response: ServerResponse) => void) {
    return new Promise((resolve) => {
      upstream.answer = (_, response) => answer(response.on("close", () => resolve(response.writableFinished)));
    });
  }

  test("a client's abort before the answer reaches the provider", async () => {
    const { outgoing, response } = openPost(server.direct + CHAT, { "x-pinfold-key": KEY });
    response.catch(() => {});
    // While nothing is sent, workerd notices a reset but not an orderly close.
    const finished = watchUpstream(() => outgoing.socket!.resetAndDestroy());
    outgoing.end(JSON.stringify(chat()));
    expect(await finished).toBe(false);
  });

  test.each(["text/event-stream", "application/json"])("a client's abort in %s reaches the provider", async (type) => {
    const finished = watchUpstream((response) => {
      const drip = setInterval(() => response.write("data: 1\n\n"), 10);
      response.writeHead(200, { "content-type": type }).on("close", () => clearInterval(drip));
    });
    const client = new AbortController();
    const response = await server.call(CHAT, { method: "POST", body: JSON.stringify(chat()), signal: client.signal });
    await response.body!.getReader().read();
    client.abort();
    expect(await finished).toBe(false);
  });

  test("passes compressed events on one by one", async () => {
    const received = gate();
    upstream.answer = async (_, response) => {
      const packer = createGzip({ flush: constants.Z_SYNC_FLUSH });
      packer.pipe(response.writeHead(200, { "content-type": "text/event-stream", "content-encoding": "gzip" }));
      packer.write("data: é\n\n");
      await received.opened;
      packer.end("data: 2\n\n");
    };
    let text = "";
    for await (const chunk of (await server.post(CHAT, chat())).body!.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      received.open();
    }
    expect(text).toBe("data: é\n\ndata: 2\n\n");
  });

  test("an answer of a stated length that is cut fails at the client", async () => {
    const received = gate();
    upstream.answer = async (_, response) => {
      response.writeHead(200, { "content-length": 100 }).write("half");
      await received.opened;
      response.destroy();
    };
    const response = await server.post(CHAT, chat());
    received.open();
    await expect(response.text()).rejects.toThrow("terminated");
  });

  test.runIf(runtime === "workerd")("carries a WebSocket both ways", async () => {
    const textFrame = (text: string, mask: number[] = []) =>
      Buffer.from([0x81, text.length | (mask.length && 0x80), ...mask, ...Buffer.from(text)]);
    const upgraded = once(upstream.server, "upgrade");
    const upgrade = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": "13" };
    const headers = { ...upgrade, "sec-websocket-key": btoa("sixteen bytes ok"), "x-pinfold-key": KEY };
    const opened = once(request(`${server.direct}/proxy/openai/responses`, { headers }).end(), "upgrade");

    const [seen, provider] = await upgraded;
    const challenge = `${seen.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(challenge).digest("base64");
    provider.write(
      `HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    const [response, client] = await opened;
    expect(response.headers["x-pinfold-skipped"]).toBe("websocket");
    expect(seen.headers).not.toHaveProperty("x-pinfold-key");

    client.write(textFrame("ping", [0, 0, 0, 0]));
    const [frame] = await once(provider, "data");
    expect(String(frame.subarray(6).map((byte: number, at: number) => byte ^ frame[2 + (at % 4)]))).toBe("ping");
    provider.write(textFrame("pong"));
    expect((await once(client, "data"))[0]).toEqual(textFrame("pong"));
    client.destroy();
    provider.destroy();
  });
});
