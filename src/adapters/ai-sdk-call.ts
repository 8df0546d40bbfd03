// One call of a language model of the AI SDK's, which Mastra's models are too.
import type { Compactor } from "./compactor.js";
import type { Stamp } from "./times.js";

export interface NamedModel {
  readonly modelId: string;
  readonly provider: string;
  readonly specificationVersion: string;
}

/** The call's options do not name the model. Its provider decides how tools are loaded, and how markers are spelt. */
export function viewOfCall<Call extends object>(
  compactor: Compactor,
  call: Call,
  { modelId, provider, specificationVersion }: NamedModel,
): { body: Call; stamp: Stamp | undefined } {
  // The providers of AI SDK 5, which Mastra still takes, have no part for a reference to a tool.
  const model = { modelId, provider: specificationVersion === "v2" ? undefined : provider };
  const { body, stamp } = compactor.view({ ...call, model });
  const { model: _, ...sent } = body;
  return { body: sent as Call, stamp };
}
