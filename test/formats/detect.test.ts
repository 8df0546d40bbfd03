import { expect, test } from "vitest";
import { compact, PinfoldError, recallTool } from "../../src/index.js";
import { png } from "../support/media.js";
import { messagesOf } from "../support/parts.js";
import { FORMATS, render, TALKING } from "../support/render.js";
import { run, step, story } from "../support/story.js";

const formatOf = (body: unknown) => compact(body).report.format;
const user = { role: "user", content: "Hello." };

test.each(TALKING)("%s is detected in a body and in a bare array, after any plain talk", (format) => {
  const body = render(format, story([{ text: "Sure.", user: "Go on.", userImage: png(9, 9) }, step(run("ls", "a"))]));
  expect([formatOf(body), formatOf(messagesOf(body))]).toEqual([format, format]);
  expect(formatOf(JSON.parse(JSON.stringify(messagesOf(body))))).toBe(format);
});

test.each(TALKING)("%s is detected from its first request", (format) => {
  expect(formatOf(render(format, story([], { maxTokens: 100 })))).toBe(format);
});

test.each([
  ["openai-responses", { model: "gpt-5", input: "Hello." }],
  ["gemini", { contents: "Hello." }],
  ["gemini-interactions", { model: "gemini-3-pro", input: "Hello." }],
  ["gemini-interactions", { input: [{ type: "text", text: "Hello." }] }],
  ["gemini", { contents: ["Hello.", { inlineData: { mimeType: "image/png", data: png(9, 9) } }] }],
  ["gemini", { contents: { role: "user", parts: [{ text: "Hello." }] } }],
  ["ai-sdk", { model: { modelId: "gpt-5" }, system: "Be brief.", messages: [user] }],
])("a %s shorthand is counted and comes back as it is", (format, request) => {
  const { body, report } = compact(request);
  expect(body).toBe(request);
  expect(report.format).toBe(format);
  expect(report.tokensBefore).toBeGreaterThan(4);
});

test.each<[unknown, string, RegExp]>([
  [[{ id: "1", role: "user", parts: [{ type: "text", text: "Hi" }] }], "messages[0].parts", /convertToModelMessages/],
  [[{ speaker: "me", says: "Hi" }], "messages[0]", /no known format.*speaker,says/],
  [{ prompt: "Once upon a time" }, "messages", /not a request/],
  [
    [user, { role: "assistant", content: [{ type: "tool_use" }, { type: "tool-call" }] }],
    "messages[1]",
    /could be ai-sdk or anthropic/,
  ],
  [
    [user, { role: "tool", tool_call_id: "a", content: "" }, { role: "assistant", content: [{ type: "tool_use" }] }],
    "messages[2].content[0].type",
    /has no tool_use/,
  ],
  [{ input: [{ type: "function_call", name: "a" }] }, "input[0].call_id", /expected a string, got nothing/],
  [{ input: 5 }, "input", /expected an array/],
  [
    { contents: [{ role: "user", parts: [{ functionResponse: { name: "a", response: "b" } }] }] },
    "contents[0].parts[0].functionResponse.response",
    /expected an object/,
  ],
  [
    [{ role: "user", content: [{ toolResult: { toolUseId: "a", content: "b" } }] }],
    "messages[0].content[0].toolResult.content",
    /expected an array/,
  ],
  [
    [{ role: "tool", content: [{ type: "tool-result", toolCallId: "a", result: "b" }] }],
    "messages[0].content[0].output",
    /expected an object/,
  ],
  [
    [
      { type: "human", content: "Hi" },
      { type: "remove", content: [] },
    ],
    "messages[1].type",
    /one of human, ai/,
  ],
])("bad input %# names its place and its cause", (body, path, cause) => {
  expect(() => compact(body)).toThrow(expect.objectContaining({ path, message: expect.stringMatching(cause) }));
});

test.each(TALKING)("%s: whatever one field is replaced by, the answer is a view or a PinfoldError", (format) => {
  const calls = [
    run("make", "a\n".repeat(200), { shape: "mcp" }),
    run("shot", "b", { image: png(9, 9) }),
    { name: "get", input: {}, result: { a: ["x ".repeat(200)] } },
  ];
  const turns = [
    { thinking: "Hm.", text: "So.", calls, user: "Yes.", userImage: png(9, 9) },
    { text: "Well.", user: "Go." },
    step(run("ls", "a")),
  ];
  const tools = [{ name: "bash", description: "Runs.", schema: {} }];
  const body = render(format, story(turns, { tools, maxTokens: 9, cacheMarkers: true }));
  const crashes: string[] = [];
  (function spoil(holder: any, path: string) {
    for (const [key, value] of Object.entries(holder)) {
      for (const wrong of [null, 7, "text", [], {}, [null]]) {
        holder[key] = wrong;
        try {
          for (const options of [
            { capTokens: 30, maxFileTokens: 30 },
            { foldAt: [3], keepSteps: 1, thinking: "strip" as const },
            { window: 150 },
          ])
            compact(body, options);
        } catch (error) {
          if (!(error instanceof PinfoldError)) crashes.push(`${path}.${key} = ${JSON.stringify(wrong)}: ${error}`);
        }
      }
      holder[key] = value;
      if (typeof value === "object" && value && !ArrayBuffer.isView(value) && key !== "lc_kwargs")
        spoil(value, `${path}.${key}`);
    }
  })(body, "");
  expect(crashes).toEqual([]);
});

test.each(FORMATS)("%s has a recall tool that takes a ref, or tools to load", (format) => {
  expect(JSON.stringify(recallTool(format))).toMatch(/pinfold_recall.*"ref\\?":.*"tools\\?":.*required\\?":\[\]/);
});

test("ai-sdk is detected from signed reasoning alone, so that a fold knows to remove it", () => {
  const reasoning = { type: "reasoning", text: "Hm.", providerOptions: { anthropic: { signature: "s" } } };
  const messages = [
    { role: "user", content: "Hi." },
    { role: "assistant", content: [reasoning, { type: "text", text: "Hello." }] },
  ];
  expect(compact(messages).report.format).toBe("ai-sdk");
});
