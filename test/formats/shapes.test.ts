// What each format has beyond the shapes that the generated conversations use.
import { load } from "@langchain/core/load";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { modelMessageSchema, tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { compact, estimateTokens, recall } from "../../src/index.js";
import { work } from "../faults/view.js";
import { png } from "../support/media.js";
import { messagesOf } from "../support/parts.js";
import { type FormatName, render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog, sourceFile } from "../support/texts.js";

const FAILURE = "FAIL src/cart.test.ts > totals: expected 90, received 100";
const LOG = `${passingLog(500, "a")}\n${FAILURE}\n${passingLog(500, "b")}`;
const CAPPED = expect.stringMatching(/^PASS .*omitted, ref .*\nFAIL src\/cart.*omitted/s);
const STUB = expect.stringMatching(/^\[pinfold: \S+ result of .* elided, ref .*\]$/);
const ELIDING = { cache: false, keepSteps: 1 } as const;
const DROPPING = { window: 2500 };

/** A run of 12 steps with these messages as its first. */
function opening(format: FormatName, ...first: unknown[]) {
  const body = render(format, story(work(12), { system: undefined }));
  messagesOf(body).splice(1, 0, ...first);
  return body;
}

describe("openai-responses", () => {
  const outputOf = (call: object, output: object, options = {}) =>
    compact(opening("openai-responses", call, output), { fold: "auto", cache: { read: 0 }, ...options }).body.input[2];

  test("custom and local shell calls are cut as their commands ask", () => {
    const custom = { type: "custom_tool_call", call_id: "c", name: "shell", input: "npm test" };
    expect(outputOf(custom, { type: "custom_tool_call_output", call_id: "c", output: LOG }).output).toEqual(CAPPED);
    const local = (...command: string[]) => ({
      type: "local_shell_call",
      call_id: "c",
      action: { type: "exec", command },
    });
    const output = { type: "local_shell_call_output", id: "c", output: passingLog(200) };
    expect(outputOf(local("npm", "test"), output).output).toContain("omitted");
    const source = { ...output, output: sourceFile(200) };
    expect(outputOf(local("bash", "-lc", "cat rates.ts"), source)).toBe(source);
  });

  test("a shell call's output keeps each command's streams and outcome", () => {
    const call = { type: "shell_call", call_id: "c", action: { commands: ["npm ci", "npm test"] } };
    const exit = (exit_code: number) => ({ type: "exit", exit_code });
    const commands = (first: string, second: unknown) => [
      { stdout: first, stderr: "", outcome: exit(0) },
      { stdout: "", stderr: second, outcome: exit(1) },
    ];
    const cut = (first: string, options = {}) =>
      outputOf(call, { type: "shell_call_output", call_id: "c", output: commands(first, LOG) }, options).output;
    expect(cut("")).toEqual(commands("", CAPPED));
    expect(cut("added 9 packages")).toEqual(commands("added 9 packages", CAPPED));
    expect(cut("added 9 packages", ELIDING)).toEqual(commands(STUB, ""));
  });

  test("a computer call's screenshot is never elided, and goes with its step", () => {
    const call = { type: "computer_call", call_id: "c", action: { type: "screenshot" } };
    const output = {
      type: "computer_call_output",
      call_id: "c",
      output: { type: "computer_screenshot", image_url: `data:image/png;base64,${png(1024, 768)}` },
    };
    expect(outputOf(call, output, ELIDING)).toBe(output);
    expect(JSON.stringify(compact(opening("openai-responses", call, output), DROPPING).body)).not.toContain(
      "computer_call",
    );
  });

  test.each([
    { type: "compaction", encrypted_content: "abc" },
    { type: "item_reference", id: "msg_0" },
    { type: "mcp_list_tools", id: "m", tools: [] },
    { type: "yet_to_be_invented", id: "x" },
  ])("a $type item is never dropped", (item) => {
    expect(compact(opening("openai-responses", item), DROPPING).body.input).toContain(item);
  });

  test.each(["previous_response_id", "conversation"])("with %s the request passes through, with a warning", (field) => {
    const request = { [field]: "x", input: [{ type: "function_call_output", call_id: "c", output: LOG }] };
    const { body, report } = compact(request, { window: 1000 });
    expect(body).toBe(request);
    expect(report.warnings).toContainEqual(expect.stringContaining(field));
  });
});

describe("the OpenAI Agents SDK's items", () => {
  const call = { type: "function_call", callId: "c", name: "bash", arguments: '{"command":"npm test"}' };
  const result = (output: unknown) => ({ type: "function_call_result", callId: "c", name: "bash", output });
  const viewOf = (output: unknown, options = {}) =>
    compact(opening("openai-responses", call, result(output)), options).body.input[2];

  test("keep the shape of each sort of output", () => {
    const shapes = (text: unknown) => [text, { type: "text", text }, [{ type: "input_text", text }]];
    expect(shapes(LOG).map((output) => viewOf(output, { fold: "never" }))).toEqual(shapes(CAPPED).map(result));
    expect(viewOf({ type: "image", image: { data: png(900, 900) } }, ELIDING)).toEqual(
      result({ type: "text", text: STUB }),
    );
  });

  test("lose a hosted call with its step, unless it is an approval", () => {
    const isKept = (type: string) => {
      const item = { type: "hosted_tool_call", name: "docs", providerData: { type } };
      return compact(opening("openai-responses", item), DROPPING).body.input.includes(item);
    };
    expect([isKept("web_search_call"), isKept("mcp_approval_request")]).toEqual([false, true]);
  });
});

test("gemini-interactions: a value stays a value, and a history that the server holds passes through", () => {
  const body = render(
    "gemini-interactions",
    story([step({ name: "run_tests", input: {}, result: { log: LOG, code: 1 } })]),
  );
  expect(compact(body, { maxFileTokens: 1000 }).body.input.at(-1).result).toEqual({ log: CAPPED, code: 1 });
  const held = { ...body, previous_interaction_id: "x" };
  expect(compact(held, { window: 1000 }).body).toBe(held);
});

describe("anthropic", () => {
  test("a server tool that ends in a later turn keeps both turns, and one that ends at once does not", () => {
    const use = { type: "server_tool_use", id: "srv", name: "web_search", input: {} };
    const result = { type: "web_search_tool_result", tool_use_id: "srv", content: [] };
    const kept = (resultAt: number) => {
      const body = opening("anthropic");
      body.messages[1].content.unshift(use);
      body.messages[resultAt].content.splice(-1, 0, result);
      return JSON.stringify(compact(body, DROPPING).body).match(/"srv"/g)?.length ?? 0;
    };
    expect([kept(1), kept(3)]).toEqual([0, 2]);
  });

  test("a call that is answered over several messages keeps them all", () => {
    const body = opening("anthropic");
    body.messages[2].content[0].status = "running";
    body.messages[6].content.push({
      type: "tool_result",
      tool_use_id: "call_1_0",
      status: "completed",
      content: "Done.",
    });
    const view = compact(body, DROPPING);
    expect(JSON.stringify(view.body).match(/"call_1_0"/g)).toHaveLength(3);
    expect(view.report.warnings.join()).not.toContain("call_1_0");
  });

  test("unknown fields and blocks in a result pass through", () => {
    const body = render("anthropic", story([step(run("npm test", LOG, { shape: "blocks" }))]));
    const [result] = body.messages[2].content;
    result.content.push({ type: "browser_state", url: "a" });
    result.novel = 1;
    const cut = { type: "text", text: expect.stringContaining("omitted") };
    expect(compact(body).body.messages[2].content).toEqual([{ ...result, content: [cut, cut, result.content[2]] }]);
  });
});

describe.each(["gemini", "bedrock", "ai-sdk"] as const)("an MCP result in %s", (format) => {
  const bodyOf = (result: object) =>
    render(format, story([step({ name: "run_tests", input: {}, result }), ...work(1)], { system: undefined }));
  function cut(result: object, options = {}) {
    const [part] = Object.values(messagesOf(compact(bodyOf(result), options).body)[2]).at(-1) as any[];
    return part.functionResponse?.response ?? part.toolResult?.content[0].json ?? part.output.value;
  }
  const text = (value: unknown) => ({ type: "text", text: value });

  test("keeps its shape, its error flag and, until it is elided, its picture", () => {
    const image = { type: "image", mimeType: "image/png", data: png(640, 480, 90_000) };
    const result = { content: [text(LOG), image], isError: true, _meta: { a: 1 } };
    expect(cut(result)).toEqual({ ...result, content: [text(CAPPED), image] });
    expect(cut(result, ELIDING)).toEqual({ ...result, content: [text(STUB)] });
    const { changes, tokensAfter } = compact(bodyOf(result)).report;
    expect(tokensAfter).toBeLessThan(5000);
    expect(recall(bodyOf(result), { ref: changes[0]!.ref, lines: [501, 501] }).text.split("\n")).toEqual([
      FAILURE,
      expect.stringContaining("a picture of 640x480"),
    ]);
  });

  test("has its structured content cut too", () => {
    const result = { content: [text(LOG)], structuredContent: { log: LOG }, isError: false };
    expect(cut(result)).toEqual({ content: [text(CAPPED)], structuredContent: { log: CAPPED }, isError: false });
    expect(cut(result, ELIDING)).toEqual({ content: [text(STUB)], isError: false });
  });

  test("is read anew when it is changed in place", () => {
    const result = { content: [text("a")], structuredContent: { rows: [1] as unknown[] } };
    const body = bodyOf(result);
    const before = compact(body).report.tokensBefore;
    result.structuredContent.rows[0] = passingLog(20);
    expect(compact(body).report.tokensBefore).toBeGreaterThan(before + 200);
  });
});

test("an MCP result that was stringified is cut within its strings", () => {
  const result = JSON.stringify({ content: [{ type: "text", text: LOG }], isError: true });
  const { messages } = compact(
    render("openai-chat", story([step({ name: "mcp__ci__run_tests", input: {}, result })])),
  ).body;
  expect(JSON.parse(messages.at(-1).content)).toEqual({ content: [{ type: "text", text: CAPPED }], isError: true });
});

test("gemini: snake case is read and written, and an unanswered call without an id is warned of", () => {
  const call = {
    role: "model",
    parts: [{ function_call: { name: "bash", args: { command: "npm test" } }, text: null }],
  };
  const answer = (result: unknown) => ({
    role: "user",
    parts: [{ function_response: { name: "bash", response: { result } } }],
  });
  const contents = [{ parts: [{ text: "Go." }] }, call, answer(LOG)];
  const { body, report } = compact({ contents, generation_config: { max_output_tokens: 500 } }, { window: 9000 });
  expect(body.contents[2]).toEqual(answer(CAPPED));
  expect(report.budget).toBe(8500);
  expect(compact(contents.slice(0, 2)).report.warnings).toEqual(["message 1: the call to bash has no result"]);
});

describe("ai-sdk", () => {
  test("every form of a view passes the SDK's own schema", () => {
    const calls = [
      run("make", LOG, { failed: true }),
      run("make b", LOG, { image: png(9, 9) }),
      { name: "get", input: {}, result: { a: LOG, b: 1 }, failed: true },
    ];
    const { prompt } = render("ai-sdk", story([step(...calls), ...work(9)]));
    for (const options of [{ maxFileTokens: 500, fold: "never" as const }, ELIDING, DROPPING]) {
      const { body, report } = compact(prompt, options);
      expect(report.changes.length).toBeGreaterThan(2);
      expect(z.array(modelMessageSchema).parse(body)).toEqual(body);
    }
  });

  test("a denial stays", () => {
    const body = opening("ai-sdk");
    body.prompt[2].content[0].output = { type: "execution-denied", reason: "Not in production. ".repeat(30) };
    expect(compact(body, DROPPING).body.prompt[2]).toBe(body.prompt[2]);
  });

  test("the live schemas in generateText's arguments are counted", () => {
    const tokens = (words: string) => {
      const tools = { get: tool({ inputSchema: z.object({ id: z.string().describe(words) }) }) };
      return compact({ model: "openai/gpt-5", tools, messages: [{ role: "user", content: "Hi." }] }).report
        .tokensBefore;
    };
    const long = "The order's number. ".repeat(100);
    expect(tokens(long) - tokens("word")).toBeCloseTo(estimateTokens(long), -1);
  });
});

describe("langchain", () => {
  const { messages } = render("langchain", story(work(12), { system: undefined }));

  test("instances stay instances, and serialise with their new content", async () => {
    const body = render("langchain", story([step(run("npm test", LOG))])).messages;
    const result = compact(body).body.at(-1);
    expect(Object.getPrototypeOf(result)).toBe(ToolMessage.prototype);
    expect(await load(JSON.stringify(result))).toMatchObject({
      content: CAPPED,
      tool_call_id: "call_1_0",
      artifact: body.at(-1).artifact,
    });
    expect(body.at(-1).content).toBe(LOG);
    expect(compact(messages, DROPPING).body[1]).toEqual(new HumanMessage(compact(messages, DROPPING).body[1].content));
  });

  test.each(["toJSON", "toDict"])("messages saved by %s give the same view, in their own form", (save) => {
    const saved = (list: any[]) => JSON.parse(JSON.stringify(list.map((message) => message[save]())));
    const contents = (list: any[]) => list.map(({ type, id, kwargs, data }) => [type, id, (kwargs ?? data).content]);
    expect(contents(compact(saved(messages), DROPPING).body)).toEqual(
      contents(saved(compact(messages, DROPPING).body)),
    );
  });

  test("another maker's thinking is not touched", () => {
    const content = [{ type: "thinking", thinking: "Hm.", signature: "s" }];
    const reply = new AIMessage({ content, response_metadata: { model_provider: "google-genai" } });
    expect(compact([...messages, reply], { foldAt: [13], thinking: "strip" }).body.at(-1)).toBe(reply);
  });
});
