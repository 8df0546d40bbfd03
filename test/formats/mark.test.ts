import { expect, test } from "vitest";
import { compact, type Options } from "../../src/index.js";
import { messagesOf, unmarked } from "../support/parts.js";
import { checkRequest } from "../support/provider.js";
import { type FormatName, render } from "../support/render.js";
import { run, type Story, step, story } from "../support/story.js";

const MARK: Options = { cache: { mark: true } };
const MARKER = { type: "ephemeral" };
const truthOf = (format: FormatName, more: Partial<Story> = {}) =>
  render(format, story([step(run("ls", "a.ts")), step(run("pwd", "/"))], more));

/** The path of each marker. */
function markersIn(value: any, path = ""): string[] {
  if (/(?:cache_control|cacheControl|cachePoint)$/.test(path)) return [path.slice(1)];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, inner]) => markersIn(inner, `${path}.${key}`))
    : [];
}

test.each<[FormatName, object, string[]]>([
  ["anthropic", {}, ["system.0.cache_control", "messages.0.content.0.cache_control", "cache_control"]],
  [
    "anthropic",
    { model: "claude-sonnet-4-5@20250929" },
    ["system.0.cache_control", "messages.0.content.0.cache_control", "messages.4.content.0.cache_control"],
  ],
  ["bedrock", {}, ["system.1.cachePoint", "messages.0.content.1.cachePoint", "messages.4.content.1.cachePoint"]],
  ["ai-sdk", {}, [0, 1, 5].map((at) => `prompt.${at}.providerOptions.anthropic.cacheControl`)],
  [
    "ai-sdk",
    { model: { modelId: "us.anthropic.claude-sonnet-4-5-v1:0", provider: "amazon-bedrock" } },
    [0, 1, 5].map((at) => `prompt.${at}.providerOptions.bedrock.cachePoint`),
  ],
])("in %s with %j the system text, the opening and the end are marked", (format, more, paths) => {
  const truth = { ...truthOf(format), ...more };
  const { body, report } = compact(truth, MARK);
  checkRequest(format, body);
  expect(markersIn(body)).toEqual(paths);
  expect(report.warnings).toEqual([]);
  if (format !== "ai-sdk" || !("model" in more)) expect(unmarked(body)).toBe(unmarked(truth));
  expect(compact(truth).report.warnings).toEqual([expect.stringContaining("cache: { mark: true }")]);
});

test("plain strings become blocks, and an empty system text stays", () => {
  const truth = { model: "claude-opus-5-5", system: "Be brief.", messages: [{ role: "user", content: "Hello." }] };
  expect(compact(truth, MARK).body).toMatchObject({
    system: [{ type: "text", text: "Be brief.", cache_control: MARKER }],
    messages: [{ content: [{ type: "text", text: "Hello.", cache_control: MARKER }] }],
  });
  expect(compact({ ...truth, system: "" }, MARK).body.system).toBe("");
});

test("a bare array is marked, and stays an array", () => {
  const { body } = compact(messagesOf(truthOf("anthropic")), MARK);
  expect(markersIn(body)).toEqual(["0.content.0.cache_control", "4.content.0.cache_control"]);
});

test("a result for the model's program gets no marker", () => {
  const truth = render("anthropic", story([step(run("ls", "a.ts")), step(run("pwd", "/", { byProgram: true }))]));
  expect(markersIn(compact(messagesOf(truth), MARK).body).at(-1)).toBe("2.content.0.cache_control");
});

test("a lifetime of an hour is asked for in every marker", () => {
  const { body } = compact(truthOf("bedrock"), { cache: { mark: true, lifetime: 3_600_000 } });
  expect(JSON.stringify(body).split('{"cachePoint":{"type":"default","ttl":"1h"}}')).toHaveLength(4);
});

test.each<[string, any]>([
  ["the caller's four", truthOf("anthropic", { cacheMarkers: true })],
  ["the caller's one", { ...truthOf("anthropic"), cache_control: MARKER }],
  [
    "the caller's on a tool",
    { ...truthOf("anthropic"), tools: [{ name: "a", input_schema: {}, cache_control: MARKER }] },
  ],
  ["the caller's on Bedrock", truthOf("bedrock", { cacheMarkers: true })],
  ["the caller's in the AI SDK", truthOf("ai-sdk", { cacheMarkers: true })],
  ["a Claude without a cache on Bedrock", truthOf("bedrock", { model: "claude-3-haiku-20240307" })],
  ["another maker on Bedrock", { ...truthOf("bedrock"), modelId: "cohere.command-r-v1:0" }],
  ["GPT in the AI SDK", truthOf("ai-sdk", { model: "gpt-5.6" })],
  ["Chat", truthOf("openai-chat")],
  ["Gemini", truthOf("gemini")],
])("none is added with %s", (_, truth) => {
  expect(compact(truth, MARK).body).toBe(truth);
});
