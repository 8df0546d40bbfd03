import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { memoryStore, openConversation } from "../../src/conversation/index.js";
import { compact, summarize } from "../../src/index.js";
import { storeContract } from "./support/contract.js";
import { firstSummary, history, RUN_ID, say, step, testLog } from "./support/history.js";
import { expectRun, jsonOf, RELEASES } from "./support/released-run.js";

const shared = memoryStore();
storeContract("the memory store", () => shared);

const own = new Map<string, string[]>();
storeContract("a user's store with only the four methods that it must have", () => ({
  open: (id) => ({
    size: async () => own.get(id)?.length ?? 0,
    read: async (from, to) => own.get(id)?.slice(from, to) ?? [],
    async append(index, entry, after = "") {
      const entries = own.get(id) ?? [];
      const fits = entries.length === index && (entries.at(-1) ?? "").startsWith(after);
      if (fits) own.set(id, [...entries, entry]);
      return fits;
    },
    delete: async () => void own.delete(id),
  }),
}));

test.each(RELEASES)("opens, continues and rewinds what %s kept in memory", async (release) => {
  const store = memoryStore();
  for (const [index, entry] of jsonOf(release, "memory").entries()) await store.open(RUN_ID).append(index, entry);
  expect(await store.list()).toEqual([{ id: RUN_ID, messages: 7 }]);
  await expectRun(openConversation(store, RUN_ID));
});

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

test("a rewind that is retried goes back once, even after later appends", async () => {
  const store = memoryStore();
  const [first, retry] = [openConversation(store, "test"), openConversation(store, "test")];
  await first.append(talk.slice(0, 3), { at: 0 });
  await retry.position();
  await first.append(talk.slice(3, 5), { at: await first.rewind(1, { at: 3 }) });
  expect(await retry.rewind(1, { at: 3 })).toBe(1);
  expect([await first.position(), (await first.leftBehind()).length]).toEqual([3, 1]);
  await expect(retry.delete()).rejects.toMatchObject({ code: "conflict" });
});

test.each([
  [3, { at: 2 }, /^to: expected at most 2/],
  [-1, { at: 2 }, /^to: expected a whole number/],
  [1, undefined, /^at: expected a whole number/],
  [0, { at: 1 }, /the conversation ends at 2/],
])("refuses to go back to %j from %j", async (to, expected, cause) => {
  const conversation = open();
  await conversation.append(talk.slice(0, 2), { at: 0 });
  await expect(conversation.rewind(to, expected)).rejects.toThrow(cause);
  expect(await conversation.position()).toBe(2);
});

test("after a rewind the format is that of the messages that are kept", async () => {
  const conversation = open();
  await conversation.rewind(1, { at: await conversation.append([say("a"), ...claudeStep], { at: 0 }) });
  await conversation.rewind(3, { at: await conversation.append([...step(1), say("b")], { at: 1 }) });
  await expect(conversation.append(claudeStep, { at: 3 })).rejects.toThrow(/openai-chat/);
  expect((await conversation.view()).report.format).toBe("openai-chat");
});

test("a rewind keeps the summaries that were stored before the first message that it leaves behind", async () => {
  const conversation = open();
  const later = { ...firstSummary(), text: "Later.", at: 2 };
  await conversation.save(history(1));
  await conversation.appendSummaries([firstSummary()], { at: 0 });
  await conversation.save(history(2));
  await conversation.appendSummaries([later], { at: 1 });
  await conversation.rewind(4, { at: 5 });
  await conversation.save(history(1));
  expect((await conversation.log()).summaries).toEqual([firstSummary()]);
  await expect(conversation.appendSummaries([later], { at: 2 })).rejects.toMatchObject({ position: 1 });
  await conversation.save([say("Another task.")]);
  expect((await conversation.leftBehind()).map(({ summaries }) => summaries)).toEqual([[later], [], [firstSummary()]]);
});
