// `pinfold/langgraph`, for a graph whose nodes call a chat model themselves. The view never enters the graph's state.
import type { BaseChatModel, BaseChatModelCallOptions } from "@langchain/core/language_models/chat_models";
import { type AIMessageChunk, type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import type { RunnableToolLike } from "@langchain/core/runnables";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { isFields, rule } from "../check.js";
import {
  declared,
  langchainCompactor,
  type PinfoldOptions,
  recallToolOf,
  stamped,
  toolsOfView,
} from "./langchain-core.js";

export type { PinfoldOptions };

type Tool = StructuredToolInterface | RunnableToolLike;

export interface WithPinfold<CallOptions> {
  /** The model with `tools` bound. A graph's `stream` gets its tokens as it does any model's. */
  readonly model: {
    invoke(messages: readonly BaseMessageLike[], options?: Partial<CallOptions>): Promise<AIMessageChunk>;
  };
  /** Yours and the recall tool, for a `ToolNode`. */
  readonly tools: Tool[];
}

/**
 * In place of `model.bindTools(tools)`: adds the recall tool, and compacts each call.
 *
 * @example
 * const { model, tools } = withPinfold({ model: chat, tools: [search] }, { window: 200_000 });
 * graph.addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }));
 * graph.addNode("tools", new ToolNode(tools));
 */
export function withPinfold<CallOptions extends BaseChatModelCallOptions>(
  { model, tools: own = [] }: { readonly model: BaseChatModel<CallOptions>; readonly tools?: readonly Tool[] },
  options: PinfoldOptions = {},
): WithPinfold<CallOptions> {
  rule("a chat model with no tools bound", (given) => isFields(given) && typeof given.bindTools === "function")(
    model,
    "model",
  );
  const compactor = langchainCompactor(options);
  const tools = [...own, recallToolOf(compactor)];
  const bound = model.bindTools!(tools);
  return {
    tools,
    model: {
      async invoke(history, modelSettings) {
        const messages = history.map(coerceMessageLikeToMessage);
        const all = tools.map(declared);
        const { body, stamp } = compactor.view({ model, modelSettings, tools: all, messages });
        const equipped = body.tools === all ? bound : model.bindTools!(toolsOfView(tools, body.tools));
        return stamped(await equipped.invoke(body.messages, body.modelSettings), stamp);
      },
    },
  };
}
