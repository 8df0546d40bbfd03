// `pinfold/ai-sdk`, for AI SDK 6 and 7. It works as model middleware, which leaves the history alone: messages that
// `prepareStep` returns can replace the history, and recall would then read the view.
import type { LanguageModel, LanguageModelMiddleware, PrepareStepFunction, ToolSet } from "ai";
import type { Fields } from "../check.js";
import type { AsWritten } from "../compact.js";
import { RECALL_TOOL_NAME } from "../recall/tool.js";
import { type CallCompactor, type CallOptions, callCompactorFor, type PinfoldOptions } from "./ai-sdk-compactor.js";
import { equipped, type Model, type RecallTool, toolOf } from "./ai-sdk-equip.js";
import { stamped } from "./ai-sdk-stamps.js";
import type { Stamp } from "./times.js";

export { meter, type Seen, seen } from "./ai-sdk-meter.js";
export type { ChatSettings } from "./ai-sdk-next.js";
export type { PinfoldOptions, RecallTool };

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

function middlewareOf(compactor: CallCompactor): LanguageModelMiddleware {
  const stamps = new WeakMap<CallOptions, Stamp | undefined>();
  return {
    specificationVersion: "v3",
    async transformParams({ params, model }) {
      const { sent, stamp } = await compactor.view(params, model);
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
  const compactor = callCompactorFor(options);
  return equipped(settings, middlewareOf(compactor), toolOf(compactor));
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
  const compactor = callCompactorFor(options);
  return { middleware: middlewareOf(compactor), tools: { [RECALL_TOOL_NAME]: toolOf(compactor) } };
}
