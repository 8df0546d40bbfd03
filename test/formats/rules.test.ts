// Providers' rules on a request's order and shape, and what they charge for.
import { HumanMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { mediaLimitOf } from "../../src/formats/models.js";
import { readRequest } from "../../src/formats/read.js";
import { compact } from "../../src/index.js";
import { work } from "../faults/view.js";
import { pdf, png } from "../support/media.js";
import { messagesOf, partsOf } from "../support/parts.js";
import { render, SIGNED } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const TASK = { role: "user", content: "Fix the build." };
const sealed = (length: number) => "c2VhbGVk".repeat(length / 8);
const tokens = (body: unknown, options = {}) => compact(body, options).report.tokensBefore;
const replying = (...content: unknown[]) => [TASK, { role: "assistant", content }, TASK];

describe.each(SIGNED)("system messages in %s", (format) => {
  const turns = work(30).map((_, at) => ({
    calls: [run(`make ${at}`, "ok")],
    text: passingLog(20, `plan${at}`),
    system: at === 3 || at === 9 ? `Rule ${at}.` : undefined,
    user: at === 5 || at === 12 || at === 28 ? `Keep API ${at}.` : undefined,
  }));
  const viewAfter = (count: number) =>
    compact(render(format, story(turns.slice(0, count), { reminder: "Agents: explore." })), {
      window: 6000,
      score: ({ step }) => step,
    });

  test("wait behind the notice and the user's text for the next turn that is left", () => {
    const parts = partsOf(format, viewAfter(30).body).filter(({ text }) => text !== "You are a coding agent.");
    const before = parts.slice(
      0,
      parts.findIndex(({ kind }) => kind === "call" || kind === "assistant"),
    );
    expect(before.map(({ kind }) => kind).join(" ")).toMatch(/^(user ){3,}system system system$/);
    expect(before.slice(-3).map(({ text }) => text)).toEqual(["Agents: explore.", "Rule 3.", "Rule 9."]);
  });

  test("stay where they are between folds", () => {
    const quiet = [...turns.keys()].filter((at) => at > 12 && !viewAfter(at).report.folds.includes(at));
    expect(quiet).not.toEqual([]);
    for (const at of quiet) {
      const earlier = messagesOf(viewAfter(at - 1).body);
      expect(messagesOf(viewAfter(at).body).slice(0, earlier.length)).toEqual(earlier);
    }
  });
});

test("a system message for another model keeps its place", () => {
  const { body } = compact(render("ai-sdk", story(work(30), { model: "gpt-5", reminder: "Be brief." })), {
    window: 3000,
  });
  expect(body.prompt.slice(1, 4).map(({ role }: any) => role)).toEqual(["user", "system", "user"]);
});

test.each([
  ["anthropic", [TASK, { role: "system", output_config: { effort: "low" } }]],
  ["bedrock", [{ role: "user", content: [{ text: "Go." }] }, { role: "system" }]],
  ["gemini", [{ role: "user", parts: [{ text: "Go." }] }, { role: "model" }]],
  ["gemini-interactions", [{ type: "user_input" }, { type: "model_output" }]],
])("a message of %s without content is read", (format, messages) => {
  expect(compact(messages)).toMatchObject({ body: messages, report: { format } });
});

describe("what only the provider can read has a price", () => {
  const blob = sealed(16_000);
  const aiReasoning = (providerOptions: object) => ({ type: "reasoning", text: "", providerOptions });
  test.each<[string, unknown]>([
    ["omitted thinking", replying({ type: "thinking", thinking: "", signature: blob })],
    ["redacted thinking", replying({ type: "redacted_thinking", data: blob })],
    ["thinking through the AI SDK", replying(aiReasoning({ anthropic: { signature: blob } }))],
    [
      "OpenAI's reasoning through the AI SDK",
      replying(...[1, 2].map(() => aiReasoning({ openai: { reasoningEncryptedContent: blob } }))),
    ],
    [
      "thinking through LangChain",
      [{ type: "ai", content: [{ type: "non_standard", value: { type: "redacted_thinking", data: blob } }] }],
    ],
    [
      "reasoning through LangChain",
      [{ type: "ai", content: "", additional_kwargs: { reasoning: { encrypted_content: blob } } }],
    ],
    [
      "thinking on Bedrock",
      [{ role: "assistant", content: [{ reasoningContent: { redactedContent: new Uint8Array(12_000) } }] }],
    ],
    ["thinking through a gateway", [TASK, { role: "assistant", content: "", thinking_blocks: [{ signature: blob }] }]],
    ["a thought signature", [{ role: "model", parts: [{ text: "So.", thoughtSignature: blob }] }]],
    ["a thought of an interaction", [{ type: "thought", signature: blob }]],
    ["a search's pages", replying({ type: "web_search_tool_result", content: [{ encrypted_content: blob }] })],
  ])("%s", (_, body) => {
    expect(tokens(body)).toBeGreaterThan(2600);
    expect(tokens(body)).toBeLessThan(3100);
  });

  test("thinking that shows its text is counted by that", () => {
    expect(tokens(replying({ type: "thinking", thinking: "Hm.", signature: blob }))).toBeLessThan(100);
  });
});

test("a file within a server's result is priced as a file", () => {
  const source = { type: "base64", media_type: "application/pdf", data: pdf(4, 50_000) };
  const fetched = { type: "web_fetch_result", content: { type: "document", source } };
  const direct = replying({ type: "web_fetch_tool_result", content: fetched });
  const wrapped = replying({ type: "tool-result", toolCallId: "a", output: { type: "json", value: fetched } });
  for (const body of [direct, wrapped]) expect(tokens(body, { model: "claude-opus-5-5" }) - 4 * 2300).toBeLessThan(150);
  expect(tokens(direct)).toBeGreaterThan(4 * 2300);
});

test.each(["cache_control", "providerOptions", "signature"])("an argument named %s counts", (key) => {
  const input = { [key]: passingLog(300) };
  for (const type of ["tool_use", "server_tool_use"])
    expect(tokens(replying({ type, id: "a", name: "save", input }))).toBeGreaterThan(6000);
});

describe("a deferred tool", () => {
  const description = passingLog(200);
  const loading = (name: string) => ({
    anthropic: [
      {
        role: "user",
        content: [{ type: "tool_result", tool_use_id: "a", content: [{ type: "tool_reference", tool_name: name }] }],
      },
    ],
    "ai-sdk": [
      {
        role: "tool",
        content: [
          {
            type: "tool-result",
            toolCallId: "a",
            output: {
              type: "content",
              value: [{ type: "custom", providerOptions: { anthropic: { type: "tool-reference", toolName: name } } }],
            },
          },
        ],
      },
    ],
  });
  test.each([
    ["anthropic", [{ name: "big", description, input_schema: {}, defer_loading: true }]],
    ["ai-sdk", { big: { description, inputSchema: {}, providerOptions: { anthropic: { deferLoading: true } } } }],
  ] as const)("costs nothing in %s until a result loads it", (format, tools) => {
    expect(tokens({ tools, messages: loading("other")[format] })).toBeLessThan(100);
    expect(tokens({ tools, messages: loading("big")[format] })).toBeGreaterThan(3000);
  });

  test("costs nothing within a namespace of Responses", () => {
    const tools = [{ type: "namespace", name: "crm", tools: [{ name: "big", description, defer_loading: true }] }];
    expect(tokens({ tools, input: [{ type: "additional_tools", tools }] })).toBeLessThan(100);
  });
});

test("a provider's own summary stays, through the AI SDK and through LangChain", () => {
  const sdk = render("ai-sdk", story(work(30)));
  sdk.prompt[2].content.unshift({
    type: "text",
    text: "SO FAR",
    providerOptions: { anthropic: { type: "compaction" } },
  });
  const chain = render("langchain", story(work(30)));
  chain.messages[2].content = [{ type: "non_standard", value: { type: "compaction", content: "SO FAR" } }];
  for (const body of [sdk, chain])
    expect(JSON.stringify(compact(body, { window: 3000 }).body)).toMatch(/SO FAR.* dropped/);
});

test("Claude takes more pictures with a long window, and tells large ones from small", () => {
  const counts = ["claude-sonnet-4-5", "claude-haiku-5-5", "claude-opus-5-5"].map(
    (model) => mediaLimitOf("claude", model).count,
  );
  expect(counts).toEqual([100, 100, 600]);
  const shots = [png(2000, 900), png(900, 2001)].map((image) => run("shot", "Taken.", { image }));
  const [, { messages }] = readRequest(render("anthropic", story([step(...shots)])), {}).steps as any;
  expect(messages[1].results.map(({ media }: any) => media.large)).toEqual([0, 1]);
});

describe("what a request asks of the cache", () => {
  const asked = (body: unknown) => readRequest(body, {}).cacheAsked;
  const [short, long] = [{ type: "ephemeral" }, { type: "ephemeral", ttl: "1h" }];
  const system = (cache_control: object) => [{ type: "text", text: "Be brief.", cache_control }];
  const model = "claude-opus-5-5";

  test.each(["anthropic", "bedrock", "ai-sdk"] as const)("is in the markers of %s", (format) => {
    const bodies = [true, false].map((cacheMarkers) => render(format, story(work(2), { cacheMarkers })));
    expect(bodies.map(asked)).toEqual(["5m", "none"]);
  });

  test.each<[string | undefined, unknown]>([
    ["1h", { model, cache_control: long, system: "", messages: [TASK] }],
    ["1h", { model, system: system(long), messages: [TASK] }],
    ["5m", { model, system: system(long), messages: [{ role: "user", content: system(short) }] }],
    ["1h", { modelId: model, messages: [{ role: "user", content: [{ text: "Go." }, { cachePoint: { ttl: "1h" } }] }] }],
    ["1h", { model, prompt: [TASK], providerOptions: { anthropic: { cacheControl: long } } }],
    ["1h", { model: { model }, modelSettings: { cache_control: long }, messages: [new HumanMessage("Go.")] }],
    ["none", { model: { model }, messages: [new HumanMessage("Go.")] }],
    ["5m", [{ role: "user", content: system(short) }]],
    [undefined, messagesOf(render("anthropic", story(work(2))))],
    [undefined, { model: "deepseek-v4", system: "", messages: [TASK] }],
    [undefined, { model: "gpt-5", prompt: [TASK] }],
    [undefined, { model: `anthropic/${model}`, messages: [TASK] }],
    [undefined, { model: "gpt-5", input: [TASK] }],
    ["24h", { model: "gpt-5", input: [TASK], prompt_cache_retention: "24h" }],
    ["5m", { model: "gpt-5", messages: [TASK], prompt_cache_retention: "in_memory" }],
    ["30m", { model: "gpt-5.6", input: [TASK], prompt_cache_options: { ttl: "30m" } }],
  ])("is %s in request %#", (expected, body) => {
    expect(asked(body)).toBe(expected);
  });
});

test.each<[string, unknown[]]>([
  ["blocks of another library", [{ role: "user", content: [{ type: "textBlock", text: "Go." }] }]],
  ["a call in a block", replying({ type: "text", text: "So." }, { type: "toolCall", id: "a", name: "bash" })],
  ["a result beside the text", [TASK, { role: "user", content: "", options: { toolResult: { result: "ok" } } }]],
  ["calls beside the text", [TASK, { role: "assistant", content: "", toolInvocations: [{ result: "ok" }] }]],
])("%s: no format knows it, so it is refused unless one is named", (_, messages) => {
  expect(() => compact(messages)).toThrow(expect.objectContaining({ code: "unknown_format" }));
  expect(compact(messages, { format: "openai-chat" }).body).toBe(messages);
});

test("plain talk with an unknown block, or with no calls in its list of calls, passes", () => {
  const upload = {
    role: "user",
    content: [
      { type: "text", text: "Go." },
      { type: "container_upload", file_id: "f" },
    ],
  };
  const messages = [upload, { role: "assistant", content: "Done.", tool_calls: [], function_call: null }];
  expect(compact(messages).body).toBe(messages);
});

test("parts that Gemini does not have are refused", () => {
  const messages = [{ kind: "request", parts: [{ part_kind: "tool-return", content: "ok" }] }];
  expect(() => compact(messages)).toThrow(expect.objectContaining({ code: "unknown_format" }));
});

test("a document in a tool's message of a chat is text", () => {
  const body = render("openai-chat", story([step(run("npm test", ""))]));
  body.messages.at(-1).content = [{ type: "document", document: { id: "a", data: passingLog(2000) } }];
  const { body: view, report } = compact(body);
  expect(report.tokensBefore).toBeGreaterThan(30_000);
  expect(view.messages.at(-1).content).toEqual([
    { type: "document", document: { id: "a", data: expect.stringContaining("omitted") } },
  ]);
});

test("a picture with a damaged header has a ceiling", () => {
  const image = { type: "input_image", image_url: `data:image/png;base64,${png(2 ** 30, 2 ** 30)}` };
  expect(tokens({ model: "gpt-5.6", input: [{ role: "user", content: [image] }] })).toBeLessThan(40_000);
});
