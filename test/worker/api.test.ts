import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { cap, compact, estimateTokens } from "../../src/index.js";
import { app } from "../../worker/app.js";
import { playground } from "../../worker/playground/serve.js";
import { FAILURE, firstSummary, history, say, testLog } from "../conversation/support/history.js";
import { startWorker, type Worker } from "./support/start.js";

let worker: Worker;
beforeAll(async () => {
  worker = await startWorker();
});
afterAll(() => worker.stop());

const postText = (path: string, body: BodyInit, headers = {}) =>
  worker.call(path, { method: "POST", body, headers, duplex: "half" });

test("compacts to the same bytes as Node, on WASM", async () => {
  const input = { body: { model: "gpt-5", messages: history(12) }, options: { window: 6000 } };
  const text = await (await worker.post("/v1/compact", input)).text();
  expect(text).toBe(JSON.stringify(compact(input.body, input.options)));
  expect(JSON.parse(text).report).toMatchObject({ backend: "wasm", fits: true });
});

test("keeps large integers and lone surrogates, and reads past a byte order mark", async () => {
  const body = '{"seed":12345678901234567890,"messages":[{"role":"user","content":"\\ud83d"}]}';
  expect(await (await postText("/v1/compact", `\ufeff{"body":${body}}`)).text()).toContain(`{"body":${body},`);
});

test("shows the summaries that it is given", async () => {
  const summary = firstSummary();
  const response = await worker.post("/v1/compact", { body: history(), options: { summaries: [summary] } });
  const { body, report } = await response.json();
  expect(body[2].content).toContain(summary.text);
  expect(report.changes[0]).toMatchObject({ ref: summary.refs[0], action: "summarized" });
});

test("recalls what a view cut", async () => {
  const { ref } = compact(history()).report.changes[0];
  const response = await worker.post("/v1/recall", { body: history(), query: { ref, search: "coupon", lines: null } });
  expect(await response.json()).toEqual({ found: true, text: `301: ${FAILURE}` });
});

test("a table is queried in a request and in a conversation", async () => {
  const text = `id,fee\n${Array.from({ length: 4000 }, (_, id) => `${id},${id}.25`).join("\n")}`;
  const body = [
    { role: "user", content: "Export it." },
    { role: "assistant", content: [{ type: "tool_use", id: "c1", name: "export", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content: text }] },
  ];
  const { ref } = compact(body).report.changes[0];
  const query = { ref, where: [{ column: "id", op: "<", value: 3 }], stats: "fee", sort: null, limit: null };
  await worker.post("/v1/conversations/fees/messages", { at: 0, messages: body });
  for (const answer of [
    await worker.post("/v1/recall", { body, query }),
    await worker.post("/v1/conversations/fees/recall", query),
  ])
    expect((await answer.json()).text).toContain("fee: count 3, sum 3.75,");
});

test("recalls a large integer as it was sent, from a body and from a conversation", async () => {
  const result = { order: "ID", notes: "paid ".repeat(200) };
  const json = JSON.stringify([
    { role: "user", parts: [{ text: "Look it up." }] },
    { role: "model", parts: [{ functionCall: { name: "orders", args: {} } }] },
    { role: "user", parts: [{ functionResponse: { name: "orders", response: result } }] },
  ]).replace('"ID"', "12345678901234567890");
  const { report } = await (await postText("/v1/compact", `{"body":${json},"options":{"maxFileTokens":80}}`)).json();
  const query = JSON.stringify({ ref: report.changes[0].ref });
  await postText("/v1/conversations/large/messages", `{"at":0,"messages":${json}}`);
  for (const answer of [
    await postText("/v1/recall", `{"body":${json},"query":${query}}`),
    await postText("/v1/conversations/large/recall", query),
  ]) {
    expect((await answer.json()).text).toContain('"order": 12345678901234567890,');
  }
});

test("caps a text, with options from the query", async () => {
  const log = testLog().replace("case 100 ", "wobbly ").replace("case 450 ", "shaky ");
  const response = await postText("/v1/cap?maxTokens=400&ref=r1-abcdef&failures=wobbly&failures=shaky", log);
  expect(await response.json()).toEqual(cap(log, { maxTokens: 400, ref: "r1-abcdef", failures: ["wobbly", "shaky"] }));
});

test("caps a stream that is larger than any body may be", async () => {
  const response = await postText("/v1/cap", new Blob([testLog(500_000)]).stream());
  const { text, omitted } = await response.json();
  expect(text).toContain(FAILURE);
  expect(omitted.at(-1)[1]).toBeGreaterThan(499_000);
});

test.each(["", "héllo 🙂", testLog()])("counts the tokens of a text (%#)", async (text) => {
  expect(await (await postText("/v1/tokens", text)).json()).toEqual({ tokens: estimateTokens(text) });
});

const json = JSON.stringify;

test.each([
  ["/v1/compact", "", "invalid_json", /empty/],
  ["/v1/compact", '{"body":\n[,]}', "invalid_json", /not JSON/],
  ["/v1/compact", Buffer.from('\ufeff{"body":[]}', "utf16le"), "invalid_json", /not UTF-8/],
  ["/v1/compact", "[]", "invalid_request", /expected object.*\{body, options\}/],
  ["/v1/compact", json({ messages: [] }), "invalid_request", /^messages: unknown field.*\{body, options\}/],
  ["/v1/compact", json({ body: "hello" }), "invalid_request", /^body: expected a request body/],
  ["/v1/compact", json({ body: { colour: 1 } }), "invalid_request", /not a request/],
  ["/v1/compact", json({ body: [say("a"), say(7)] }), "invalid_request", /^messages\[1\]\.content: /],
  ["/v1/compact", json({ body: [{ speaker: "me" }] }), "unknown_format", /^messages\[0\]: /],
  ["/v1/compact", json({ body: [], options: { format: "morse" } }), "unknown_format", /^options\.format: /],
  ["/v1/compact", json({ body: [], options: { windw: 1 } }), "unknown_option", /^options\.windw: /],
  ["/v1/compact", json({ body: [], options: { window: -1 } }), "invalid_option", /^options\.window: .*got -1/],
  [
    "/v1/compact",
    `{"body":[{"role":"user","content":"a","deep":${"[".repeat(50_000)}${"]".repeat(50_000)}}]}`,
    "limit_exceeded",
    /nest/,
  ],
  ["/v1/recall", json({ body: [] }), "invalid_request", /^query: /],
  ["/v1/recall", json({ body: [], query: { ref: "r", maxTokens: 0 } }), "invalid_option", /^query\.maxTokens: /],
  ["/v1/cap?maxTokens=many", "log", "invalid_option", /^maxTokens: /],
  ["/v1/cap?maxTokens=1", "log", "invalid_option", /maxTokens: .*at least/],
  ["/v1/cap?max=100", "log", "unknown_option", /^max: .*maxTokens/],
])("%s answers 400 with the cause and its place (%#)", async (path, body, code, message) => {
  const response = await postText(path, body);
  expect(await response.json()).toMatchObject({ error: { code, message: expect.stringMatching(message) } });
  expect(response.status).toBe(400);
});

test("other mistakes are JSON with a code too", async () => {
  const outcome = async (response: Response) => [response.status, (await response.json()).error.code];
  expect(await outcome(await worker.call("/v1/squash"))).toEqual([404, "not_found"]);
  expect(await outcome(await worker.call("/proxy/constructor/x"))).toEqual([404, "not_found"]);
  expect(await outcome(await worker.call("/v1/compact"))).toEqual([405, "method_not_allowed"]);
  expect(await outcome(await postText("/v1/cap", "x", { "content-encoding": "gzip" }))).toEqual([
    415,
    "unsupported_encoding",
  ]);
});

test("tells its health without a key", async () => {
  expect(await (await fetch(`${worker.direct}/health`)).json()).toEqual({ status: "ok", backend: "wasm" });
});

test("the OpenAPI document lists every route, and real answers match it", async () => {
  const { paths, components } = await (await fetch(`${worker.direct}/openapi.json`)).json();
  const pages = playground.routes.map(({ path }) => path);
  const served = app.routes.filter(
    ({ method, path }) => method !== "ALL" && path !== "/openapi.json" && !pages.includes(path),
  );
  for (const { method, path } of served)
    expect(paths[path.replace(":id", "{id}")]).toHaveProperty(method.toLowerCase());

  const one = "/v1/conversations/{id}";
  const answers = [
    ["post", "/v1/compact", { body: history() }],
    ["post", "/v1/compact", { body: 7 }],
    ["post", "/v1/cap", "a log"],
    ["post", `${one}/messages`, { at: 0, messages: history() }],
    ["get", `${one}/messages`],
    ["get", `${one}/view`],
  ];
  for (const [method, path, body] of answers) {
    const response = await worker.call(path.replace("{id}", "documented"), { method, body: json(body) });
    const { responses } = paths[path][method];
    const { schema } = (responses[response.status] ?? responses.default).content["application/json"];
    const standalone = json({ ...schema, $defs: components.schemas }).replaceAll("components/schemas", "$defs");
    expect(z.fromJSONSchema(JSON.parse(standalone)).safeParse(await response.json()).error).toBeUndefined();
  }
});
