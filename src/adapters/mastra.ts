// `pinfold/mastra`. What a processor does to the provider's prompt reaches neither the message list nor memory.
import type { ProcessLLMRequestArgs, Processor } from "@mastra/core/processors";
import { createTool } from "@mastra/core/tools";
import type { Fields } from "../check.js";
import { recallSpec } from "../recall/tool.js";
import { type NamedModel, withModel, withoutModel } from "./ai-sdk-call.js";
import { type AdapterOptions, compactorFor } from "./compactor.js";

/** `pin` and `countTokens` receive the messages of the provider's prompt, where system text is the first. */
export type PinfoldOptions = AdapterOptions<ProcessLLMRequestArgs["prompt"][number]>;

export type PinfoldProcessor = Processor & Required<Pick<Processor, "processInputStep" | "processLLMRequest">>;

/** A schema that shows the model the arguments and refuses nothing: recall takes `"6-900"`, and advises on the rest. */
function lenient(schema: Record<string, unknown>) {
  const jsonSchema = { input: () => schema, output: () => schema };
  return {
    "~standard": { version: 1 as const, vendor: "pinfold", validate: (value: unknown) => ({ value }), jsonSchema },
  };
}

/**
 * Compaction and the recall tool for a Mastra agent. List it last, so that it sees what other processors add.
 *
 * @example
 * const agent = new Agent({ ...settings, inputProcessors: [pinfoldProcessor({ window: 200_000 })] });
 */
export function pinfoldProcessor(options: PinfoldOptions = {}): PinfoldProcessor {
  const compactor = compactorFor("ai-sdk", options);
  const { name, description, schema } = recallSpec();
  const recall = createTool({
    id: name,
    description,
    inputSchema: lenient(schema),
    execute: async (input) => compactor.answer(undefined, input),
  });
  const hasLazyTools = Object.values(options.tools ?? {}).some(({ lazy }) => lazy);
  const wrapped = new WeakSet<object>();

  /** No hook sees the prompt and may change the tools too, so with lazy tools each step gets a model that does. */
  function compacting<Model extends NamedModel>(model: Model): Model {
    if (wrapped.has(model)) return model;
    const proxy = new Proxy(model, {
      get(target, key) {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== "function" || key === "constructor") return member;
        if (key !== "doGenerate" && key !== "doStream") return member.bind(target);
        return (call: object) => member.call(target, withoutModel(compactor.view(withModel(call, target)).body));
      },
    });
    wrapped.add(proxy);
    return proxy;
  }

  return {
    id: "pinfold",
    processInputStep({ model, tools: own, activeTools, modelSettings, providerOptions, state }) {
      const tools = { ...own, [name]: recall };
      // Only this hook sees what is sent beside the prompt.
      state.envelope = { tools, maxOutputTokens: modelSettings?.maxOutputTokens, providerOptions };
      return {
        tools,
        ...(hasLazyTools && { model: compacting(model) }),
        ...(activeTools?.length && { activeTools: [...new Set([...activeTools, name])] }),
      };
    },
    processLLMRequest: ({ prompt, model, state }) =>
      hasLazyTools
        ? undefined
        : { prompt: compactor.view({ ...(state.envelope as Fields), model: model.modelId, prompt }).body.prompt },
  };
}
