import { describe, expect, test } from "vitest";
import { compact, type Options, RECALL_PENDING, recall, recallTool } from "../../src/index.js";
import { countParts } from "../support/count.js";
import { messagesOf, partsOf, resultsOf } from "../support/parts.js";
import { bindingModel, checkRequest } from "../support/provider.js";
import { times } from "../support/random.js";
import { FORMATS, type FormatName, optionsFor, render, signatureOf } from "../support/render.js";
import { type Call, run, type Story, step, story, type Turn } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { CRM, isDeferred, namesShown, RECALL, recallIn, toolNamed, toolsIn } from "../support/tools.js";

const LAZY: Options = { tools: { "crm_*": { lazy: true } } };
const BASH = toolNamed("bash", "Runs a command.");
const REFUND = "crm_find_refund";
const ALWAYS = ["bash", "pinfold_recall"];

const load = (tools: unknown, more: Partial<Call> = {}): Call => ({
  name: "pinfold_recall",
  input: { tools },
  result: RECALL_PENDING,
  ...more,
});
const truthOf = (format: FormatName, turns: Turn[], more: Partial<Story> = {}) =>
  render(format, story(turns, { tools: [BASH, RECALL, ...CRM], ...more }));
const answerIn = (format: FormatName, body: unknown) => resultsOf(format, body).at(-1)!.text;
const logs = (count: number) => times(count, (at) => step(run(`npm test ${at}`, passingLog(60, `run${at}`))));

describe.each(FORMATS)("in %s", (format) => {
  const viewOf = (turns: Turn[], options: Options = {}) => {
    const compacted = compact(truthOf(format, turns), { ...LAZY, ...optionsFor(format), ...options });
    checkRequest(format, compacted.body);
    return compacted;
  };

  test("the model sees a lazy tool's name and first sentence", () => {
    const { body, report } = viewOf([]);
    expect(namesShown(body)).toEqual(ALWAYS);
    expect(recallIn(body).description).toContain(`\n${REFUND}: Finds one refund by its number.\n`);
    expect(report.tokensAfter).toBeLessThan(report.tokensBefore / 2);
  });

  test("a tool that is loaded or called stays so when old steps are dropped", () => {
    const turns = [step(load([REFUND])), step({ name: "crm_find_depot", input: {}, result: "Leeds" }), ...logs(60)];
    const { body, report } = viewOf(turns, { window: 5000, score: ({ step }) => step });
    expect(namesShown(body).sort()).toEqual([...ALWAYS, REFUND, "crm_find_depot"].sort());
    expect(report.changes).toContainEqual(expect.objectContaining({ step: 2, action: "dropped" }));
    expect(report.fits).toBe(true);
  });

  test("the answer of recall() loads as the pending text does", () => {
    const { text } = recall(truthOf(format, []), { tools: [REFUND] }, optionsFor(format));
    expect(viewOf([step(load([REFUND], { result: text }))]).body).toEqual(viewOf([step(load([REFUND]))]).body);
  });
});

describe("the provider's own way", () => {
  test("on Claude a load is a reference and nothing else, and signed thinking stays", () => {
    const turns = [step(run("ls", "a.ts")), step(load([REFUND, "zebra"]), run("pwd", "/"))].map((turn) => ({
      ...turn,
      thinking: "Hm.",
    }));
    const claude = bindingModel("anthropic");
    const views = times(3, (count) => {
      const { body, report } = compact(
        truthOf("anthropic", turns.slice(0, count), { model: "claude-opus-5-5", cacheMarkers: true }),
        LAZY,
      );
      claude.check(body);
      claude.sign(body, signatureOf(count + 1));
      expect(report.folds).toEqual([]);
      return body;
    });
    expect(views[2].tools).toEqual(views[0].tools);
    expect(views[2].messages.at(-1).content[0].content).toEqual([{ type: "tool_reference", tool_name: REFUND }]);
    expect(partsOf("anthropic", views[2]).filter(({ kind }) => kind === "thinking")).toHaveLength(2);
  });

  test("a tool that the caller's own search finds is loaded by that", () => {
    const truth = truthOf("anthropic", [
      step({ name: "search", input: {}, result: "" }),
      step({ name: REFUND, input: {}, result: "7" }),
    ]);
    truth.messages[2].content[0].content = [{ type: "tool_reference", tool_name: REFUND }];
    const { body, report } = compact(truth, LAZY);
    expect([body.tools, report.folds]).toEqual([compact(truthOf("anthropic", []), LAZY).body.tools, []]);
  });

  test("a marker within the result of a load is kept", () => {
    const { body } = compact(
      truthOf("anthropic", [step(load([REFUND], { shape: "blocks" }))], { cacheMarkers: true }),
      LAZY,
    );
    expect(body.messages.at(-1).content[0]).toMatchObject({ cache_control: {}, content: [{ type: "tool_reference" }] });
  });

  test("words that the client puts beside the pending text are kept, so the tool joins the tools", () => {
    const { body, report } = compact(
      truthOf("anthropic", [step(load([REFUND], { result: `${RECALL_PENDING}\nBe brief.` }))]),
      LAZY,
    );
    expect(answerIn("anthropic", body)).toBe(`[pinfold: loaded, and ready to call: ${REFUND}]\nBe brief.`);
    expect([namesShown(body), report.folds]).toEqual([[...ALWAYS, REFUND], [1]]);
  });

  test("in Responses the definition follows the turn's last output", () => {
    const turns = [{ ...step(load([REFUND]), run("ls", "a.ts")), user: "Go on." }];
    const truth = truthOf("openai-responses", turns, { model: "gpt-5.6" });
    const { body, report } = compact(truth, LAZY);
    const tools = truth.tools.filter(({ name }: any) => name === REFUND);
    expect(body.input.slice(-2)).toEqual([{ type: "additional_tools", role: "developer", tools }, truth.input.at(-1)]);
    expect([body.tools.length, report.folds]).toEqual([2, []]);
  });

  test("the caller's counter counts that item", () => {
    const truth = truthOf("openai-responses", [step(load([REFUND]))], { model: "gpt-5.6" });
    const tokensAt = (price: number) =>
      compact(truth, { ...LAZY, countTokens: ({ type }: any) => (type === "additional_tools" ? price : 10) }).report
        .tokensAfter;
    expect(tokensAt(900) - tokensAt(100)).toBe(800);
  });

  test.each([
    ["anthropic", "claude-sonnet-4-20250514"],
    ["anthropic", "glm-5"],
    ["openai-responses", "gpt-5.2"],
    ["openai-responses", "gpt-oss-120b"],
    ["ai-sdk", "claude-sonnet-4-5"],
  ] as const)("is not assumed in %s for %s", (format, model) => {
    const { body, report } = compact(truthOf(format, [step(load([REFUND]))], { model }), LAZY);
    expect([toolsIn(body).map(({ name }) => name), report.folds]).toEqual([[...ALWAYS, REFUND], [1]]);
  });
});

describe("where a load is a fold", () => {
  const truth = truthOf("openai-chat", [...logs(6), step(load([REFUND]))]);

  test("old results go with it, unless folds are to be avoided", () => {
    expect(compact(truthOf("openai-chat", logs(7)), LAZY).report.folds).toEqual([]);
    const { report } = compact(truth, LAZY);
    expect(report.folds).toEqual([7]);
    expect(report.changes[0]).toMatchObject({ step: 1, action: "elided", reason: "tool loaded" });
    for (const fold of ["pressure", "never"] as const)
      expect(compact(truth, { ...LAZY, fold }).report).toMatchObject({ folds: [7], changes: [] });
  });

  test("loading it again is none", () => {
    const turns = [step(load([REFUND])), step(load([REFUND]))];
    expect(compact(truthOf("openai-chat", turns), LAZY).report.folds).toEqual([1]);
  });
});

test.each<[FormatName, (body: any) => object]>([
  ["openai-chat", () => ({ tool_choice: { type: "function", function: { name: REFUND } } })],
  [
    "openai-chat",
    () => ({ tool_choice: { type: "allowed_tools", allowed_tools: { tools: [{ function: { name: REFUND } }] } } }),
  ],
  ["openai-responses", () => ({ model: "gpt-5.6", tool_choice: { type: "function", name: REFUND } })],
  ["anthropic", () => ({ tool_choice: { type: "tool", name: REFUND } })],
  [
    "gemini",
    ({ config }) => ({
      config: { ...config, toolConfig: { functionCallingConfig: { allowedFunctionNames: [REFUND] } } },
    }),
  ],
  ["gemini", () => ({ tool_config: { function_calling_config: { allowed_function_names: [REFUND] } } })],
  ["gemini-interactions", () => ({ generation_config: { tool_choice: { allowed_tools: { tools: [REFUND] } } } })],
  ["bedrock", ({ toolConfig }) => ({ toolConfig: { ...toolConfig, toolChoice: { tool: { name: REFUND } } } })],
  ["ai-sdk", () => ({ toolChoice: { type: "tool", toolName: REFUND } })],
  ["langchain", () => ({ modelSettings: { tool_choice: REFUND } })],
])("a tool that the choice names is among the tools, in %s", (format, choice) => {
  const truth = truthOf(format, logs(1));
  const { body, report } = compact({ ...truth, ...choice(truth) }, LAZY);
  expect(toolsIn(body).filter((tool) => !isDeferred(tool))).toHaveLength(3);
  expect([namesShown(body), report.folds]).toEqual([[...ALWAYS, REFUND], [1]]);
  expect(namesShown(compact(truthOf(format, logs(2)), LAZY).body), "the choice is not remembered").toEqual(ALWAYS);
});

describe("what a model asks for", () => {
  const asking = (tools: unknown, more = {}) => compact(truthOf("openai-chat", [step(load(tools, more))]), LAZY).body;

  test.each([[REFUND], [`["${REFUND}"]`], [["look up the refunds"]], [["findRefund"]], [[` ${REFUND}`, null]]])(
    "%j loads one tool",
    (tools) => {
      expect(namesShown(asking(tools))).toEqual([...ALWAYS, REFUND]);
    },
  );

  test.each([[["zebra"]], [["bash"]], [["the"]]])("%j loads none, and is told so", (tools) => {
    expect(namesShown(asking(tools))).toEqual(ALWAYS);
    expect(answerIn("openai-chat", asking(tools))).toContain(`no tool to load for "${tools[0]}"`);
  });

  test("a call that the client refused loads nothing", () => {
    const { body } = compact(truthOf("anthropic", [step(load([REFUND], { result: "Denied.", failed: true }))]), LAZY);
    expect([namesShown(body), answerIn("anthropic", body)]).toEqual([ALWAYS, "Denied."]);
  });

  test("a recall that loads too gets both", () => {
    const first = step(run("npm test", passingLog(30000, "run")));
    const { ref } = compact(truthOf("anthropic", [first]), LAZY).report.changes[0]!;
    const { body } = compact(
      truthOf("anthropic", [first, step(load([], { input: { ref, lines: [900, 900], tools: [REFUND] } }))]),
      LAZY,
    );
    expect(answerIn("anthropic", body)).toBe(passingLog(30000, "run").split("\n")[899]);
    expect(namesShown(body)).toContain(REFUND);
  });

  test("a thousand tools are listed by group, and found by a pattern or by words", () => {
    const many = times(1000, (at) => toolNamed(`mcp__shop${at % 20}__get_item${at}`, `Gets the item of shelf ${at}.`));
    const tools = [RECALL, ...many, toolNamed("mcp__shop3__weather", "Tells tomorrow's forecast.")];
    const viewOf = (...turns: Turn[]) =>
      compact(truthOf("openai-chat", turns, { tools }), { tools: { "*": { lazy: true } } }).body;
    const { description } = recallIn(viewOf());
    expect(countParts([{ text: description } as any])).toBeLessThan(2000);
    expect(description).toContain("\nmcp__shop3__* (51): mcp__shop3__get_item3 ");
    const listed = viewOf(step(load(["mcp__shop3__*"])));
    expect(answerIn("openai-chat", listed)).toContain("\nmcp__shop3__weather: Tells tomorrow's forecast.");
    expect(namesShown(listed)).toEqual(["pinfold_recall"]);
    expect(namesShown(viewOf(step(load(["a forecast"]))))).toEqual(["pinfold_recall", "mcp__shop3__weather"]);
  });
});

describe("what is left alone", () => {
  test("a few small tools", () => {
    const truth = truthOf("openai-chat", [], { tools: [RECALL, ...CRM.slice(0, 3)] });
    expect(compact(truth, LAZY)).toMatchObject({ body: truth, report: { warnings: [] } });
  });

  test("all, with a warning, where nothing could load them", () => {
    const bare = truthOf("anthropic", [], { tools: CRM });
    for (const truth of [
      bare,
      { ...bare, tools: [...bare.tools, { ...recallTool("anthropic"), defer_loading: true }] },
    ]) {
      const { body, report } = compact(truth, LAZY);
      expect(body).toBe(truth);
      expect(report.warnings).toContainEqual(expect.stringContaining("no tool is lazy"));
    }
  });

  test("all, where the server holds the history", () => {
    const truth = { ...truthOf("openai-responses", []), previous_response_id: "resp_1" };
    expect(compact(truth, LAZY).body).toBe(truth);
  });

  test("the caller's deferred tools, the provider's own, and one that bears a marker", () => {
    const own = [
      { name: "crm_deferred", input_schema: {}, defer_loading: true },
      { name: "crm_search", type: "web_search_20250305" },
      { name: "crm_last", input_schema: {}, cache_control: { type: "ephemeral" } },
    ];
    const truth = truthOf("anthropic", []);
    const { body } = compact({ ...truth, tools: [...truth.tools, ...own] }, LAZY);
    expect(body.tools.slice(-3)).toEqual(own);
    for (const { name } of own) expect(recallIn(body).description).not.toContain(name);
  });

  test("a tool with lazy: false, but not one whose entry says nothing of it", () => {
    const tools = { [REFUND]: { lazy: false }, bash: { capTokens: 500 }, "*": { lazy: true } };
    expect(namesShown(compact(truthOf("openai-chat", []), { tools }).body)).toEqual(["pinfold_recall", REFUND]);
  });
});

test("tools are found in a record, in Chat's legacy list, and in Gemini's groups, of which none is left empty", () => {
  const { tools, ...rest } = truthOf("ai-sdk", []);
  const record = Object.fromEntries(tools.map(({ name, type, ...tool }: any) => [name, tool]));
  expect(Object.keys(compact({ ...rest, tools: record }, LAZY).body.tools)).toEqual(ALWAYS);

  const chat = truthOf("openai-chat", []);
  const functions = chat.tools.map((tool: any) => tool.function);
  expect(compact({ messages: chat.messages, functions }, LAZY).body.functions).toHaveLength(2);

  const gemini = truthOf("gemini", [], { tools: CRM });
  const groups = [...gemini.config.tools, { googleSearch: {} }, recallTool("gemini")];
  const { body } = compact({ contents: messagesOf(gemini), tools: groups }, LAZY);
  expect(body.tools.map(Object.keys)).toEqual([["googleSearch"], ["functionDeclarations"]]);
});
