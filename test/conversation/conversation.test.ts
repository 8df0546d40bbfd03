import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { memoryStore, openConversation } from "../../src/conversation/index.js";
import { compact, summarize } from "../../src/index.js";
import { storeContract } from "./support/contract.js";
import { firstSummary, history, say, step, testLog } from "./support/history.js";

const shared = memoryStore();
storeContract("the memory store", () => shared);

const open = (options = {}) => openConversation(memoryStore(), "test", options);

test("any value that it accepts comes back as it was", async () => {
  const values = fc.anything({ withBigInt: true, withDate: true, withUnicodeString: true });
  const property = fc.asyncProperty(values, fc.uint8Array(), async (extra, bytes) => {
    const conversation = open();
    const messages = [{ ...say("hello"), extra, more: [bytes, bytes.buffer, new URL("https://example.com/a.png")] }];
    await conversation.append(messages, { at: 0 });
    expect((await conversation.log()).messages).toEqual(messages);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a key named __proto__ stays a key", async () => {
  const conversation = open();
  const extra = Object.fromEntries([["__proto__", { size: 1n }]]);
  await conversation.append([{ ...say("hello"), extra }], { at: 0 });
  const [message] = (await conversation.log()).messages;
  expect(Object.entries(message.extra)).toEqual([["__proto__", { size: 1n }]]);
});

test("changing a message afterwards does not change the log", async () => {
  const conversation = open();
  const message = say("first");
  const appended = conversation.append([message], { at: 0 });
  message.content = "changed";
  await appended;
  (await conversation.view()).body[0].content = "changed again";
  expect((await conversation.log()).messages).toEqual([say("first")]);
});

test("a view's options go over the conversation's", async () => {
  const conversation = open({ window: 9000, reserve: 1000 });
  await conversation.append(history(), { at: 0 });
  expect((await conversation.view()).report.budget).toBe(8000);
  expect((await conversation.view({ window: 5000 })).report.budget).toBe(4000);
});

test("an empty append writes nothing, and still checks its position", async () => {
  const store = memoryStore();
  const conversation = openConversation(store, "test");
  expect(await conversation.append([], { at: 0 })).toBe(0);
  await expect(conversation.append([], { at: 1 })).rejects.toMatchObject({ code: "conflict" });
  expect(await store.open("test").size()).toBe(0);
});

test.each([
  ["a plain chat", {}, []],
  ["a plain chat in a named format", { format: "openai-chat" }, []],
  ["a chat whose format shows late", {}, step(1, "ok")],
])("an append to %s reads one entry, however long it is", async (_, options, late) => {
  const log = memoryStore().open("test");
  const read = vi.fn(log.read);
  const open = () => openConversation({ open: () => ({ ...log, read }) }, "test", options);
  for (let at = 0; at < 50; at++) await open().append([say(`remark ${at}`)], { at });
  const at = await open().append(late, { at: 50 });
  read.mockClear();
  await open().append([say("One more.")], { at });
  expect(read.mock.settledResults.flatMap(({ value }) => value)).toHaveLength(1);
});

test("refuses what would take it past 256 MB, and all that it acknowledged can be read", async () => {
  const conversation = open();
  const large = { ...say("Look."), picture: "한".repeat(20 * 2 ** 20) };
  for (let at = 0; at < 4; at++) await conversation.append([large], { at });
  const refusal = { code: "limit_exceeded", message: expect.stringContaining("256 MB") };
  await expect(conversation.append([large], { at: 4 })).rejects.toMatchObject(refusal);
  await conversation.append([say("Go on.")], { at: 4 });
  const { messages } = await conversation.log();
  expect(messages.map(({ picture }) => picture === large.picture)).toEqual([true, true, true, true, false]);
});

const loop: Record<string, unknown> = {};
loop.self = loop;

test.each([
  ["a class instance", [{ ...say("a"), seen: new Map() }], { at: 0 }, /^messages\[0\]\.seen: an instance of Map/],
  ["a function", [say("a"), { ...say("b"), run() {} }], { at: 0 }, /^messages\[1\]\.run: a function/],
  ["a message that holds itself", [{ ...say("a"), loop }], { at: 0 }, /^messages\[0\]\.loop: .*holds itself/],
  ["a message that compact would refuse", [say("a"), say(7)], { at: 0 }, /^messages\[1\]\.content: /],
  ["a message in no known format", [{ speaker: "me" }], { at: 0 }, /^messages\[0\]: no known format/],
  ["one message for a list", say("a"), { at: 0 }, /^messages: expected an array/],
  ["no position", [say("a")], undefined, /^at: expected a whole number/],
])("refuses %s, and stores none of the batch", async (_, messages, expected, message) => {
  const conversation = open();
  await expect(conversation.append(messages, expected)).rejects.toThrow(message);
  expect(await conversation.position()).toBe(0);
});

test.each([
  [{ refs: ["r1-abcdef"], at: 1 }, /^summaries\[0\]\.text: /],
  [{ refs: [], text: "Nothing.", at: 1 }, /^summaries\[0\]\.refs: /],
])("refuses the summary %j, which no later view could use", async (summary, message) => {
  const conversation = open();
  await expect(conversation.appendSummaries([summary], { at: 0 })).rejects.toThrow(message);
  expect((await conversation.log()).summaries).toEqual([]);
});

const claudeStep = [
  { role: "assistant", content: [{ type: "tool_use", id: "t1", name: "bash", input: {} }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: "ok" }] },
];
const talk = Array.from({ length: 9 }, (_, index) => say(`remark ${index}`));

test.each([
  ["Anthropic's after OpenAI's", [...talk, ...step(1), ...talk], claudeStep, /^messages\[0\].*openai-chat/],
  ["OpenAI's after Anthropic's", [...talk, ...claudeStep, ...talk], step(1), /^messages\[0\]/],
  ["Gemini's after plain talk", talk, [{ role: "user", parts: [{ text: "a" }] }], /^messages: .*gemini.*earlier/],
])("refuses %s, after which no view could be made", async (_, earlier, messages, cause) => {
  const conversation = open();
  for (const [at, message] of earlier.entries()) await conversation.append([message], { at });
  await expect(conversation.append(messages, { at: earlier.length })).rejects.toThrow(cause);
  expect(await conversation.view()).toEqual(compact(earlier));
});

test("plain talk may go on in any format that holds it", async () => {
  const conversation = open();
  await conversation.append(claudeStep, { at: await conversation.append(talk, { at: 0 }) });
  expect((await conversation.view()).report.format).toBe("anthropic");
});

test.each([
  ["its fields in another order", { content: "a", extra: [1, { b: null }], role: "user" }, true],
  ["a field more", { ...say("a"), extra: [1, { b: null, c: null }] }, false],
  ["a field less", { ...say("a"), extra: [1, {}] }, false],
  ["a string for a number", { ...say("a"), extra: ["1", { b: null }] }, false],
  ["an object for an array", { ...say("a"), extra: { 0: 1, 1: { b: null } } }, false],
  ["another text", { ...say("b"), extra: [1, { b: null }] }, false],
])("a message with %s is a retry or not", async (_, again, isRetry) => {
  const conversation = open();
  await conversation.append([{ ...say("a"), extra: [1, { b: null }] }], { at: 0 });
  expect(await conversation.append([again], { at: 0 }).catch(({ code }) => code)).toBe(isRetry ? 1 : "conflict");
});

test("bytes are no retry of the text that stands for them", async () => {
  const conversation = open();
  await conversation.append([{ ...say("a"), icon: "AP8=" }], { at: 0 });
  const again = conversation.append([{ ...say("a"), icon: Uint8Array.of(0, 255) }], { at: 0 });
  await expect(again).rejects.toMatchObject({ code: "conflict" });
});

test("takes summaries from its log alone", async () => {
  expect(() => open({ summaries: [] })).toThrow(/^options\.summaries: .*append/);
  await expect(open().view({ summaries: [] })).rejects.toThrow(/^options\.summaries: .*append/);
});

test("keeps what summarize wrote, so that its model is asked once", async () => {
  const conversation = open();
  await conversation.append(history(1), { at: 0 });
  const text = `${firstSummary().refs[0]} in short:\n${testLog(2, "suite1")}`;
  const ask = vi.fn(async () => text);
  async function summarizeOnce() {
    const { messages, summaries } = await conversation.log();
    const { added } = await summarize(messages, { ask, summaries, minTokens: 100 });
    return conversation.appendSummaries(added, { at: summaries.length });
  }
  expect(await summarizeOnce()).toBe(1);
  ask.mockClear();
  expect(await summarizeOnce()).toBe(1);
  expect(ask).not.toHaveBeenCalled();
  expect((await conversation.view()).body[2].content).toContain(text);
});

test("refuses a bad store, id or option when it is opened", () => {
  expect(() => openConversation(memoryStore, "a")).toThrow(/^store: .*got a function/);
  for (const id of ["", "x".repeat(201), "\ud800", 7])
    expect(() => openConversation(memoryStore(), id)).toThrow(/^id: /);
  expect(() => open({ windw: 1 })).toThrow(/^options\.windw: unknown option/);
});
