// One call of a language model of the AI SDK's, which Mastra's models are too.
import type { Compactor } from "./compactor.js";
import type { Stamp } from "./times.js";

export interface NamedModel {
  readonly modelId: string;
  readonly provider: string;
}

/** The call's options do not name the model. Its provider decides how tools are loaded, and how markers are spelt. */
export function viewOfCall<Call extends object>(
  compactor: Compactor,
  call: Call,
  { modelId, provider }: NamedModel,
): { body: Call; stamp: Stamp | undefined } {
  const { body, stamp } = compactor.view({ ...call, model: { modelId, provider } });
  const { model: _, ...sent } = body;
  return { body: sent as Call, stamp };
}
