import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { MAX_BODY_BYTES, MAX_STREAM_BYTES } from "../../src/server/limits.js";
import { history, say } from "../conversation/support/history.js";
import { KEY, type StartOptions, startWorker, type Worker } from "./support/start.js";
import { openPost, startUpstream, type Upstream } from "./support/upstream.js";

const ORIGIN = "https://app.example";
const CHAT = "/proxy/openai/chat/completions";
const BUFFERED = ["/v1/compact", "/v1/recall", "/v1/tokens", "/v1/conversations/a/messages"];
const KEYED = [...BUFFERED, CHAT, "/v1/cap", "/proxy/anthropic"];

let upstream: Upstream;
let worker: Worker;
beforeAll(async () => {
  upstream = await startUpstream();
  const PINFOLD_KEYS = ` ${KEY}, team : second ,, empty:,\n`;
  worker = await startWorker({ vars: { ...upstream.vars, PINFOLD_KEYS, PINFOLD_ORIGINS: `${ORIGIN}/` } });
});
afterAll(async () => {
  await worker.stop();
  upstream.stop();
});

async function another(options: StartOptions) {
  const started = await startWorker(options);
  onTestFinished(() => started.stop());
  return started;
}

const as = (key: string) => ({ "x-pinfold-key": key });
const outcome = async (response: Response) => [response.status, (await response.json()).error?.code];

describe("keys", () => {
  test.each(["", "wrong", KEY.slice(0, -1), `${KEY}x`, "team", "empty", `${KEY},second`])(
    "%j gets 401",
    async (key) => {
      for (const path of KEYED)
        expect(await outcome(await worker.post(path, {}, as(key)))).toEqual([401, "unauthorized"]);
      expect(upstream.seen).toEqual([]);
    },
  );

  test.each([KEY, "second"])("%j is served", async (key) => {
    expect((await worker.post("/v1/compact", { body: [] }, as(key))).status).toBe(200);
  });

  test("with none configured, no API call is served", async () => {
    const keyless = await another({ vars: { PINFOLD_KEYS: " , " } });
    for (const path of KEYED) {
      for (const key of ["", KEY])
        expect(await outcome(await keyless.post(path, {}, as(key)))).toEqual([503, "not_configured"]);
    }
  });

  test("one owner never sees another's conversations, and a new key keeps them", async () => {
    const persist = mkdtempSync(join(tmpdir(), "pinfold-"));
    onTestFinished(() => rmSync(persist, { recursive: true }));
    const path = "/v1/conversations/same/messages";

    const before = await startWorker({ persist, vars: { PINFOLD_KEYS: "red:r1,bare,other" } });
    for (const key of ["r1", "bare"]) await before.post(path, { at: 0, messages: [say(`from ${key}`)] }, as(key));
    await before.call("/v1/conversations/same", { method: "DELETE", headers: as("other") });
    await before.stop();

    const after = await another({ persist, vars: { PINFOLD_KEYS: "red:r2,bare:renewed,other" } });
    const read = async (key: string) => {
      const { messages, error } = await (await after.call(path, { headers: as(key) })).json();
      return error?.code ?? messages[0].content;
    };
    const answers = await Promise.all(["r2", "renewed", "other", "r1", "bare"].map(read));
    expect(answers).toEqual(["from r1", "from bare", "not_found", "unauthorized", "unauthorized"]);
  });

  test("each has its own rate limit", async () => {
    const limited = await another({ rateLimit: 3, vars: { PINFOLD_KEYS: "busy,calm" } });
    // A period may end between two of these, so there are more than two periods' worth.
    const responses = await Promise.all(Array.from({ length: 8 }, () => limited.post("/v1/tokens", "a", as("busy"))));
    const refused = responses.find(({ status }) => status !== 200)!;
    expect(await outcome(refused)).toEqual([429, "rate_limited"]);
    expect(refused.headers.get("retry-after")).toBe("10");
    expect((await limited.post("/v1/tokens", "a", as("calm"))).status).toBe(200);
  });
});

test("a wrong variable is named", async () => {
  const wrong = await another({ vars: { PINFOLD_OPTIONS: '{"window":1000}', GEMINI_UPSTREAM: "" } });
  const refusal = async (path: string) => (await (await wrong.post(path, {})).json()).error;
  expect(await refusal(CHAT)).toEqual({
    code: "not_configured",
    message: expect.stringMatching(/^PINFOLD_OPTIONS\.window: .*model prefixes/),
  });
  expect(await refusal("/proxy/gemini/x")).toEqual({
    code: "not_configured",
    message: expect.stringContaining("GEMINI_UPSTREAM"),
  });
});

describe("CORS", () => {
  const preflight = (target: Worker, origin: string) =>
    fetch(target.direct + CHAT, {
      method: "OPTIONS",
      headers: { origin, "access-control-request-method": "POST", "access-control-request-headers": "x-pinfold-key" },
    });

  test("lets a configured origin call, and read answers and errors", async () => {
    const allowed = await preflight(worker, ORIGIN);
    expect(allowed.headers.get("access-control-allow-headers")).toBe("x-pinfold-key");
    const calls = [CHAT, "/v1/compact", "/v1/conversations/a/messages"].map((path) =>
      worker.post(path, {}, { origin: ORIGIN }),
    );
    for (const { headers } of [allowed, ...(await Promise.all(calls))]) {
      expect(headers.get("access-control-allow-origin")).toBe(ORIGIN);
    }
  });

  test("allows no other origin, and none by default", async () => {
    const refused = [await preflight(worker, `${ORIGIN}.test`), await preflight(await another({}), ORIGIN)];
    for (const { headers } of refused) expect(headers.get("access-control-allow-origin")).toBeNull();
  });
});

describe("size", () => {
  async function refusal({ outgoing, response }: ReturnType<typeof openPost>) {
    const answer = await response;
    const { error } = await json(answer);
    outgoing.destroy();
    return [answer.statusCode, error.code];
  }

  test.each([...BUFFERED, "/v1/cap"])(
    "%s refuses a declared length over its limit before any of the body",
    async (path) => {
      const length = (path === "/v1/cap" ? MAX_STREAM_BYTES : MAX_BODY_BYTES) + 1;
      const post = openPost(worker.direct + path, { ...as(KEY), "content-length": length });
      expect(await refusal(post)).toEqual([413, "body_too_large"]);
    },
  );

  test.each([...BUFFERED, "/v1/cap"])(
    "%s refuses a chunked body that passes its limit, without waiting for its end",
    async (path) => {
      const post = openPost(worker.direct + path, as(KEY));
      post.outgoing.write(
        Buffer.alloc((path === "/v1/cap" ? MAX_STREAM_BYTES : MAX_BODY_BYTES) + 1, `${"ok ".repeat(99)}\n`),
      );
      expect(await refusal(post)).toEqual([413, "body_too_large"]);
    },
  );

  test.each(["/v1/conversations/empty-get/view", "/proxy/openai/models"])(
    "%s serves a GET that declares a length of 0",
    async (path) => {
      await worker.post("/v1/conversations/empty-get/messages", { at: 0, messages: [say("a")] });
      const headers = { ...as(KEY), "content-length": 0 };
      const [response] = await once(get(worker.direct + path, { headers, agent: false }), "response");
      expect(response.resume().statusCode).toBe(200);
    },
  );

  test("bodies at the limit are served, several at once, chunked or not", async () => {
    const padded = '{"body":[]}'.padStart(MAX_BODY_BYTES);
    const bodies = [padded, new Blob([padded]).stream(), padded, new Blob(['{"body":[]}']).stream()];
    const calls = bodies.map((body) => worker.call("/v1/compact", { method: "POST", body, duplex: "half" }));
    expect((await Promise.all(calls)).map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  });
});

test("logs hold sizes and timings, and no content, id or key", async () => {
  const start = worker.logs.length;
  const messages = [say("secret text"), ...history()];
  await worker.post(`${CHAT}?key=secret`, { model: "a-model", messages }, { authorization: "Bearer secret" });
  await worker.post("/v1/conversations/secret/messages", { at: 0, messages });
  await worker.call("/v1/compact", { method: "POST", body: "secret {" });
  await worker.post("/v1/secret", {}, as("secret"));
  await expect.poll(() => worker.logs.slice(start).join()).toContain('"status":401');

  expect(worker.logs.join()).not.toMatch(new RegExp(`secret|checkout|${KEY}`));
  const figure = expect.any(Number);
  const line = { method: "POST", route: "/proxy/openai/*", status: 200, ms: figure, bytes: figure };
  expect(worker.logs.slice(start).map((text) => JSON.parse(text))).toContainEqual({
    ...line,
    tokensBefore: figure,
    tokensAfter: figure,
  });
  const record = { "pinfold.version": 1, "gen_ai.request.model": "a-model", "pinfold.tokens.after": figure };
  expect(worker.logs.slice(start).map((text) => JSON.parse(text))).toContainEqual(expect.objectContaining(record));
});
