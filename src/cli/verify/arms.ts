// A recorded run, made into the two requests that are compared: the truth without pinfold, and the truth that pinfold
// compacts. They differ in the recall tool and in nothing else.
import { callsOf } from "../../audit/answers.js";
import type { RecordedRun } from "../../audit/logs/index.js";
import { isRecall, onlyRecalls } from "../../audit/net/recalls.js";
import { type Fields, isFields } from "../../check.js";
import { bindsThinking } from "../../formats/models.js";
import { type Request, readRequest } from "../../formats/read.js";
import { TOOL_SHAPES, type ToolSpec } from "../../formats/tool-shapes.js";
import type { Options } from "../../options.js";
import { RECALL_TOOL_NAME, recallTool } from "../../recall/tool.js";
import { argumentsOf } from "../../rules/arguments.js";
import { isUserSpeaking } from "../../rules/voices.js";
import { usageError } from "../command.js";
import { APIS, type Api, type ApiName } from "./apis.js";

export interface Arms extends Pick<Request, "cacheAsked"> {
  readonly name: string;
  readonly api: Api;
  readonly model: string;
  readonly options: Options & { readonly format: ApiName };
  /** The field that holds the messages, and all of them. */
  readonly key: string;
  readonly messages: readonly unknown[];
  /** The other fields of each arm. */
  readonly truth: Fields;
  readonly view: Fields;
  /** The most tokens that an answer may have. */
  readonly outputLimit: number;
  /** How the request differs from the one that was recorded. */
  readonly notes: readonly string[];
}

/**
 * Claude's thinking is signed together with all that came before it, the tools too, so none of the recorded blocks is
 * valid in both arms. All of it may be left out, though, and then neither arm has a hint that the other lacks. Only an
 * older model with a budget for thinking wants it back, and that one does not check what came before.
 */
function dropsThinking(body: Fields, model: string, { thinking }: Options): boolean {
  const wantsItBack = isFields(body.thinking) && body.thinking.type === "enabled" && !bindsThinking(model);
  return thinking === "strip" || !wantsItBack;
}

function historyOf({ steps, raw, format }: Request, withoutThinking: boolean): unknown[] {
  const own = steps.filter((step) => !onlyRecalls(step) || step.messages.some(isUserSpeaking));
  const messages = own.flatMap(({ start, messages: read }) =>
    read.flatMap(({ thinking, results }, at) => {
      const message = raw[start + at]!;
      if (!withoutThinking || thinking.length === 0) return message;
      return format.rewrite(message, { results: results.map(() => undefined), removeThinking: true }) ?? [];
    }),
  );
  return format.mend?.(messages) ?? messages;
}

/** For a log that lacks its tools: each that was called, with the arguments that it was given. */
function toolsCalled({ steps }: Request, format: ApiName): unknown[] {
  const tools = new Map<string, ToolSpec["schema"]["properties"] | undefined>();
  for (const call of steps.flatMap(callsOf).filter((one) => !isRecall(one))) {
    const { input } = argumentsOf(call);
    const given = Object.entries(isFields(input) ? input : {}).filter(([, value]) => value !== null);
    const typed = given.map(([key, value]) => [
      key,
      Array.isArray(value) ? { type: "array", items: {} } : { type: typeof value },
    ]);
    const isFreeText = typeof input === "string" && format === "openai-responses";
    tools.set(call.name, isFreeText ? undefined : { ...tools.get(call.name), ...Object.fromEntries(typed) });
  }
  return Array.from(tools, ([name, properties]) =>
    properties
      ? TOOL_SHAPES[format]({
          name,
          description: name,
          schema: { type: "object", properties, required: [], additionalProperties: false },
        })
      : { type: "custom", name },
  );
}

/** Gemini and OpenAI's namespaces keep tools within a tool. */
function withoutRecallTool(tools: readonly Fields[]): Fields[] {
  return tools.flatMap((tool): Fields[] => {
    const { name } = isFields(tool.function) ? tool.function : tool;
    if (String(name).endsWith(RECALL_TOOL_NAME)) return [];
    const key = ["functionDeclarations", "function_declarations", "tools"].find((inner) => Array.isArray(tool[inner]));
    const left = key && withoutRecallTool(tool[key] as Fields[]);
    return !left ? [tool] : left.length > 0 ? [{ ...tool, [key]: left }] : [];
  });
}

export function armsOf(name: string, run: RecordedRun, given: Options, outputLimit: number): Arms {
  const recorded = readRequest(run.body, { ...given, format: run.format ?? given.format });
  const { key, model } = recorded;
  const format = recorded.format.name as ApiName;
  if (!Object.hasOwn(APIS, format)) {
    throw usageError(name, `its format is ${format}, and verify can send ${Object.keys(APIS).join(", ")}`);
  }
  if (!model) throw usageError(name, "it names no model; give --model");
  const api: Api = APIS[format];
  const { [key]: _, ...fields } = isFields(run.body) ? run.body : {};
  const { tools, ...prepared } = api.prepare(fields, model, outputLimit);

  const notes: string[] = [];
  const withoutThinking = dropsThinking(fields, model, given);
  if (withoutThinking && recorded.steps.some(({ messages }) => messages.some(({ thinking }) => thinking.length > 0))) {
    notes.push("recorded thinking is left out of both arms, since its signatures could fit only one");
  }
  const declared = withoutRecallTool(Array.isArray(tools) ? tools.filter(isFields) : []);
  const own: unknown[] = declared.filter(api.isClients);
  if (own.length < declared.length) notes.push("tools that the provider would run by itself are left out");
  const messages = historyOf(recorded, withoutThinking).map((message) => {
    const { type, tools: within } = message as Fields;
    if (type !== "additional_tools" || !Array.isArray(within)) return message;
    return { ...(message as Fields), tools: withoutRecallTool(within).filter(api.isClients) };
  });
  if (own.length === 0 && !recorded.raw.some(({ type }) => type === "additional_tools")) {
    own.push(...toolsCalled(recorded, format));
    notes.push("the log lacks its tools, so they are declared from their calls, without descriptions");
  }
  return {
    name,
    api,
    model,
    options: { ...given, format, model },
    key: Array.isArray(run.body) ? recorded.format.listKey : key,
    messages,
    cacheAsked: recorded.cacheAsked,
    outputLimit:
      readRequest({ ...prepared, [recorded.format.listKey]: [] }, { format }).envelope.reserve ?? outputLimit,
    truth: { ...prepared, tools: own.length > 0 ? own : undefined },
    view: { ...prepared, tools: [...own, recallTool(format)] },
    notes,
  };
}
