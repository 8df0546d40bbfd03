import { describe, expect, test } from "vitest";
import { isRecall } from "../../src/audit/net/recalls.js";
import { leavesAt } from "../../src/formats/leaves.js";
import { audit, compact, ledgerRecord, RECALL_PENDING } from "../../src/index.js";
import { run, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { requestOf } from "./support/agent.js";

const request = requestOf("anthropic", [step(run("npm test", passingLog(900)))]);
const { report } = compact(request);
const countsIn = (response: unknown) => {
  const record = ledgerRecord({ request, report, response });
  return ["input_tokens", "cache_read.input_tokens", "cache_write.input_tokens", "output_tokens"].map(
    (name) => record[`gen_ai.usage.${name}`],
  );
};

describe("usage, with the cache counted in the input", () => {
  test.each([
    [
      "Anthropic",
      { usage: { input_tokens: 10, cache_read_input_tokens: 70, cache_creation_input_tokens: 20, output_tokens: 5 } },
    ],
    [
      "Anthropic with a compaction",
      {
        usage: {
          input_tokens: 4,
          cache_read_input_tokens: 70,
          cache_creation_input_tokens: 20,
          output_tokens: 2,
          iterations: [
            { type: "compaction", input_tokens: 6, output_tokens: 3 },
            { type: "message", input_tokens: 4 },
          ],
        },
      },
    ],
    [
      "Chat",
      {
        usage: {
          prompt_tokens: 100,
          completion_tokens: 5,
          prompt_tokens_details: { cached_tokens: 70, cache_write_tokens: 20 },
        },
      },
    ],
    [
      "Responses",
      {
        usage: {
          input_tokens: 100,
          output_tokens: 5,
          input_tokens_details: { cached_tokens: 70, cache_write_tokens: 20 },
        },
      },
    ],
    [
      "Bedrock",
      [
        { messageStop: {} },
        {
          metadata: {
            usage: { inputTokens: 10, cacheReadInputTokens: 70, cacheWriteInputTokens: 20, outputTokens: 5 },
          },
        },
      ],
    ],
    [
      "the AI SDK",
      {
        usage: { inputTokens: 100, outputTokens: 5, inputTokenDetails: { cacheReadTokens: 70, cacheWriteTokens: 20 } },
      },
    ],
    [
      "LangChain",
      {
        usage_metadata: {
          input_tokens: 100,
          output_tokens: 5,
          input_token_details: { cache_read: 70, cache_creation: 20 },
        },
      },
    ],
  ])("of %s", (_, response) => expect(countsIn(response)).toEqual([100, 70, 20, 5]));

  test("of Gemini behind a log-in, with thoughts and the results of its own tools", () => {
    const usageMetadata = {
      promptTokenCount: 90,
      toolUsePromptTokenCount: 10,
      cachedContentTokenCount: 70,
      candidatesTokenCount: 2,
      thoughtsTokenCount: 3,
    };
    expect(countsIn({ response: { usageMetadata } })).toEqual([100, 70, 0, 5]);
  });

  test.each([undefined, null, "text", { usage: null }, { usage: { input_tokens: "many" } }])(
    "is unmeasured for %j",
    (response) => {
      expect(ledgerRecord({ request, report, response })).toMatchObject({ "pinfold.measured": false });
      expect(countsIn(response)).toEqual([undefined, undefined, undefined, undefined]);
    },
  );
});

test("a wrong argument is named", () => {
  expect(() => ledgerRecord({ request, report: compact(request), response: {} } as never)).toThrow(
    /exchange.report: expected the report of compact/,
  );
  expect(() => ledgerRecord({ request, report, response: {}, time: Number.NaN })).toThrow(/exchange.time/);
});

test.each([
  ["pinfold_recall", { ref: "nonsense" }, true],
  ["mcp__pinfold__pinfold_recall", { ref: "r1-abcdef" }, true],
  ["recall", { ref: "r1-abcdef" }, true],
  ["use_mcp_tool", { tool_name: "pinfold_recall", arguments: { ref: "r1-abcdef" } }, true],
  ["ToolSearch", { query: "select:mcp__pinfold__pinfold_recall" }, true],
  ["exec", 'text(await tools.mcp__pinfold__pinfold_recall({ref: "r1-abcdef"}))', true],
  [
    "exec",
    'await tools.mcp__pinfold__pinfold_recall({ref: "r1-abcdef"}); await tools.exec_command({cmd: "ls"})',
    false,
  ],
  ["memory_recall", { ref: "my notes" }, false],
  ["Grep", { pattern: "pinfold_recall" }, false],
  ["bash", { command: "grep -r pinfold_recall src" }, false],
])("a call of %s with %j is pinfold's: %s", (name, input, expected) => {
  expect(isRecall({ id: "1", name, input, leaves: leavesAt(input, "") })).toBe(expected);
});

test.each(["anthropic", "openai-chat", "openai-responses", "gemini"] as const)(
  "%s: a recall beside a real call leaves that call in before",
  (api) => {
    const first = step(run("npm test", passingLog(900)));
    const [{ ref }] = compact(requestOf(api, [first])).report.changes;
    const recall = { name: "pinfold_recall", input: { ref }, result: RECALL_PENDING };
    const mixed = requestOf(api, [first, step(recall, run("ls", "a.ts"))], {}, true);
    const { tokensBefore } = compact(requestOf(api, [first, step(run("ls", "a.ts"))])).report;
    const record = ledgerRecord({ request: mixed, report: compact(mixed).report, response: {} });
    expect(record["pinfold.recalls"]).toEqual({ bash: 1 });
    for (const net of [record["pinfold.tokens.before"], audit(mixed).series.at(-1).tokensBefore]) {
      expect(net / tokensBefore).toBeCloseTo(1, 2);
    }
  },
);
