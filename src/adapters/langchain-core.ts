// What the adapters for LangChain's agents and for LangGraph share. It needs only @langchain/core.
import type { BaseMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { type Fields, isFields } from "../check.js";
import { recallSpec } from "../recall/tool.js";
import { type AdapterOptions, type Compactor, compactorFor } from "./compactor.js";
import { type Stamp, stampUnder } from "./times.js";

export type PinfoldOptions = AdapterOptions<BaseMessage>;

export function langchainCompactor(options: PinfoldOptions): Compactor {
  return compactorFor("langchain", options, (reply) => stampUnder(reply.response_metadata));
}

/** The reply is the adapter's to change: it has only just been made. */
export function stamped<Reply>(reply: Reply, stamp: Stamp | undefined): Reply {
  if (!stamp || !isFields(reply) || !isFields(reply.response_metadata)) return reply;
  const metadata = { response_metadata: { ...reply.response_metadata, pinfold: stamp } };
  // A message is saved from the fields that it was made with.
  if (isFields(reply.lc_kwargs)) Object.assign(reply.lc_kwargs, metadata);
  return Object.assign(reply, metadata);
}

const declarations = new WeakMap<object, unknown>();

/** A tool as the model gets it, which is what costs tokens. */
export function declared(given: Parameters<typeof convertToOpenAITool>[0]): unknown {
  if (!declarations.has(given))
    declarations.set(given, { ...convertToOpenAITool(given), extras: (given as Fields).extras });
  return declarations.get(given);
}

/**
 * The view's tools as LangChain binds them: each the caller's own, but for the recall tool where it lists lazy ones.
 * An agent refuses another instance under a tool's name, and takes a plain definition.
 */
export function toolsOfView<Tool extends object>(tools: readonly Tool[], view: readonly unknown[]): Tool[] {
  const own = new Map(tools.map((given) => [declarations.get(given), given]));
  return view.map((sent) => own.get(sent) ?? ({ type: "function", function: (sent as Fields).function } as Tool));
}

/** LangChain would refuse `"6-900"` for the schema that the model is shown, so a twin with no schema is what runs. */
export function recallToolOf(compactor: Compactor): StructuredToolInterface {
  const answer = (input: unknown, runtime: unknown): string =>
    compactor.answer(isFields(runtime) && isFields(runtime.state) ? runtime.state.messages : undefined, input);
  const lenient = tool(answer, { ...recallSpec(), schema: { type: "object" } });
  return Object.assign(tool(answer, recallSpec()), { invoke: lenient.invoke.bind(lenient) });
}
