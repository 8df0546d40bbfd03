// The checkers that the promises rely on must be able to fail.
import { expect, test } from "vitest";
import { png } from "../support/media.js";
import { messagesOf } from "../support/parts.js";
import { bindingModel, checkRequest } from "../support/provider.js";
import { type FormatName, PAIRED, render, SIGNED, signatureOf } from "../support/render.js";
import { run, type Story, story } from "../support/story.js";

const turn = (number: number) => ({
  thinking: `Thought ${number}.`,
  calls: [run(`make ${number}`, `Made ${number}.`), run("ls", "a.ts")],
});
const pictures = (count: number, side: number) => Array(count).fill({ type: "image", source: { data: png(side, 9) } });
const tools = [{ name: "bash", description: "Runs.", schema: {} }];
const sound = (more: Partial<Story> = {}) => story([turn(1), turn(2), turn(3)], { system: undefined, tools, ...more });

test.each(PAIRED)("%s: broken pairs and lone surrogates are refused", (format) => {
  const checkWithout = (from: number, count: number) => () => {
    const body = render(format, sound());
    messagesOf(body).splice(from, count);
    checkRequest(format, body);
  };
  expect(checkWithout(0, 0)).not.toThrow();
  expect(checkWithout(-1, 1)).toThrow(/has no result/);
  expect(checkWithout(1, format === "openai-responses" || format === "gemini-interactions" ? 3 : 1)).toThrow(
    /has no call|next message/,
  );
  const twice = [run("a", "a", { id: "x" }), run("b", "b", { id: "x" })];
  expect(() => checkRequest(format, render(format, story([{ calls: twice }])))).toThrow(/used twice/);
  expect(() => checkRequest(format, render(format, sound({ task: "half \ud83d" })))).toThrow(/lone surrogate/);
});

test.each<[FormatName, RegExp, (messages: any[], body: any) => unknown]>([
  ["anthropic", /blank/, (messages) => messages[2].content.push({ type: "text", text: " " })],
  ["anthropic", /has no result/, (messages) => messages[2].content.unshift({ type: "text", text: "Here:" })],
  ["anthropic", /error result/, (messages) => Object.assign(messages[2].content[0], { is_error: true, content: "" })],
  ["anthropic", /first message/, (messages) => messages.shift()],
  ["anthropic", /at most 4/, (messages) => Object.assign(messages[2].content[0], { cache_control: {} })],
  ["anthropic", /must not be empty/, (messages) => messages.push({ role: "assistant", content: [] })],
  ["anthropic", /must precede/, (messages) => messages.push({ role: "system", content: "A." }, messages[0])],
  ["anthropic", /must follow/, (messages) => messages.splice(2, 0, { role: "system", content: "A." })],
  ["anthropic", /2000 pixels/, (messages) => messages[0].content.push(...pictures(20, 9), ...pictures(1, 2001))],
  ["anthropic", /too many images/, (messages) => messages[0].content.push(...pictures(101, 9))],
  ["ai-sdk", /must precede/, (messages) => messages.splice(1, 0, { role: "system", content: "A." }, messages[0])],
  ["gemini-interactions", /only content/, (steps) => Object.assign(steps[4], { result: [{ type: "input_text" }] })],
  ["openai-chat", /tool_calls/, (messages) => messages.push({ role: "assistant", content: "Done.", tool_calls: [] })],
  ["openai-chat", /only text/, (messages) => Object.assign(messages[2], { content: [{ type: "image_url" }] })],
  ["openai-responses", /needs its reasoning/, (items) => items.splice(1, 1)],
  ["openai-responses", /following item/, (items) => items.splice(2, 4)],
  ["openai-responses", /input parts/, (items) => Object.assign(items[4], { output: [{ type: "text", text: "a" }] })],
  [
    "gemini",
    /must be an object/,
    (contents) => Object.assign(contents[2].parts[0].functionResponse, { response: "a" }),
  ],
  ["gemini", /must follow/, (contents) => contents.splice(1, 0, { role: "model", parts: [{ text: "Well." }] })],
  ["gemini", /thought signature/, (contents) => delete contents[5].parts[1].thoughtSignature],
  ["bedrock", /alternate/, (messages) => messages.splice(3, 0, { role: "user", content: [{ text: "More." }] })],
  ["bedrock", /toolConfig/, (_, body) => delete body.toolConfig],
  ["bedrock", /at most 4/, (messages) => messages[2].content.push({ cachePoint: {} }, { cachePoint: {} })],
  ["ai-sdk", /is a string/, (messages) => Object.assign(messages[2].content[0].output, { value: {} })],
  ["langchain", /instances/, (messages) => messages.push({ type: "ai", content: "Done." })],
])("%s: refuses with %s", (format, rule, spoil) => {
  const body = render(format, sound({ cacheMarkers: true, system: format === "anthropic" ? "Be brief." : undefined }));
  checkRequest(format, body);
  spoil(messagesOf(body), body);
  expect(() => checkRequest(format, body)).toThrow(rule);
});

test.each(SIGNED)("%s: thinking is bound to its prefix, and may go only from the front", (format) => {
  const model = bindingModel(format);
  for (const number of [1, 2, 3])
    model.sign(render(format, sound({ turns: sound().turns.slice(0, number - 1) })), signatureOf(number));
  const check =
    (...turns: Story["turns"]) =>
    () =>
      model.check(render(format, sound({ turns })));
  const bare = (number: number) => ({ ...turn(number), thinking: undefined });
  const edited = { ...turn(1), calls: [run("make 1", "[cut]"), run("ls", "a.ts")] };
  expect(check(turn(1), turn(2), turn(3))).not.toThrow();
  expect(check(bare(1), turn(2), turn(3))).not.toThrow();
  expect(check(edited, bare(2), bare(3))).not.toThrow();
  expect(check(edited, turn(2))).toThrow("bound to a different conversation");
  expect(check(turn(1), bare(2), turn(3))).toThrow("bound to a different conversation");
});
