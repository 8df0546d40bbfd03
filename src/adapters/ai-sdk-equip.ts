// Settings of the AI SDK's, with a middleware around each model that they can choose, and with the recall tool.
import { gateway, jsonSchema, type LanguageModelMiddleware, type Tool, wrapLanguageModel } from "ai";
import { type Fields, isFields } from "../check.js";
import { RECALL_TOOL_NAME, recallSpec } from "../recall/tool.js";
import type { RecallQuery } from "../recall.js";
import type { CallCompactor } from "./ai-sdk-compactor.js";

export type Model = Parameters<typeof wrapLanguageModel>[0]["model"];
export type RecallTool = Tool<Omit<RecallQuery, "maxTokens">, string>;

export function toolOf(compactor: CallCompactor): RecallTool {
  const { description, schema } = recallSpec();
  return {
    description,
    inputSchema: jsonSchema(schema as Parameters<typeof jsonSchema>[0]),
    execute: (input, { messages }) => compactor.answer(messages, input),
  };
}

/** Frameworks that are built on the AI SDK also take a setting as a function, and call it for each run. */
function nowOrLater(setting: unknown, change: (value: unknown) => unknown): unknown {
  return typeof setting === "function"
    ? async (...given: unknown[]) => change(await setting(...given))
    : change(setting);
}

export function equipped(settings: Fields, middleware: LanguageModelMiddleware, recall: RecallTool): Fields {
  function wrapped(model: unknown): unknown {
    const resolved =
      typeof model === "string" ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model) : model;
    return isFields(resolved) ? wrapLanguageModel({ model: resolved as Model, middleware }) : resolved;
  }

  /** A step may choose its own model and tools, and must not lose either half by that. */
  function equip(given: Fields): Fields {
    const { model, activeTools } = given;
    return {
      ...given,
      ...(model !== undefined && { model: nowOrLater(model, wrapped) }),
      ...(Array.isArray(activeTools) && activeTools.length > 0 && { activeTools: [...activeTools, RECALL_TOOL_NAME] }),
    };
  }

  const { prepareStep } = settings;
  return {
    ...equip(settings),
    tools: nowOrLater(settings.tools, (tools) => ({ ...(tools as Fields), [RECALL_TOOL_NAME]: recall })),
    ...(typeof prepareStep === "function" && {
      async prepareStep(step: Fields) {
        // The step's own model is wrapped already, and a view must not be compacted again.
        const { model, ...chosen }: Fields = (await prepareStep(step)) ?? {};
        return equip(model === step.model ? chosen : { ...chosen, model });
      },
    }),
  };
}
