// `pinfold/ai-sdk`, for AI SDK 6 and 7. It works as model middleware, which leaves the history alone: messages that
// `prepareStep` returns can replace the history, and recall would then read the view.
import {
  gateway,
  jsonSchema,
  type LanguageModel,
  type LanguageModelMiddleware,
  type PrepareStepFunction,
  type Tool,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import { type Fields, isFields } from "../check.js";
import type { AsWritten } from "../compact.js";
import { RECALL_TOOL_NAME, recallSpec } from "../recall/tool.js";
import type { RecallQuery } from "../recall.js";
import { viewOfCall } from "./ai-sdk-call.js";
import { stamped, stampInParts } from "./ai-sdk-stamps.js";
import { type AdapterOptions, type Compactor, compactorFor } from "./compactor.js";
import type { Stamp } from "./times.js";

type CallOptions = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

/** `pin` and `countTokens` receive the messages of the provider's prompt, where system text is the first. */
export type PinfoldOptions = AdapterOptions<CallOptions["prompt"][number]>;
export type RecallTool = Tool<Omit<RecallQuery, "maxTokens">, string>;

/** The settings that `withPinfold` replaces. */
interface Equipment<Tools extends ToolSet> {
  model: LanguageModel;
  tools?: Tools;
  activeTools?: NoInfer<keyof Tools & string>[];
  prepareStep?: PrepareStepFunction<NoInfer<Tools>>;
}

type AndRecall<Tools> = Tools & { [RECALL_TOOL_NAME]: RecallTool };

export type WithPinfold<Settings, Tools extends ToolSet> = Omit<Settings, keyof Equipment<Tools>> &
  Equipment<AndRecall<Tools>> & { model: Model; tools: AndRecall<Tools> };

function middlewareOf(compactor: Compactor): LanguageModelMiddleware {
  const stamps = new WeakMap<CallOptions, Stamp | undefined>();
  return {
    specificationVersion: "v3",
    async transformParams({ params, model }) {
      const { body: sent, stamp } = viewOfCall(compactor, params, model);
      stamps.set(sent, stamp);
      return sent;
    },
    async wrapGenerate({ doGenerate, params }) {
      const [result, stamp] = [await doGenerate(), stamps.get(params)];
      return stamp ? { ...result, content: result.content.map((part) => stamped(part, stamp)) } : result;
    },
    async wrapStream({ doStream, params }) {
      const [result, stamp] = [await doStream(), stamps.get(params)];
      if (!stamp) return result;
      const stamping = new TransformStream({ transform: (part, sink) => sink.enqueue(stamped(part, stamp)) });
      return { ...result, stream: result.stream.pipeThrough(stamping) };
    },
  };
}

function toolOf(compactor: Compactor): RecallTool {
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

/**
 * Adds compaction and the recall tool to the settings of `generateText`, `streamText` or `ToolLoopAgent`.
 *
 * @example
 * await generateText({ ...withPinfold({ model, tools }, { window: 200_000 }), prompt, stopWhen });
 */
export function withPinfold<Settings extends AsWritten, Tools extends ToolSet = Record<never, never>>(
  settings: Settings & Equipment<Tools>,
  options?: PinfoldOptions,
): WithPinfold<Settings, Tools>;
export function withPinfold(settings: Fields, options: PinfoldOptions = {}): Fields {
  const compactor = compactorFor("ai-sdk", options, stampInParts);
  const middleware = middlewareOf(compactor);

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
  const recall = toolOf(compactor);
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

/**
 * The two halves of `withPinfold`, for a model that is wrapped elsewhere.
 *
 * @example
 * const { middleware, tools } = pinfold({ window: 200_000 });
 * await generateText({ model: wrapLanguageModel({ model, middleware }), tools: { ...mine, ...tools }, prompt });
 */
export function pinfold(options: PinfoldOptions = {}): {
  middleware: LanguageModelMiddleware;
  tools: { [RECALL_TOOL_NAME]: RecallTool };
} {
  const compactor = compactorFor("ai-sdk", options, stampInParts);
  return { middleware: middlewareOf(compactor), tools: { [RECALL_TOOL_NAME]: toolOf(compactor) } };
}
