// `pinfold/openai-agents`. It wraps the model: a session stores what `callModelInputFilter` returns, and would keep the
// view in place of the truth.
import { getDefaultModel, getDefaultModelSettings, type Model, type ModelRequest, Runner, tool } from "@openai/agents";
import type { Fields } from "../check.js";
import type { AsWritten } from "../compact.js";
import { recallSpec } from "../recall/tool.js";
import { type AdapterOptions, type Compactor, compactorFor } from "./compactor.js";

export type PinfoldOptions = AdapterOptions<Exclude<ModelRequest["input"], string>[number]>;

function viewOf(compactor: Compactor, request: ModelRequest, model: string | undefined): ModelRequest {
  const { systemInstructions, modelSettings, tools, handoffs } = request;
  const { body } = compactor.view({
    model,
    instructions: systemInstructions,
    tools: [...tools, ...handoffs],
    handoffs,
    tool_choice: modelSettings.toolChoice,
    text: request.outputType,
    max_output_tokens: modelSettings.maxTokens,
    prompt_cache_retention: modelSettings.promptCacheRetention,
    prompt_cache_options: (modelSettings as Fields).promptCacheOptions,
    previous_response_id: request.previousResponseId,
    conversation: request.conversationId,
    input: request.input,
  });
  const isTool = (sent: unknown): boolean => !handoffs.some((handoff) => handoff === sent);
  return { ...request, input: body.input, tools: body.tools.filter(isTool) as typeof tools };
}

function compacting(compactor: Compactor, given: string | Model): Model {
  const name = typeof given === "string" ? given : undefined;
  // The default provider is asked only at the first call, by when the program has set its key or its client.
  let found: Model | Promise<Model> | undefined = typeof given === "string" ? undefined : given;
  async function model(): Promise<Model> {
    found ??= new Runner().config.modelProvider.getModel(name);
    return found;
  }
  return {
    getResponse: async (request) => (await model()).getResponse(viewOf(compactor, request, name)),
    async *getStreamedResponse(request) {
      yield* (await model()).getStreamedResponse(viewOf(compactor, request, name));
    },
    getRetryAdvice: async (failure) => (await model()).getRetryAdvice?.(failure),
  };
}

/**
 * Adds compaction and the recall tool to an agent's settings. A model's name goes to the default provider.
 *
 * @example
 * const agent = new Agent(withPinfold({ name: "coder", model: "gpt-5.6", tools }, { window: 400_000 }));
 */
export function withPinfold<Settings extends AsWritten & { model?: string | Model | undefined }>(
  settings: Settings,
  options?: PinfoldOptions,
): Omit<Settings, "model"> & { model: Model };
export function withPinfold(settings: Fields, options: PinfoldOptions = {}): Fields {
  const compactor = compactorFor("openai-responses", options);
  const model = (settings.model || getDefaultModel()) as string | Model;
  const { name, description, schema } = recallSpec();
  const recall = tool({
    name,
    description,
    parameters: { ...schema, additionalProperties: true },
    strict: false,
    execute: (input) => compactor.answer(undefined, input),
  });
  return {
    // The SDK chooses these by the model's name, which it no longer sees.
    ...(typeof model === "string" && { modelSettings: getDefaultModelSettings(model) }),
    ...settings,
    model: compacting(compactor, model),
    tools: [...((settings.tools as unknown[] | undefined) ?? []), recall],
  };
}
