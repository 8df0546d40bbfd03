// What only the local proxy does. test/server has what it shares with the Worker.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { openMarks } from "../../src/cli/local/marks-file.js";
import { compact } from "../../src/index.js";
import { MAX_BODY_BYTES, MB } from "../../src/server/limits.js";
import { history, say } from "../conversation/support/history.js";
import { type Local, type LocalOptions, startLocal } from "../server/support/local.js";
import { zstd } from "../server/support/zstd.js";
import { startUpstream, type Upstream } from "../worker/support/upstream.js";

const CHAT = "/proxy/openai/chat/completions";
const ALLOWED = "https://app.example";
const chat = { model: "gpt-5", messages: history() };

let upstream: Upstream;
let proxy: Local;
beforeAll(async () => {
  upstream = await startUpstream();
  proxy = await startLocal({ vars: { ...upstream.vars, PINFOLD_ORIGINS: ALLOWED } });
});
beforeEach(() => upstream.reset());
afterAll(async () => {
  await proxy.stop();
  upstream.stop();
});

async function another(options: Partial<LocalOptions>) {
  const started = await startLocal({ ...options, vars: { ...upstream.vars, ...options.vars } });
  onTestFinished(() => started.stop());
  return started;
}

function folder() {
  const made = mkdtempSync(join(tmpdir(), "pinfold-proxy-"));
  onTestFinished(() => rmSync(made, { recursive: true }));
  return made;
}

async function statusWith(headers: Record<string, string>) {
  const [response] = await once(get(`${proxy.direct}/proxy/openai/models`, { headers, agent: false }), "response");
  return response.resume().statusCode;
}

test("serves the API on loopback with no key, and documents only the routes that it has", async () => {
  expect(proxy.direct).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await (await proxy.post("/v1/compact", { body: chat })).json()).toEqual(compact(chat));
  const { paths } = await (await proxy.call("/openapi.json")).json();
  expect(Object.keys(paths)).toEqual([
    "/health",
    "/v1/compact",
    "/v1/cap",
    "/v1/tokens",
    "/v1/recall",
    "/v1/recall-tool",
    "/proxy/{provider}/{path}",
  ]);
});

test.each([
  [{ host: "rebound.example" }, 403],
  [{ host: "127.0.0.1.rebound.example" }, 403],
  [{ origin: "https://page.example" }, 403],
  [{ origin: "http://localhost:3000" }, 403],
  [{ origin: "null" }, 403],
  [{ "sec-fetch-site": "cross-site" }, 403],
  [{ "sec-fetch-site": "same-site" }, 403],
  [{ "sec-fetch-site": "none" }, 200],
  [{ "sec-fetch-site": "cross-site", origin: ALLOWED }, 200],
  [{ connection: "Upgrade", upgrade: "websocket" }, 426],
  [{ host: "localhost:9000" }, 200],
  [{ origin: ALLOWED }, 200],
  [{ connection: "Upgrade", upgrade: "h2c" }, 200],
])("a request with %j gets %i", async (headers, status) => {
  expect([await statusWith(headers), upstream.seen.length]).toEqual([status, status === 200 ? 1 : 0]);
});

test.each([
  ["gzip", gzipSync],
  ["zstd", zstd],
])("reads a body in %s, and says when it is damaged or too long", async (encoding, pack) => {
  const post = (to: Local, body: Uint8Array) =>
    to.call(CHAT, { method: "POST", body, headers: { "content-encoding": encoding } });
  await post(proxy, pack(JSON.stringify(chat)));
  expect(String(upstream.seen[0].body)).toBe(JSON.stringify(compact(chat).body));
  expect(upstream.seen[0].headers).not.toHaveProperty("content-encoding");

  const damaged = await post(proxy, pack(JSON.stringify(chat)).subarray(0, 300));
  expect([damaged.status, (await damaged.json()).error.message]).toEqual([
    400,
    `body: the ${encoding} data is damaged or cut short`,
  ]);
  const long = await post(await another({ flags: ["--max-body", "1"] }), pack(" ".repeat(MB + 1)));
  expect((await long.json()).error.code).toBe("context_length_exceeded");
});

test("takes a body far past the edge's limit", async () => {
  const response = await proxy.post(CHAT, { messages: [say("a ".repeat(MAX_BODY_BYTES))] });
  expect([response.status, response.headers.get("x-pinfold-skipped")]).toEqual([200, "unchanged"]);
});

test("flags go over PINFOLD_OPTIONS, and it ends with what it saved", async () => {
  const vars = { PINFOLD_OPTIONS: '{"gpt-":{"capTokens":900,"tokenScale":2}}' };
  const tuned = await another({ vars, flags: ["--cap-tokens", "100"] });
  await tuned.post(CHAT, chat);
  const { body, report } = compact(chat, { capTokens: 100, tokenScale: 2 });
  expect(String(upstream.seen[0].body)).toBe(JSON.stringify(body));
  await tuned.stop();
  const saved = (report.tokensBefore - report.tokensAfter).toLocaleString("en-US");
  expect(tuned.logs).toEqual([expect.stringContaining(`saved about ${saved} input tokens`)]);
});

test("prints nothing when a provider's answer is cut, and serves on", async () => {
  upstream.answer = (_, response) => response.write("half", () => response.destroy());
  await expect(proxy.post(CHAT, chat).then((response) => response.text())).rejects.toThrow();
  expect([(await proxy.call("/health")).status, proxy.logs]).toEqual([200, []]);
});

test("reaches a provider through the user's HTTP_PROXY", async () => {
  const asked: unknown[] = [];
  const tunnel = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(new URL(upstream.url).port), "127.0.0.1")).pipe(socket);
  });
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void tunnel.close());
  const HTTP_PROXY = `http://127.0.0.1:${(tunnel.address() as AddressInfo).port}`;
  await (await another({ vars: { HTTP_PROXY, OPENAI_UPSTREAM: "http://provider.invalid/v1" } })).post(CHAT, chat);
  expect([asked, upstream.seen[0].url]).toEqual([["provider.invalid:80"], "/v1/chat/completions"]);
});

test("folds where the cache had expired, and keeps that fold across a restart", async () => {
  const LIFETIME_MS = 2000;
  // Reads are so cheap that a fold never pays while the cache is warm.
  const cache = { read: 0.01, write: 2, lifetime: LIFETIME_MS };
  const options = { home: folder(), flags: ["--options", JSON.stringify({ cache })] };
  const messages = history(14);
  const after = (steps: number) => ({ model: "gpt-5", messages: messages.slice(0, 1 + 2 * steps) });

  const first = await another(options);
  await first.post(CHAT, after(12));
  await first.stop();
  await setTimeout(LIFETIME_MS + 1);
  const second = await another(options);
  expect((await second.post(CHAT, after(13))).headers.get("x-pinfold-folded")).toBe("true");
  await second.stop();
  await (await another(options)).post(CHAT, after(13));

  const cold = JSON.stringify(compact(after(13), { cache, times: [0, LIFETIME_MS + 1] }).body);
  expect(upstream.seen.slice(1).map(({ body }) => String(body))).toEqual([cold, cold]);
  expect(cold).not.toBe(JSON.stringify(compact(after(13), { cache }).body));
});

test("writes down hashes and times, and nothing else", async () => {
  const home = folder();
  await (await another({ home })).post(CHAT, chat);
  expect(readFileSync(join(home, ".local/state/pinfold/times"), "utf8")).toMatch(/^[\d. \n]+$/);
});

test("marks outlast a torn line, and a file that has grown long is cut to the newest", () => {
  const path = join(folder(), "times");
  const mark = { pause: 5, sent: 1_800_000_000_000, folded: true };
  writeFileSync(path, Array.from({ length: 70_000 }, (_, key) => `\n${key} 0 0 0`).join(""));
  appendFileSync(path, "\n1.2.3 4");
  openMarks(path, expect.unreachable).set("1.2.3", mark);
  const marks = openMarks(path, expect.unreachable);
  expect([marks.get("1.2.3"), marks.get("69999")?.sent, marks.get("0")]).toEqual([mark, 0, undefined]);
  expect(readFileSync(path, "utf8").split("\n").length).toBeLessThan(35_000);
});

test("works on where it cannot keep times, and says so once", async () => {
  const XDG_STATE_HOME = join(folder(), "a-file");
  writeFileSync(XDG_STATE_HOME, "");
  const forgetful = await another({ vars: { XDG_STATE_HOME } });
  for (let count = 0; count < 2; count++) expect((await forgetful.post(CHAT, chat)).status).toBe(200);
  await forgetful.stop();
  expect(forgetful.logs.filter((line) => line.includes("will not outlast this run"))).toHaveLength(1);
});

test.each([
  [() => ["--port", new URL(proxy.direct).port], {}, /--port: \d+ is in use/],
  [() => ["--port", "70000"], {}, /--port: expected a whole number/],
  [() => ["--max-body", "0"], {}, /--max-body: expected more than 0/],
  [() => [], { PINFOLD_OPTIONS: '{"window":1}' }, /PINFOLD_OPTIONS\.window: .*model prefixes/],
])("refuses to start on a mistake (%#)", (flags, env, message) => {
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli.js", "proxy", ...flags()], {
    env: { HOME: folder(), ...env },
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
