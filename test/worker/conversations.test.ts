import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { compact } from "../../src/index.js";
import { asked, FAILURE, firstSummary, history, hugeText, RUN_ID, say, step } from "../conversation/support/history.js";
import { releasedFile } from "../conversation/support/released.js";
import { expectRun, filesOf, RELEASES } from "../conversation/support/released-run.js";
import { startWorker, type Worker } from "./support/start.js";

const GENERATION = "x-pinfold-generation";

let worker: Worker;
beforeAll(async () => {
  worker = await startWorker({ vars: { PINFOLD_OPTIONS: { tuned: { capTokens: 100 } } } });
});
afterAll(() => worker.stop());

const at = (id: string, rest = "") => `/v1/conversations/${encodeURIComponent(id)}${rest}`;
const get = async (id: string, rest: string, headers = {}) => (await worker.call(at(id, rest), { headers })).json();
async function post(id: string, rest: string, body: unknown) {
  const response = await worker.post(at(id, rest), body);
  return { status: response.status, ...(await response.json()) };
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pinfold-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("takes each message once, and views and recalls the whole history", async () => {
  const id = "team/fix #1 é";
  expect(await post(id, "/messages", { at: 0, messages: history(1) })).toEqual({ status: 200, position: 3 });
  expect(await post(id, "/messages", { at: 3, messages: step(2) })).toEqual({ status: 200, position: 5 });

  const view = await get(id, "/view?window=9000&model=tuned-1", { "x-pinfold-options": '{"reserve":500}' });
  expect(view).toEqual(compact(history(2), { window: 9000, model: "tuned-1", capTokens: 100, reserve: 500 }));
  const recalled = await post(id, "/recall", { ref: view.report.changes[1].ref, lines: [301, 301] });
  expect(recalled).toEqual({ status: 200, found: true, text: FAILURE });
});

test("a retry never doubles, and a race has one winner", async () => {
  const racers = Array.from({ length: 10 }, (_, racer) => ({ at: 0, messages: [say(`racer ${racer}`)] }));
  const outcomes = await Promise.all(racers.map((batch) => post("race", "/messages", batch)));
  const winner = racers[outcomes.findIndex(({ status }) => status === 200)];
  const conflict = { status: 409, error: { code: "conflict", position: 1 } };
  expect(outcomes.filter(({ status }) => status !== 200)).toMatchObject(Array(9).fill(conflict));
  expect(await post("race", "/messages", winner)).toEqual({ status: 200, position: 1 });
  expect((await get("race", "/messages")).messages).toEqual(winner.messages);
});

test("pages through the truth, across appends and summaries", async () => {
  const messages = Array.from({ length: 23 }, (_, index) => say(`message ${index}`));
  const summary = { refs: ["r1-abcdef"], text: "In short.", at: 0 };
  for (let from = 0; from < 23; from += 5) {
    await post("paged", "/messages", { at: from, messages: messages.slice(from, from + 5) });
    await post("paged", "/summaries", { at: from / 5, summaries: [summary] });
  }
  for (const limit of [1, 7, 23, 100]) {
    const read = [];
    for (let from = 0; from !== null; ) {
      const page = await get("paged", `/messages?from=${from}&limit=${limit}`);
      read.push(...page.messages);
      from = page.next;
    }
    expect(read).toEqual(messages);
  }
  expect(await get("paged", "/messages?from=99")).toEqual({ messages: [], next: null, position: 23 });
  expect(await get("paged", "/summaries")).toEqual({ summaries: Array(5).fill(summary) });
});

test("a view shows the stored summaries, after a restart too", async () => {
  const persist = temporaryFolder();
  const summaries = [firstSummary()];
  const before = await startWorker({ persist });
  await before.post(at("short", "/messages"), { at: 0, messages: history(1) });
  await before.post(at("short", "/summaries"), { at: 0, summaries });
  const first = await (await before.call(at("short", "/view"))).json();
  before.process.kill("SIGKILL");
  await before.stop();
  expect(first.body[2].content).toContain(summaries[0].text);

  const after = await startWorker({ persist });
  onTestFinished(after.stop);
  await after.post(at("short", "/messages"), { at: 3, messages: step(2) });
  const second = await (await after.call(at("short", "/view"))).json();
  expect(second).toEqual(compact(history(2), { summaries }));
  expect(second.body.slice(0, 3)).toEqual(first.body);
});

test("refuses a summary of nothing, and summaries that are not in the log", async () => {
  await post("strict", "/messages", { at: 0, messages: history(1) });
  const empty = await post("strict", "/summaries", { at: 0, summaries: [{ ...firstSummary(), refs: [] }] });
  expect(empty).toMatchObject({ status: 400, error: { path: "summaries[0].refs" } });
  const { error } = await get("strict", "/view", { "x-pinfold-options": '{"summaries":[]}' });
  expect(error).toMatchObject({ code: "invalid_option", path: "x-pinfold-options.summaries" });
});

test("gives back a 10 MB result exactly, and refuses to grow past what a view can read", async () => {
  const text = hugeText();
  await post("huge", "/messages", { at: 0, messages: [say("Build it."), ...step(1, text)] });
  expect((await get("huge", "/messages?from=2")).messages[0].content === text).toBe(true);
  const { ref } = (await get("huge", "/view")).report.changes[0];
  expect((await post("huge", "/recall", { ref, maxTokens: 1e9 })).text === text).toBe(true);

  const refusal = await post("huge", "/messages", { at: 3, messages: step(2, text) });
  expect(refusal).toMatchObject({ status: 413, error: { code: "conversation_full" } });
  expect(await post("huge", "/messages", { at: 3, messages: step(2) })).toEqual({ status: 200, position: 5 });
});

test("keeps integers above 2^53, in the truth, the view and a retry", async () => {
  const message = '{"role":"user","content":"a","serial":9007199254740993,"like":"9007199254740993n"}';
  const append = (text: string) =>
    worker.call(at("exact", "/messages"), { method: "POST", body: `{"at":0,"messages":[${text}]}` });
  expect((await append(message)).status).toBe(200);
  expect((await append(message)).status).toBe(200);
  expect((await append(message.replace("993,", "992,"))).status).toBe(409);
  for (const rest of ["/messages", "/view"])
    expect(await (await worker.call(at("exact", rest))).text()).toContain(message);
});

test.each([
  [{ messages: [say("a")] }, "at"],
  [{ at: 0, messages: say("a") }, "messages"],
  [{ at: 0, messages: [say(7)] }, "messages[0].content"],
  [{ at: 0, messages: [say("a")], expiresIn: 1.8e12 }, "expiresIn"],
])("refuses the append %j and stores nothing", async (batch, path) => {
  expect(await post("refused", "/messages", batch)).toMatchObject({ status: 400, error: { path } });
  expect(await get("refused", "/messages")).toMatchObject({ error: { code: "not_found" } });
});

test("deletes a conversation, and frees its id", async () => {
  await post("deleted", "/messages", { at: 0, messages: [say("old")] });
  expect((await worker.call(at("deleted"), { method: "DELETE" })).status).toBe(204);
  expect((await worker.call(at("deleted", "/view"))).status).toBe(404);
  await post("deleted", "/messages", { at: 0, messages: [say("new")] });
  expect((await get("deleted", "/messages")).messages).toEqual([say("new")]);
});

test("refuses an append that names a conversation which has been deleted and begun again", async () => {
  const append = (position: number, generation?: string) =>
    worker.post(
      at("again", "/messages"),
      { at: position, messages: [say("a")] },
      generation ? { [GENERATION]: generation } : {},
    );
  const old = (await append(0)).headers.get(GENERATION)!;
  await worker.call(at("again"), { method: "DELETE" });
  await append(0);
  expect(await (await append(1, old)).json()).toMatchObject({
    error: { code: "conflict", message: expect.stringContaining("deleted") },
  });
  const current = (await worker.call(at("again", "/view"))).headers.get(GENERATION)!;
  expect((await worker.call(at("again", "/messages"))).headers.get(GENERATION)).toBe(current);
  expect(await (await append(1, current)).json()).toEqual({ position: 2 });
});

test("folds once when other options rewrite what it has sent, which a peek is not", async () => {
  const folds = async (query = "") => (await get("changed", `/view?${query}`)).report.folds;
  await post("changed", "/messages", { at: 0, messages: history(1) });
  await folds();
  await folds("model=tuned-1&peek=true");
  await post("changed", "/messages", { at: 3, messages: step(2) });
  expect([await folds(), await folds("model=tuned-1")]).toEqual([[], [2]]);
  await post("changed", "/messages", { at: 5, messages: step(3) });
  expect(await folds("model=tuned-1")).toEqual([2]);
});

test("opens and continues a conversation that the service of pinfold 0.1 stored", async () => {
  const persist = temporaryFolder();
  const file = "792d450d05e3d56604227908e01b45b8da19f65deab2bf1692303e3bfcdc731c.sqlite";
  mkdirSync(join(persist, "pinfold-ConversationObject"));
  writeFileSync(join(persist, "pinfold-ConversationObject", file), gunzipSync(releasedFile(`${file}.gz`)));
  const upgraded = await startWorker({ persist });
  onTestFinished(upgraded.stop);
  const read = async (rest: string) => (await upgraded.call(at("team/saved", rest))).text();

  expect(await read("/messages?limit=1")).toContain('{"role":"user","content":"Build it.","serial":9007199254740993}');
  expect(await read("/summaries")).toBe('{"summaries":[{"refs":["r1-ul2ign"],"text":"It built.","at":1}]}');
  const recalled = await upgraded.post(at("team/saved", "/recall"), { ref: "r1-ul2ign", maxTokens: 1e9 });
  expect((await recalled.json()).text === "built é 🙂\n".repeat(80_000)).toBe(true);
  await upgraded.post(at("team/saved", "/messages"), { at: 3, messages: [say("Go on.")] });
  const { body } = JSON.parse(await read("/view"));
  expect(body.slice(2)).toMatchObject([{ content: expect.stringContaining("It built.") }, say("Go on.")]);
});

test.each(RELEASES)("opens, continues and rewinds a conversation that the service of %s stored", async (release) => {
  const persist = temporaryFolder();
  const folder = join(persist, "pinfold-ConversationObject");
  mkdirSync(folder);
  for (const [name, content] of filesOf(release, /sqlite/)) writeFileSync(join(folder, name), content);
  const upgraded = await startWorker({ persist });
  onTestFinished(upgraded.stop);
  const read = async (rest: string) => (await upgraded.call(at(RUN_ID, rest))).json();
  const write = async (rest: string, body: object) =>
    (await (await upgraded.post(at(RUN_ID, rest), body)).json()).position;
  await expectRun({
    log: async () => ({ messages: (await read("/messages")).messages, ...(await read("/summaries")) }),
    view: () => read("/view"),
    append: (messages, { at }) => write("/messages", { at, messages }),
    rewind: (to, { at }) => write("/rewind", { at, to }),
    leftBehind: async () => (await read("/left-behind")).leftBehind,
  });
});

test("goes back once however often it is asked, and then refuses a client that has not read again", async () => {
  const send = (rest: string, body: object, generation: string) =>
    worker.post(at("back", rest), body, { [GENERATION]: generation });
  const begun = await worker.post(at("back", "/messages"), { at: 0, messages: [asked("a"), asked("b")] });
  const old = begun.headers.get(GENERATION)!;
  const current = (await send("/rewind", { at: 2, to: 1 }, old)).headers.get(GENERATION)!;
  await send("/messages", { at: 1, messages: [asked("c")] }, current);
  expect(await (await send("/rewind", { at: 2, to: 1 }, old)).json()).toEqual({ position: 1 });
  expect((await send("/messages", { at: 2, messages: [asked("late")] }, old)).status).toBe(409);
  expect((await send("/rewind", { at: 2, to: 0 }, old)).status).toBe(409);
  expect(await get("back", "/messages?from=1")).toEqual({ messages: [asked("c")], next: null, position: 2 });
  expect(await get("back", "/left-behind")).toEqual({ leftBehind: [{ at: 1, messages: [asked("b")], summaries: [] }] });

  const refusal = { error: { message: expect.stringContaining("withPinfold") } };
  expect([await get("back", "/view"), await post("back", "/recall", { ref: "r1-abcdef" })]).toMatchObject([
    refusal,
    refusal,
  ]);
  expect(await post("back", "/rewind", { at: 2, to: 3 })).toMatchObject({ status: 400, error: { path: "to" } });
  expect(await post("never", "/rewind", { at: 0, to: 0 })).toMatchObject({ status: 404 });
});

test("refuses a delete that names an older state", async () => {
  const append = async (position: number) =>
    (await worker.post(at("stale", "/messages"), { at: position, messages: [say("a")] })).headers.get(GENERATION)!;
  const remove = async (query: string, generation: string) =>
    (await worker.call(at("stale", query), { method: "DELETE", headers: { [GENERATION]: generation } })).status;
  const old = await append(0);
  await append(1);
  expect([await remove("?at=1", old), await remove("?at=2", old), await remove("?at=2", old)]).toEqual([409, 204, 204]);
  const current = await append(0);
  expect([await remove("", old), await remove("?at=1", old)]).toEqual([409, 409]);
  expect((await get("stale", "/messages")).position).toBe(1);
  expect(await remove("", current)).toBe(204);
});

test("a conversation expires, unless its expiry is moved or lifted", async () => {
  for (const [id, expiresIn] of [
    ["moved", 3600],
    ["lifted", null],
    ["expired", undefined],
  ]) {
    await post(id, "/messages", { at: 0, messages: [say("a")], expiresIn: 3 });
    expect(await post(id, "/messages", { at: 1, messages: [say("b")], expiresIn })).toMatchObject({ status: 200 });
  }
  const status = async (id: string) => (await worker.call(at(id, "/view"))).status;
  await expect.poll(() => status("expired"), { timeout: 60_000, interval: 200 }).toBe(404);
  expect([await status("moved"), await status("lifted")]).toEqual([200, 200]);
});

test("a runtime killed while clients append keeps every acknowledged message once, in order", async () => {
  const persist = temporaryFolder();
  const nth = (index: number) => say(`${index} ${"x".repeat(index % 7 === 3 ? 1_200_000 : 100)}`);
  const acknowledged = [0, 0, 0, 0];

  for (const killAt of [20, 45, 70, undefined]) {
    const runtime = await startWorker({ persist });
    try {
      for (const [client, count] of acknowledged.entries()) {
        const { messages = [] } = await (await runtime.call(at(`client-${client}`, "/messages?limit=1000"))).json();
        // The append that was under way may have been stored without its answer getting out.
        expect([count, count + 1]).toContain(messages.length);
        expect(messages.every(({ content }, index) => content === nth(index).content)).toBe(true);
      }
      if (!killAt) break;

      const clients = acknowledged.map(async (_, client) => {
        for (;;) {
          const batch = { at: acknowledged[client], messages: [nth(acknowledged[client])] };
          const response = await runtime.post(at(`client-${client}`, "/messages"), batch).catch(() => undefined);
          if (!response) return;
          expect(response.status).toBe(200);
          acknowledged[client]++;
          if (acknowledged.reduce((sum, count) => sum + count) >= killAt) runtime.process.kill("SIGKILL");
        }
      });
      await Promise.all(clients);
      expect(runtime.process.killed).toBe(true);
    } finally {
      await runtime.stop();
    }
  }
});
