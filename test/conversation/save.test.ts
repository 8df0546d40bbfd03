import * as ai6 from "ai";
import * as ai7 from "ai7";
import { describe, expect, test } from "vitest";
import { ConflictError, memoryStore, openConversation } from "../../src/conversation/index.js";
import { answer, asked, say } from "./support/history.js";

function opened() {
  const store = memoryStore();
  const open = () => openConversation<any>(store, "chat");
  const entries = () => store.open("chat").read(0, Infinity);
  return { store, open, entries, stored: async () => (await open().log()).messages };
}

/** The SDK's own chat with the state that `useChat` gives it, saved at every change. The replies are scripted. */
function chatOf(ai, conversation, replies: object[][], messages = []) {
  const saves: Promise<unknown>[] = [];
  const state = {
    status: "ready",
    get messages() {
      return messages;
    },
    set messages(next) {
      messages = next;
      saves.push(conversation.save(messages));
    },
    snapshot: structuredClone,
    pushMessage: (message) => Object.assign(state, { messages: [...messages, message] }),
    replaceMessage: (index, message) =>
      Object.assign(state, { messages: messages.with(index, structuredClone(message)) }),
  };
  const transport = { sendMessages: async () => ReadableStream.from(replies.shift()) };
  const chat = new ai.AbstractChat({ state, transport });
  return { chat, saved: () => Promise.all(saves) };
}

const words = (...deltas: string[]) => [
  { type: "start-step" },
  { type: "text-start", id: "t" },
  ...deltas.map((delta) => ({ type: "text-delta", id: "t", delta })),
  { type: "text-end", id: "t" },
];
const call = (toolCallId: string) => [
  { type: "start-step" },
  { type: "tool-input-start", toolCallId, toolName: "look" },
  ...['{"url":"ht', 'tps://a.example"}'].map((inputTextDelta) => ({
    type: "tool-input-delta",
    toolCallId,
    inputTextDelta,
  })),
  { type: "tool-input-available", toolCallId, toolName: "look", input: { url: "https://a.example" } },
];
const textsOf = (messages) => messages.map(({ parts }) => parts.map(({ text = "" }) => text).join(""));

describe.each([
  ["6", ai6],
  ["7", ai7],
])("with the chat of AI SDK %s", (_, ai) => {
  test("follows regenerate, edit, withdraw and a reload in the middle of a call", async () => {
    const { open, stored } = opened();
    const started = { type: "start", messageId: "a1", messageMetadata: { at: new Date(5) } };
    const { chat, saved } = chatOf(ai, open(), [
      [started, ...words("One", ".")],
      words("Two."),
      words("Three."),
      call("c1"),
    ]);
    await chat.sendMessage({ text: "Count." });
    await chat.regenerate();
    await chat.sendMessage({ text: "Count. Now.", messageId: chat.messages[0].id });
    await chat.sendMessage({ text: "Look." });
    await saved();
    expect(await stored()).toStrictEqual(chat.messages);
    expect(chat.lastMessage.parts.at(-1)).toMatchObject({ state: "input-available", output: undefined });

    const conversation = open();
    const again = chatOf(ai, conversation, [words("Seen.")], (await conversation.log()).messages);
    await again.chat.addToolOutput({ toolCallId: "c1", output: { title: "A" } });
    await again.chat.sendMessage();
    await again.saved();
    expect(await ai.validateUIMessages({ messages: await stored() })).toHaveLength(4);
    expect(await stored()).toStrictEqual(again.chat.messages);
    again.chat.messages = again.chat.messages.slice(0, 2);
    await again.saved();
    expect(textsOf(await stored())).toEqual(["Count. Now.", "Three."]);
    const left = (await open().leftBehind()).map(({ at, messages }) => [at, ...textsOf(messages)]);
    expect(left).toEqual([
      [1, "One."],
      [1, "Two."],
      [0, "Count."],
      [2, "Look.", "Seen."],
    ]);
  });

  test("stores an answer of four times the steps in about four times the bytes", async () => {
    async function bytesOf(steps: number) {
      const { open, entries, stored } = opened();
      const reply = Array.from({ length: steps }, (_, at) => [
        ...words("word ".repeat(100), "word ".repeat(100)),
        ...call(`c${at}`),
        { type: "tool-output-available", toolCallId: `c${at}`, output: "line\n".repeat(2000) },
        { type: "message-metadata", messageMetadata: { steps: at } },
      ]);
      const { chat, saved } = chatOf(ai, open(), [reply.flat()]);
      await chat.sendMessage({ text: "Go." });
      await saved();
      expect(await stored()).toStrictEqual(chat.messages);
      expect(await open().leftBehind()).toEqual([]);
      return [(await entries()).join("").length, JSON.stringify(chat.messages).length];
    }
    const [[short], [long, content]] = [await bytesOf(10), await bytesOf(40)];
    expect(long / short).toBeLessThan(4.1);
    expect(long / content).toBeLessThan(1.4);
  });
});

test("a log of UI messages refuses a view and a recall, and names the way", async () => {
  const conversation = opened().open();
  await conversation.append([{ id: "empty", role: "assistant", parts: [] }], { at: 0 });
  await conversation.rewind(1, { at: await conversation.append([asked("a")], { at: 1 }) });
  for (const call of [conversation.view(), conversation.peek(), conversation.recall({ ref: "r1-abcdef" })]) {
    await expect(call).rejects.toThrow(/UI messages; withPinfold from pinfold\/ai-sdk .* meter/);
  }
});

test.each([
  ["a model's message among UI messages", [asked("a"), say("b")], /^messages\[1\]: this conversation holds UI/],
  ["a UI message among a model's", [say("a"), asked("b")], /^messages\[1\]\.parts: this is a UIMessage/],
  ["what would not come back", [{ ...asked("a"), metadata: new Map() }], /^messages\[0\]\.metadata: an instance/],
  ["the argument of onFinish", { messages: [] }, /^messages: expected an array/],
  ["too many", Array(200_001).fill(asked("a")), /holds up to 200000/],
])("refuses to save %s", async (_, messages, cause) => {
  const { open, entries } = opened();
  await expect(open().save(messages)).rejects.toThrow(cause);
  expect(await entries()).toEqual([]);
});

test("only a change to what is stored takes version 2, and the same list again takes no entry", async () => {
  const { open, entries } = opened();
  const conversation = open();
  const lists = [
    [asked("a")],
    [asked("a"), answer("b")],
    [asked("a"), answer("b")],
    [asked("c")],
    [asked("c"), answer("d")],
  ];
  expect(await Promise.all(lists.map(conversation.save))).toEqual([1, 2, 2, 1, 2]);
  expect((await entries()).map((entry) => JSON.parse(entry).version)).toEqual([1, 1, 2, 1]);
});

test("sees a message that was changed in place, and stores it as it was at the call", async () => {
  const { open, stored } = opened();
  const [conversation, messages] = [open(), [answer("a")]];
  await conversation.save(messages);
  messages[0].parts[0].text = "ab";
  const saved = conversation.save(messages);
  messages[0].parts[0].text = "abc";
  await saved;
  expect(await stored()).toEqual([{ ...answer("ab"), id: "a" }]);
});

test("messages that have been through JSON and the SDK's validator leave nothing behind", async () => {
  const { open, stored } = opened();
  const { parts, ...rest } = asked("a");
  const first = [{ parts, ...rest }, answer("b")];
  await open().save(first);
  const messages = await ai6.validateUIMessages({ messages: JSON.parse(JSON.stringify([...first, asked("c")])) });
  await open().save(messages);
  expect(JSON.stringify(await stored())).toBe(JSON.stringify(messages));
  expect(await open().leftBehind()).toEqual([]);
});

test("a writer that has not read the messages may add to them, and take none out", async () => {
  const { open, stored } = opened();
  await open().save([asked("a"), answer("b")]);
  const longer = [asked("a"), { ...answer("bb"), id: "b" }, asked("c")];
  await open().save(longer);
  const counted = open();
  await counted.position();
  await expect(counted.save([asked("a")])).rejects.toThrow(/call log\(\) first/);

  // A page's first render saves its empty list while the log is being read.
  const page = open();
  const [read, early] = [page.log(), page.save([])];
  await expect(early).rejects.toMatchObject({ code: "conflict" });
  expect(await stored()).toEqual(longer);
  expect(await page.save((await read).messages.slice(0, 1))).toBe(1);
});

test("a stale list is refused, but after a log it is saved, and the other writer's messages are left behind", async () => {
  const { open, stored } = opened();
  const stale = open();
  await stale.log();
  await open().save([asked("a")]);
  const error = await stale.save([asked("b")]).catch((error) => error);
  expect([error instanceof ConflictError, error.name]).toEqual([true, "PinfoldError"]);
  await stale.log();
  await stale.save([asked("b")]);
  expect(await stored()).toEqual([asked("b")]);
  expect(await stale.leftBehind()).toMatchObject([{ at: 0, messages: [asked("a")] }]);
});

test.each([
  ["before", 0],
  ["after", 1],
])("goes on from a write that failed %s it was stored", async (_, writes) => {
  const { store, stored } = opened();
  const log = store.open("chat");
  let fails = false;
  async function append(...args) {
    if (!fails) return log.append(...args);
    if (writes) await log.append(...args);
    throw new Error("connection lost");
  }
  const conversation = openConversation({ open: () => ({ ...log, append }) }, "chat");
  await conversation.save([asked("a"), answer("b")]);
  fails = true;
  await expect(conversation.save([asked("c")])).rejects.toThrow("connection lost");
  fails = false;
  await conversation.save([asked("c"), answer("d")]);
  expect(await stored()).toEqual([asked("c"), answer("d")]);
  expect(await conversation.leftBehind()).toHaveLength(1);
});

test.each([
  ["a place that is not there", '["cut",[],1]', '["cut",[7,"parts"],1]'],
  ["an object's prototype", '["cut",[],1]', '["set",[0,"__proto__","broken"],1]'],
  ["another count", '["cut",[],1]', '["cut",[],0]'],
])("refuses a log whose edits name %s", async (_, right, wrong) => {
  const { open, entries } = opened();
  const conversation = open();
  await conversation.rewind(1, { at: await conversation.save([asked("a"), answer("b")]) });
  const copy = opened();
  for (const [index, entry] of (await entries()).entries())
    await copy.store.open("chat").append(index, entry.replace(right, wrong));
  await expect(copy.stored()).rejects.toMatchObject({ code: "damaged_log" });
});
