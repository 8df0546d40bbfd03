// `pinfold/langchain`. `wrapModelCall` sees the tools, and what it hands on never enters the agent's state.
import { type AgentMiddleware, createMiddleware } from "langchain";
import {
  declared,
  langchainCompactor,
  type PinfoldOptions,
  recallToolOf,
  stamped,
  toolsOfView,
} from "./langchain-core.js";

export type { PinfoldOptions };

/**
 * Compaction and the recall tool for `createAgent`. List it last, so that it sees what other middleware adds.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [pinfoldMiddleware({ window: 200_000 })] });
 */
export function pinfoldMiddleware(options: PinfoldOptions = {}): AgentMiddleware {
  const compactor = langchainCompactor(options);
  return createMiddleware({
    name: "pinfold",
    tools: [recallToolOf(compactor)],
    async wrapModelCall(request, handler) {
      const { model, modelSettings, systemMessage, tools, toolChoice, messages } = request;
      const { body, stamp } = compactor.view({
        model,
        modelSettings,
        systemMessage,
        tools: tools.map(declared),
        toolChoice,
        messages,
      });
      const view = { messages: body.messages, tools: toolsOfView(tools, body.tools) };
      const settings = body.modelSettings && { modelSettings: body.modelSettings };
      return stamped(await handler({ ...request, ...view, ...settings }), stamp);
    },
  });
}
