// `pinfold/strands`. It takes the place of the default conversation manager, which deletes all but the last 40 messages.
import {
  ConversationManager,
  FunctionTool,
  InvokeModelStage,
  type LocalAgent,
  Message,
  type MessageData,
  type Tool,
} from "@strands-agents/sdk";
import { type Fields, isFields } from "../check.js";
import { recallSpec } from "../recall/tool.js";
import { type AdapterOptions, type Compactor, compactorFor } from "./compactor.js";
import { stampUnder } from "./times.js";

/** `pin` and `countTokens` receive each message as its `toJSON` gives it, which is Bedrock's shape. */
export type PinfoldOptions = AdapterOptions<MessageData>;

/** The model places its cache markers later, as its `cacheConfig` says. */
function markerOf({ cacheConfig: config }: Fields): Fields | undefined {
  if (!isFields(config) || config.messagesTTL === false) return undefined;
  return { ttl: typeof config.messagesTTL === "string" ? config.messagesTTL : config.ttl };
}

/** Strands spells Bedrock's marker in its own way. */
function messageOf(data: MessageData): Message {
  const content = data.content.map((block) =>
    "cachePoint" in block ? { cachePoint: { ...block.cachePoint, cacheType: "default" as const } } : block,
  );
  return Message.fromJSON({ ...data, content });
}

class PinfoldManager extends ConversationManager {
  readonly name = "pinfold";
  readonly #compactor: Compactor;

  constructor(options: PinfoldOptions) {
    super();
    this.#compactor = compactorFor("bedrock", options, ({ metadata }) =>
      stampUnder(isFields(metadata) && metadata.custom),
    );
  }

  /** The history is never reduced: recall reads it. */
  reduce(): boolean {
    return false;
  }

  getTools(): Tool[] {
    const { name, description, schema } = recallSpec();
    const inputSchema = schema as ConstructorParameters<typeof FunctionTool>[0]["inputSchema"];
    const callback = (input: unknown, { agent }: { agent: LocalAgent }): string =>
      this.#compactor.answer(
        agent.messages.map((message) => message.toJSON()),
        input,
      );
    return [new FunctionTool({ name, description, inputSchema, callback })];
  }

  override initAgent(agent: LocalAgent): void {
    super.initAgent(agent);
    const compactor = this.#compactor;
    agent.addMiddleware(InvokeModelStage, async function* (context, next) {
      const { model, systemPrompt, toolSpecs, toolChoice } = context;
      const config = model.getConfig();
      const originals = new Map(context.messages.map((message) => [message.toJSON(), message]));
      const { body, stamp } = compactor.view({
        modelId: config.modelId,
        system: systemPrompt,
        toolConfig: { tools: toolSpecs, toolChoice },
        inferenceConfig: { maxTokens: config.maxTokens },
        cachePoint: markerOf({ ...config }),
        messages: [...originals.keys()],
      });
      const messages = body.messages.map((data) => originals.get(data) ?? messageOf(data));
      const answer = yield* next({ ...context, messages, toolSpecs: body.toolConfig.tools });
      const { message } = answer.result;
      if (stamp)
        Object.assign(message, {
          metadata: { ...message.metadata, custom: { ...message.metadata?.custom, pinfold: stamp } },
        });
      return answer;
    });
  }
}

/**
 * Compaction and the recall tool for a Strands agent.
 *
 * @example
 * const agent = new Agent({ model, tools, conversationManager: pinfoldManager({ window: 200_000 }) });
 */
export function pinfoldManager(options: PinfoldOptions = {}): ConversationManager {
  return new PinfoldManager(options);
}
