// What providers ask of a request beyond its shape. The shapes are those of the SDKs' types.
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { countByLength } from "../support/generate.js";
import { messagesOf, resultsOf } from "../support/parts.js";
import { checkRequest, checkResumption } from "../support/provider.js";
import { seeded, times } from "../support/random.js";
import { render, WITH_PROGRAMS } from "../support/render.js";
import { type Call, run, step, story } from "../support/story.js";
import { log, records, sentence } from "../support/texts.js";

const random = seeded(20);
const JOBS = JSON.stringify(records(random, 1500), null, 2);
const work = (count: number) => times(count, (at) => step(run(`make part${at}`, log(random, 40))));
const WORK = work(30);
const listJobs = (more: Partial<Call>): Call => ({ name: "list_jobs", input: {}, result: JOBS, ...more });

describe.each(WITH_PROGRAMS)("a programmatic call in %s", (format) => {
  const truthOf = (result = JOBS) => render(format, story([step(listJobs({ byProgram: true, result })), ...WORK]));

  test.each([undefined, countByLength])("gets its result whole, which takes no room (counter: %o)", (countTokens) => {
    const options = { window: 6000, reserve: 0, countTokens };
    const { body, report } = compact(truthOf(), options);
    checkRequest(format, body);
    expect(resultsOf(format, body)[0]!.text).toBe(JOBS);
    expect(report.fits).toBe(true);
    expect(report.changes.some(({ action }) => action === "dropped")).toBe(true);
    expect(report).toEqual(compact(truthOf("[]"), options).report);
  });

  test("is not pointed to, since the model never saw it, and points to nothing", () => {
    const result = log(seeded(1), 30);
    const calls = [true, false, true].map((byProgram) => step(listJobs({ result, byProgram })));
    const { body } = compact(render(format, story(calls)), { preset: "safe", pack: false });
    expect(resultsOf(format, body).map(({ text }) => text)).toEqual([result, result, result]);
  });

  test("leaves a direct call beside it to be cut, under the ref that it always had", () => {
    const changes = (byProgram: boolean) =>
      compact(render(format, story([step(listJobs({ byProgram, result: "[]" }), listJobs({}))]))).report.changes;
    expect(changes(true)).toMatchObject([{ action: "capped" }]);
    expect(changes(true)).toEqual(changes(false));
  });
});

describe("a programmatic call", () => {
  const caller = { type: "code_execution_20260120", tool_id: "srv" };
  const ask = (id: string, caller: object) => ({
    role: "assistant",
    content: [{ type: "tool_use", id, name: "list_jobs", input: {}, caller }],
  });
  const answer = (id: string, more = {}) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id, content: JOBS, ...more }],
  });
  const task = { role: "user", content: "Go." };
  const cutSteps = (body: object) => compact(body).report.changes.map(({ step }) => step);

  test("gets a later result whole too", () => {
    const waiting = { role: "assistant", content: "Waiting." };
    expect(cutSteps([task, ask("a", caller), answer("a", { status: "running" }), waiting, answer("a")])).toEqual([]);
  });

  test("is not taken for a direct one that has its id later", () => {
    expect(cutSteps([task, ask("a", caller), answer("a"), ask("a", { type: "direct" }), answer("a")])).toEqual([2]);
  });

  test("is known by its output alone, in the Agents SDK's spelling", () => {
    const call = { type: "function_call", callId: "a", name: "list_jobs", arguments: "{}" };
    const output = { type: "function_call_result", callId: "a", output: { type: "text", text: JOBS } };
    expect(cutSteps({ input: [task, call, output] })).toEqual([1]);
    expect(cutSteps({ input: [task, call, { ...output, caller: { type: "program", callerId: "p" } }] })).toEqual([]);
  });

  test("is known in LangChain's standard blocks by the program that names it, until that ends", () => {
    const turn = (id: string, name: string, ...content: any[]) => [
      new AIMessage({ content, tool_calls: [{ id, name, args: { id } }] }),
      new ToolMessage(JOBS.replaceAll('",', `${id}",`), id),
    ];
    const history = [
      new HumanMessage("Go."),
      ...turn("a", "list_jobs", {
        type: "server_tool_call",
        id: "s",
        name: "code_execution",
        args: { code: "list_jobs()" },
      }),
      ...turn("b", "list_jobs"),
      ...turn("c", "list_users"),
      ...turn("d", "list_jobs", { type: "server_tool_call_result", toolCallId: "s", output: {} }),
      ...turn("e", "list_jobs"),
    ];
    expect(cutSteps(history)).toEqual([3, 4, 5]);
  });

  test("is known from the items that LangChain keeps of OpenAI's response", () => {
    const output = [{ type: "function_call", id: "fc", call_id: "a", caller: { type: "program", caller_id: "p" } }];
    const tool_calls = [{ id: "a", name: "list_jobs", args: {} }];
    const reply = new AIMessage({ content: "", tool_calls, response_metadata: { output } });
    expect(cutSteps([new HumanMessage("Go."), reply, new ToolMessage(JOBS, "a")])).toEqual([]);
  });
});

describe("in Responses", () => {
  const truth = render("openai-responses", story(WORK));
  const withItems = (at: number, ...items: object[]) => ({ ...truth, input: truth.input.toSpliced(at, 0, ...items) });

  test("an output with no call id answers no call, and outlasts the results around it", () => {
    const task = { type: "function_call_output", name: "bash", output: sentence(random, 300) };
    const { body, report } = compact(withItems(2, task), { window: 5000 });
    expect(report).toMatchObject({ fits: true, warnings: [] });
    expect(body.input).toContain(task);
    expect(body.input).not.toContain(truth.input[4]);
  });

  test.each([
    { type: "configuration_update", reasoning: { effort: "high" } },
    { type: "reasoning_deadline", id: "rd", deadline: "2026-12-31T00:00:00Z", reason: "activated" },
  ])("a $type stays, and does not hold its step", (item) => {
    const { body, report } = compact(withItems(3, item), { window: 2000, score: ({ step }) => step });
    expect(report.steps).toBe(WORK.length);
    expect(body.input).toContain(item);
    for (const at of [1, 3]) expect(body.input).not.toContain(truth.input[at]);
  });

  test.each([
    [{ type: "current_time_reminder", id: "t", current_time: "2026-12-30T00:00:00Z" }],
    [
      { type: "clock_call", id: "k", call_id: "k" },
      { type: "clock_call_output", id: "o", call_id: "k", output: "2026-12-30T00:00:00Z" },
    ],
    [
      { type: "video_metadata_call", id: "v", call_id: "v", execution: "client" },
      { type: "video_metadata_call_output", call_id: "v", output: { duration_seconds: 3 } },
    ],
  ])("a $type goes with its step", (...items) => {
    const { body } = compact(withItems(3, ...items), { window: 2000, score: ({ step }) => step });
    for (const item of items) expect(body.input).not.toContain(item);
  });

  test("a cache of 12 hours is cold only after them", () => {
    const folds = (hours: number) => {
      const body = { ...truth, model: "gpt-6.3-astra", prompt_cache_options: { ttl: "12h" } };
      return compact(body, { times: [0, hours * 3_600_000] }).report.folds;
    };
    expect([folds(11), folds(13)]).toEqual([[], [WORK.length]]);
  });
});

describe("the step that loaded a definition stays", () => {
  const tools = [{ type: "function", name: "lookup", description: sentence(random, 400), parameters: {} }];
  const part = { toolCallId: "s", toolName: "find" };
  const [call, found] = [
    { type: "tool-call", ...part, input: {} },
    { type: "tool-result", ...part, output: { type: "json", value: { tools } } },
  ];
  const output = { type: "tool_search_output", call_id: "s", tools };
  test.each([
    [
      "gemini-interactions",
      [
        { type: "tool_search_call", id: "s" },
        { type: "tool_search_result", call_id: "s", result: tools },
      ],
    ],
    ["openai-responses", [{ type: "tool_search_call", call_id: "s", arguments: {} }, output]],
    ["ai-sdk", [{ role: "assistant", content: [{ ...call, providerExecuted: true }, found] }]],
    [
      "ai-sdk",
      [
        { role: "assistant", content: [call] },
        { role: "tool", content: [found] },
      ],
    ],
    ["langchain", [new AIMessage({ content: "Found.", additional_kwargs: { tool_outputs: [output] } })]],
  ] as const)("in %s", (format, loading) => {
    const truth = render(format, story(WORK, { system: undefined }));
    messagesOf(truth).splice(1, 0, ...loading);
    const { body, report } = compact(truth, { window: 3500, score: ({ step }) => step });
    expect(report.changes.some(({ action }) => action === "dropped")).toBe(true);
    for (const message of loading) expect(messagesOf(body)).toContain(message);
  });
});

describe.each(["anthropic", "ai-sdk"] as const)("system text with clear_at, in %s", (format) => {
  const system = sentence(random, 500);
  const tokens = (steps: number, fleeting: boolean, countTokens?: typeof countByLength) => {
    const turns = times(steps, (at) => ({ ...step(run(`echo ${at}`, "ok")), system, fleeting }));
    const truth = render(format, story(turns));
    const { body, report } = compact(truth, { countTokens });
    expect(body).toBe(truth);
    expect(report.tokensBefore).toBe(report.tokensAfter);
    return report.tokensAfter;
  };

  test.each([undefined, countByLength])("counts only until the next user's message (counter: %o)", (counter) => {
    expect(tokens(1, true, counter)).toBeGreaterThanOrEqual(tokens(1, false, counter));
    expect(tokens(10, true, counter)).toBeLessThan(tokens(3, false, counter));
  });
});

describe("a request that continues a paused reply", () => {
  const reply = { role: "assistant", content: [{ type: "text", text: sentence(random, 2500) }] };
  const paused = render("anthropic", story(WORK));
  const options = { window: 8000 };
  const continued = (more: object) => compact({ ...paused, messages: [...paused.messages, reply], ...more }, options);

  test.each([{ resumption: { type: "enabled", token: "t" } }, { fallback_credit_token: "t" }])(
    "repeats the paused view, with %j",
    (token) => checkResumption(compact(paused, options).body, continued(token).body),
  );

  test("is folded like any other if it has no token", () => {
    const { body } = continued({ resumption: { type: "enabled" } });
    expect(() => checkResumption(compact(paused, options).body, body)).toThrow("resumption_request_changed");
  });
});

test.each([
  ["gemini", { cachedContent: "cachedContents/a" }],
  ["gemini", { config: { cachedContent: "cachedContents/a" } }],
  ["ai-sdk", { providerOptions: { google: { cachedContent: "cachedContents/a" } } }],
  ["openai-responses", { prompt: { id: "pmpt_1" } }],
] as const)("%s with %j is compacted, and says what it could not count", (format, more) => {
  const truth = { ...render(format, story([step(listJobs({}))], { model: "other" })), ...more };
  const { changes, warnings } = compact(truth).report;
  expect(changes).toMatchObject([{ action: "capped" }]);
  expect(warnings).toEqual([expect.stringMatching(/(?:cachedContent|prompt) names is not counted/)]);
  expect(compact(truth, { overhead: 9000 }).report.warnings).toEqual([]);
});

test("Claude Code's billing block passes through, and what it says moves no decision", () => {
  const truth = render("anthropic", story(WORK));
  const reports = ["aaaaa", "7f3e1"].map((hash) => {
    const text = `x-anthropic-billing-header: cc_version=2.1.358.${hash}; cc_entrypoint=cli; cch=${hash};`;
    const system = [{ type: "text", text }, ...truth.system];
    const { body, report } = compact({ ...truth, system }, { window: 8000 });
    expect(body.system).toBe(system);
    return report;
  });
  expect(reports).toEqual(times(2, () => compact(truth, { window: 8000 }).report));
});
