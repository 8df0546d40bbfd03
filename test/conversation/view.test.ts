import { afterEach, expect, test, vi } from "vitest";
import { memoryStore, openConversation } from "../../src/conversation/index.js";
import { compact } from "../../src/index.js";
import { bindingModel } from "../support/provider.js";
import { history, say, step, testLog } from "./support/history.js";

afterEach(() => void vi.useRealTimers());

const CLAUDE = { model: "claude-opus-5-5", format: "anthropic", fold: "pressure" } as const;

const thoughtStep = (number: number) => [
  {
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Let me see.", signature: `s${number}` },
      { type: "tool_use", id: `t${number}`, name: "bash", input: { command: `npm test ${number}` } },
    ],
  },
  say([{ type: "tool_result", tool_use_id: `t${number}`, content: testLog(600, `suite${number}`) }]),
];

/** An agent on a model that checks its signatures. Each request opens the conversation anew, as a server would. */
async function agent(store = memoryStore()) {
  const claude = bindingModel("anthropic");
  const open = (options = {}) => openConversation(store, "test", { ...CLAUDE, ...options });
  await open().append([say("Fix the tests.")], { at: 0 });
  async function request(options = {}) {
    const { body: messages, report } = await open(options).view();
    claude.check({ messages });
    claude.sign({ messages }, `s${report.steps + 1}`);
    await open().append(thoughtStep(report.steps + 1), { at: await open().position() });
    return report.folds;
  }
  return { open, request, claude };
}

test.each([
  ["another cap", { capTokens: 100 }],
  ["a function among its options", { pin: (_, index) => index === 2 }],
])("folds once when it meets %s, and signed thinking stays valid", async (_, options) => {
  const { request } = await agent();
  for (let at = 0; at < 3; at++) expect(await request()).toEqual([]);
  for (let at = 3; at < 6; at++) expect(await request(options)).toEqual([3]);
  expect(await request()).toEqual([3, 6]);
});

test("does not fold for options that change no view, nor for a peek with others", async () => {
  const { request, open } = await agent();
  for (let at = 0; at < 4; at++) {
    expect(await request({ window: 500_000 + at, overhead: at })).toEqual([]);
    await open({ capTokens: 100 }).peek();
  }
});

test("a view with other options that is replaced before it is answered costs no fold", async () => {
  const { request, open } = await agent();
  await request();
  await request();
  expect((await open({ capTokens: 100 }).view()).report.folds).toEqual([2]);
  expect([await request(), await request()]).toEqual([[], []]);
});

test("folds once when it goes on from what pinfold 0.1 stored", async () => {
  const store = memoryStore();
  const items = [say("Fix the tests."), ...thoughtStep(1), ...thoughtStep(2)];
  const entry = { version: 1, index: 0, kind: "messages", messages: 5, summaries: 0, items };
  await store.open("test").append(0, JSON.stringify(entry));
  const log = store.open("test");
  const conversation = openConversation(store, "test", CLAUDE);
  const first = await conversation.view();
  expect(JSON.stringify(first.body)).not.toContain("signature");
  expect(await conversation.view()).toEqual(first);
  expect(await log.size()).toBe(2);

  await conversation.append(thoughtStep(3), { at: 5 });
  const { body, report } = await conversation.view();
  expect(report.folds).toEqual([2]);
  expect(body.slice(0, 5)).toEqual(first.body);
  expect(JSON.stringify(body)).toContain('"signature":"s3"');
});

test.each([
  [{}, [2]],
  [{ fold: "pressure" }, []],
  [{ preset: "safe" }, []],
])("without signed thinking, other options fold only where folds may be made to save: %j", async (options, folds) => {
  const conversation = openConversation(memoryStore(), "test", options);
  await conversation.append(history(1), { at: 0 });
  await conversation.view();
  await conversation.append(history(2).slice(3), { at: 3 });
  expect((await conversation.view({ capTokens: 100 })).report.folds).toEqual(folds);
});

test("keeps the time of each request, and so folds after a pause that the cache did not outlast", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const store = memoryStore();
  const options = { model: "gpt-5", cache: { lifetime: 300_000 } };
  const open = () => openConversation(store, "test", options);
  const times: number[] = [];
  await open().append(history(0), { at: 0 });
  for (const [at, seconds] of [0, 5, 5, 5, 5, 5, 3600, 5].entries()) {
    if (at > 0) await open().append(step(at), { at: 2 * at - 1 });
    vi.advanceTimersByTime(seconds * 1000);
    times.push(Date.now());
    expect(await open().view()).toEqual(compact(history(at), { ...options, times }));
  }
  const view = await open().view();
  expect(view.report.folds).toEqual([6]);
  expect(compact(history(7), options).report.folds).toEqual([]);

  // The answer may be under way, so the same request is not made anew.
  vi.advanceTimersByTime(3_600_000);
  expect(await open().view()).toEqual(view);
});

test("a view is recorded once, and neither a peek nor the view of nothing is", async () => {
  const store = memoryStore();
  const conversation = openConversation(store, "test");
  await conversation.view();
  await conversation.append(history(), { at: 0 });
  expect(await conversation.peek()).toEqual(compact(history()));
  expect(await store.open("test").size()).toBe(1);
  await Promise.all([conversation.view(), conversation.view()]);
  expect(await store.open("test").size()).toBe(2);
});

test("a conversation that cannot be written is still viewed, with a warning", async () => {
  const store = memoryStore();
  await openConversation(store, "test").append(history(), { at: 0 });
  const readOnly = { open: (id) => ({ ...store.open(id), append: () => Promise.reject(new Error("read-only")) }) };
  const { body, report } = await openConversation(readOnly, "test").view();
  expect(body).toEqual(compact(history()).body);
  expect(report.warnings).toContain("this view could not be recorded: read-only");
});

test.each([1, 3, 5, 7, 9])("after a rewind to %i signed thinking stays valid, across an earlier fold", async (to) => {
  const { request, open } = await agent();
  for (let at = 0; at < 5; at++) await request(at < 2 ? {} : { capTokens: 100 });
  await open().rewind(to, { at: 11 });
  for (let at = 0; at < 3; at++) expect(await request({ capTokens: 100 })).toEqual(to < 5 ? [] : [2]);
});

test("folds once when a message is edited under later signed thinking", async () => {
  const { request, open } = await agent();
  for (let at = 0; at < 3; at++) await request();
  const editor = open();
  await editor.save((await editor.log()).messages.with(0, say("Fix only one test.")));
  expect([await request(), await request()]).toEqual([[3], [3]]);
});

test("does not fold because an answer was saved as it grew", async () => {
  const conversation = openConversation(memoryStore(), "test");
  for (let steps = 1; steps < 4; steps++) {
    await conversation.save([...history(steps - 1), { role: "assistant", content: "Let me" }]);
    await conversation.save(history(steps));
    expect(await conversation.view()).toEqual(compact(history(steps)));
  }
});

test("an answer that is made again after a pause is a new request, at its own time", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const options = { model: "gpt-5", cache: { lifetime: 300_000 } };
  const conversation = openConversation(memoryStore(), "test", options);
  for (let at = 0; at < 8; at++) {
    await conversation.save(history(at));
    expect((await conversation.view()).report.folds).toEqual([]);
  }
  vi.advanceTimersByTime(3_600_000);
  await conversation.rewind(13, { at: 15 });
  expect((await conversation.view()).report.folds).toEqual([6]);
  await conversation.save(history(7));
  expect((await conversation.view()).report.folds).toEqual([6]);
});
