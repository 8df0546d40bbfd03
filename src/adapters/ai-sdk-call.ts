// One call of a language model of the AI SDK's, which Mastra's models are too.

export interface NamedModel {
  readonly modelId: string;
  readonly provider: string;
  readonly specificationVersion: string;
}

/** The call's options do not name the model. Its provider decides how tools are loaded, and how markers are spelt. */
export function withModel<Call extends object>(
  call: Call,
  { modelId, provider, specificationVersion }: NamedModel,
): Call {
  // The providers of AI SDK 5, which Mastra still takes, have no part for a reference to a tool.
  return { ...call, model: { modelId, provider: specificationVersion === "v2" ? undefined : provider } };
}

export function withoutModel<Call extends object>(view: Call): Call {
  const { model: _, ...sent } = view as { model?: unknown };
  return sent as Call;
}
