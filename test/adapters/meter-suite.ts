// `meter` and `seen` against the requests of real runs, for whichever major version "ai" stands for.
import {
  convertToModelMessages,
  DirectChatTransport,
  jsonSchema,
  readUIMessageStream,
  stepCountIs,
  streamText,
  ToolLoopAgent,
  tool,
} from "ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { meter, seen, withPinfold } from "../../src/adapters/ai-sdk.js";
import { answerCall } from "../../src/adapters/answer.js";
import { compact, recall } from "../../src/index.js";
import { png } from "../support/media.js";
import { refsIn } from "../support/parts.js";
import { passingLog } from "../support/texts.js";
import { CRM } from "../support/tools.js";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const said = (text: string): any => ({ id: text, role: "user", parts: [{ type: "text", text }] });
const resultsIn = ({ prompt }) => prompt.flatMap(({ role, content }) => (role === "tool" ? content : []));

export function meterSuite(specificationVersion: "v3" | "v4") {
  /** A chat whose model makes the call that the user's last message names, and then answers. */
  function start(more = {}, moreOptions = {}) {
    const [requests, reports] = [[] as any[], [] as any[]];
    const ran = vi.fn();
    async function doStream(request) {
      const id = `c${requests.push(request)}`;
      const last = request.prompt.at(-1);
      const [toolName] = last.role === "user" ? last.content[0].text.split(" ") : [];
      const ref = refsIn(JSON.stringify(request.prompt))[0];
      const inputs = { pinfold_recall: { ref, search: "case77." }, load: { tools: [CRM[0].name] } };
      const input = JSON.stringify(inputs[toolName] ?? { suite: id });
      const parts = /^[a-z_]+$/.test(toolName ?? "")
        ? [{ type: "tool-call", toolCallId: id, toolName: toolName === "load" ? "pinfold_recall" : toolName, input }]
        : ["start", "delta", "end"].map((type) => ({ type: `text-${type}`, id, delta: "Done." }));
      const finishReason = { unified: parts.length === 1 ? "tool-calls" : "stop" };
      return { stream: (ReadableStream as any).from([...parts, { type: "finish", finishReason, usage }]) };
    }
    const named = { specificationVersion, provider: "anthropic.messages", modelId: "claude-sonnet-4-5" };
    const inputSchema = z.object({ suite: z.string().describe("Which tests to run") });
    const running = (execute, rest = {}) =>
      tool({ inputSchema, execute: (input) => ran() ?? execute(input), ...rest } as any);
    const settings: any = {
      model: { ...named, supportedUrls: {}, doStream, doGenerate: ran },
      instructions: "Fix the shop.",
      maxOutputTokens: 500,
      stopWhen: stepCountIs(5),
      tools: {
        test: running(({ suite }) => passingLog(1500, suite)),
        rows: running(() => Array.from({ length: 900 }, (_, id) => ({ id, total: id % 9 }))),
        brief: running(() => ({ secret: "x".repeat(9000) }), {
          toModelOutput: () => ({ type: "text", value: "Brief." }),
        }),
        broken: running(() => Promise.reject(new Error("no disk"))),
        pay: running(() => "Paid.", { needsApproval: true }),
        ask: tool({ inputSchema } as any),
        ...Object.fromEntries(
          CRM.map(({ name, description, schema }) => [
            name,
            running(() => "", { description, inputSchema: jsonSchema(schema as any) }),
          ]),
        ),
      },
      ...more,
    };
    const options = {
      window: 6000,
      tools: { "crm_*": { lazy: true } },
      cache: { mark: true },
      onReport: (report) => void reports.push(report),
      ...moreOptions,
    };
    /** As `useChat` does it. The messages come back as from a store, and the agent is new, as after a reload. */
    async function send(messages) {
      const transport = new DirectChatTransport({ agent: new ToolLoopAgent(withPinfold(settings, options)) as any });
      let reply: any;
      const stream = await transport.sendMessages({ messages } as any);
      for await (reply of readUIMessageStream({ stream, terminateOnError: true }));
      return JSON.parse(JSON.stringify([...messages, { ...reply, id: `a${messages.length}` }]));
    }
    async function talk(...texts: string[]) {
      let messages = [];
      for (const text of texts) messages = await send([...messages, said(text)]);
      return messages;
    }
    /** The report of a real request for these model messages. */
    async function reportFor(messages) {
      const { instructions: system, ...rest } = settings;
      const at = reports.length;
      await streamText({ ...withPinfold({ ...rest, system }, options), messages } as any).consumeStream();
      expect(reports.length).toBeGreaterThan(at);
      return reports[at];
    }
    return { settings, options, requests, reports, ran, send, talk, reportFor };
  }

  const TURNS = ["test", "rows", "brief", "pinfold_recall", "load", "broken", "Thanks!", ...Array(9).fill("test")];

  test("the meter is the next request's report at each turn of a stored chat, with pauses", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const { settings, options, reports, requests, ran, send } = start();
    let messages = [];
    for (const [turn, text] of TURNS.entries()) {
      vi.setSystemTime(Date.now() + (turn % 4 === 2 ? 3_600_000 : 1000));
      messages = [...messages, said(`${text} ${turn}`)];
      const before = [reports.length, requests.length, ran.mock.calls.length];
      const metered = await meter({ ...settings, messages }, options);
      expect([reports.length, requests.length, ran.mock.calls.length]).toEqual(before);
      messages = await send(messages);
      expect(metered).toEqual(reports[before[0]]);
    }
    expect(reports.at(-1).folds.length).toBeGreaterThan(2);
    expect(JSON.stringify(requests)).toContain("tool-reference");
    const untimed = await meter({ ...settings, messages }, { ...options, times: [] });
    expect(untimed.folds).not.toEqual(reports.at(-1).folds);
  });

  test("it takes a chat that ends with the assistant, as UI messages or model messages", async () => {
    const { settings, options, talk, reportFor } = start();
    const shown = await talk("test", "brief");
    const messages = await convertToModelMessages(shown, { tools: settings.tools });
    const { instructions: system, ...rest } = settings;
    const report = await reportFor(messages);
    expect(await meter({ ...settings, messages: shown }, options)).toEqual(report);
    expect(await meter({ ...rest, system, messages }, options)).toEqual(report);
  });

  test("an empty chat costs its system text and tools", async () => {
    const { settings, options, reports, talk } = start();
    const { parts } = await meter({ ...settings, messages: [] }, options);
    expect((await meter({ ...settings, messages: [] })).budget).toBeNull();
    await talk("Hello!");
    expect(parts).toEqual({ ...reports[0].parts, messages: 0 });
  });

  test.each(["ask", "pay"])("a call of %s that has no result yet is left out, and does not run", async (name) => {
    const { settings, options, ran, talk, reportFor } = start();
    const messages = await talk("test", name);
    const complete = await convertToModelMessages(messages, { tools: settings.tools, ignoreIncompleteToolCalls: true });
    const metered = await meter({ ...settings, messages }, options);
    const part = messages.at(-1).parts.at(-1);
    expect((await seen(part.toolCallId, { ...settings, messages }, options)).state).toBe("unknown");
    if (name === "pay")
      Object.assign(part, { state: "approval-responded", approval: { ...part.approval, approved: true } });
    expect(await meter({ ...settings, messages }, options)).toEqual(metered);
    expect(ran).toHaveBeenCalledTimes(1);
    expect(metered).toEqual(await reportFor(complete));
  });

  test("it follows prepareCall and prepareStep, and calls no callback and no model that they choose", async () => {
    const watch = vi.fn();
    const chat = start({
      onStepFinish: watch,
      experimental_onStart: watch,
      prepareCall: (call) => ({ ...call, instructions: "Fix the shop, and say how. ".repeat(20) }),
      prepareStep: ({ messages }) => ({
        model: { ...chat.settings.model, modelId: "claude-opus-5-5" },
        activeTools: messages.length > 1 ? ["rows"] : undefined,
      }),
    });
    const messages = [...(await chat.talk("test")), said("Thanks!")];
    watch.mockClear();
    const metered = await meter({ ...chat.settings, messages }, chat.options);
    expect([watch.mock.calls.length, chat.ran.mock.calls.length]).toEqual([0, 1]);
    await chat.send(messages);
    expect(metered).toEqual(chat.reports.at(-1));
  });

  test("seen gives each result as the model then gets it, or says that it is dropped or unknown", async () => {
    const states = new Set();
    for (const own of [{ window: 20_000, cache: false, keepSteps: 6 }, { window: 3000 }]) {
      const { settings, options, requests, reports, send, talk } = start({}, own);
      const messages = [...(await talk(...TURNS.map((text, at) => `${text} ${at}`))), said("Thanks!")];
      await send(messages);
      for (const { toolCallId } of messages.flatMap(({ parts }) => parts).filter((part) => part.toolCallId)) {
        const { state, text, change } = await seen(toolCallId, { ...settings, messages }, options);
        const sent = resultsIn(requests.at(-1)).find((part) => part.toolCallId === toolCallId)?.output;
        expect(change).toEqual(reports.at(-1).changes.find(({ callId }) => callId === toolCallId));
        expect(state === "dropped").toBe(sent === undefined);
        if (sent?.type !== "content")
          expect(text).toBe(sent?.type === "json" ? JSON.stringify(sent.value) : (sent?.value ?? ""));
        states.add(state);
      }
    }
    expect([...states].sort()).toEqual(["capped", "dropped", "elided", "whole"]);
    expect(await seen("c0", { ...start().settings, messages: [] })).toMatchObject({ state: "unknown", text: "" });
  });

  test("seen takes the newest result where a provider uses an id again", async () => {
    const { settings, talk } = start();
    const messages = JSON.parse(JSON.stringify(await talk("test", "brief")).replace(/"c\d"/g, '"call_0"'));
    expect(await seen("call_0", { ...settings, messages })).toMatchObject({ state: "whole", text: "Brief." });
  });

  test("with a worker, the worker does the work, and the chat is the same", async () => {
    const worker = { compact, recall, answerCall } as any;
    for (const [name, work] of Object.entries<any>(worker)) worker[name] = vi.fn(async (...given) => work(...given));
    const own = { times: [], pin: ({ role }, at) => role === "tool" && at > 4 };
    const [here, there] = [start({}, own), start({}, { ...own, worker })];
    const messages = await there.talk("test", "pinfold_recall");
    expect(messages).toEqual(await here.talk("test", "pinfold_recall"));
    expect(await meter({ ...there.settings, messages }, there.options)).toEqual(
      await meter({ ...here.settings, messages }, here.options),
    );
    expect([worker.compact.mock.calls.length, worker.answerCall.mock.calls.length]).toEqual([5, 1]);
    expect(() => withPinfold(there.settings, { worker, score: () => 1 })).toThrow("options.score: a function cannot");
    expect(() => withPinfold(there.settings, { worker: true as any })).toThrow("options.worker: expected what");
  });

  test("seen does not say that the model can view an attachment", async () => {
    const { settings, talk } = start();
    const messages = await talk("brief");
    const noteFor = async (...value: object[]) => {
      settings.tools.brief.toModelOutput = () => ({ type: "content", value });
      return (await seen("c1", { ...settings, messages })).note;
    };
    const text = { type: "text", text: "Shelf 4" };
    expect(await noteFor(text)).toBe("The model sees all of this result.");
    expect(await noteFor(text, { type: "image-data", data: png(64, 64), mediaType: "image/png" })).toContain(
      "up to the provider",
    );
  });

  test("the meter takes a result that is not JSON, which only AI SDK 6 refuses to send", async () => {
    const { settings, options, send, talk } = start();
    const messages = [...(await talk("rows")), said("Thanks!")];
    messages[1].parts[1].output = { at: new Date(0), mean: Number.NaN };
    const metered = await meter({ ...settings, messages }, options);
    expect(metered).toEqual(await meter({ ...settings, messages: JSON.parse(JSON.stringify(messages)) }, options));
    const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => quiet.mockRestore());
    expect(
      await send(messages).then(
        () => "sent",
        () => "refused",
      ),
    ).toBe(specificationVersion === "v3" ? "refused" : "sent");
  });

  test("an empty text is not sent for the sake of its stamp", async () => {
    const { requests, send, talk } = start();
    const messages = [...(await talk("Hello!")), said("Thanks!")];
    const empty = { ...messages[1].parts[1], text: "" };
    expect(Object.keys(empty.providerMetadata)).toEqual(["pinfold"]);
    messages[1].parts.push(empty, {
      ...empty,
      providerMetadata: { ...empty.providerMetadata, openai: { itemId: "m" } },
    });
    await send(messages);
    expect(requests.at(-1).prompt[2].content).toMatchObject([
      { text: "Done." },
      { providerOptions: { openai: { itemId: "m" } } },
    ]);
  });

  test("the meter names what is wrong with its input", async () => {
    const { settings } = start();
    await expect(meter(settings)).rejects.toThrow("messages: expected an array of messages, got nothing");
    await expect(meter({ ...settings, messages: [said("Hi."), null] })).rejects.toThrow("messages[1]: expected");
    await expect(meter({ messages: [] } as any)).rejects.toThrow("model: expected a model, or its name");
    await expect(meter({ ...settings, messages: [] }, { windw: 1 } as any)).rejects.toThrow("options.windw");
  });
}
