// The next request of a chat. The SDK builds it as for a real call, and is stopped before the model, so it cannot differ.
import {
  convertToModelMessages,
  generateText,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ModelMessage,
  type ToolSet,
  type UIMessage,
} from "ai";
import { describe, type Fields, isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { NamedModel } from "./ai-sdk-call.js";
import { type CallOptions, type CallView, callCompactorFor, type PinfoldOptions } from "./ai-sdk-compactor.js";
import { equipped, toolOf } from "./ai-sdk-equip.js";

/** The settings that `withPinfold` gets, and the chat so far. */
export interface ChatSettings {
  model: LanguageModel;
  /** As `useChat` holds them, or model messages. */
  messages: readonly UIMessage[] | readonly ModelMessage[];
  tools?: ToolSet | undefined;
}

/** Settings that watch or steer a run, and shape no request. */
const OF_A_RUN = /^(?:experimental_)?(?:on[A-Z].*|telemetry|steering|abortSignal|timeout|prompt|messages)$/;

/** Thrown to stop the SDK, with what it was about to send. Were it no `Error`, the SDK would print all of that. */
class Stopped extends Error {
  constructor(
    readonly call: CallOptions,
    readonly model: NamedModel,
  ) {
    super("pinfold stopped this call, which it made only to measure");
  }
}

const stopping: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: ({ params, model }) => Promise.reject(new Stopped(params, model)),
};

function refuse(path: string, expected: string, value: unknown): never {
  throw new PinfoldError("invalid_request", path, `expected ${expected}, got ${describe(value)}`);
}

const hasContent = ({ role, content }: Fields): boolean =>
  Array.isArray(content) || (typeof content === "string" && role !== "tool");

async function modelMessagesOf({ messages, tools }: Fields): Promise<ModelMessage[]> {
  if (!Array.isArray(messages)) refuse("messages", "an array of messages", messages);
  const areUi = Array.isArray(messages[0]?.parts);
  for (const [at, message] of messages.entries()) {
    if (isFields(message) && (areUi ? Array.isArray(message.parts) : hasContent(message))) continue;
    refuse(`messages[${at}]`, areUi ? "a message with parts" : "a model message", message);
  }
  return areUi ? convertToModelMessages(messages, { tools: tools as ToolSet }) : messages;
}

/** The SDK sends no request while a call waits for its result, so such a call is left out, with its approval. */
function withoutOpenCalls(messages: readonly ModelMessage[]): ModelMessage[] {
  const partsOf = ({ content }: ModelMessage) => (Array.isArray(content) ? content : []) as unknown as Fields[];
  const open = new Map<unknown, Fields>();
  for (const part of messages.flatMap(partsOf)) {
    if (part.type === "tool-call" && !part.providerExecuted) open.set(part.toolCallId, part);
    else if (part.type === "tool-result") open.delete(part.toolCallId);
  }
  const approvals = new Set<unknown>();
  function isOpen(part: Fields): boolean {
    if (part.type === "tool-approval-request" && open.has(part.toolCallId)) approvals.add(part.approvalId);
    return open.get(part.toolCallId) === part || approvals.has(part.approvalId);
  }
  return messages.flatMap((message) => {
    const content = partsOf(message).filter((part) => !isOpen(part));
    if (content.length === partsOf(message).length) return message;
    return content.length > 0 ? ({ ...message, content } as unknown as ModelMessage) : [];
  });
}

export async function nextRequest(given: unknown, options: PinfoldOptions): Promise<CallView & { truth: CallOptions }> {
  const compactor = callCompactorFor(isFields(options) ? { ...options, onReport: undefined } : options);
  if (!isFields(given)) refuse("settings", "an object", given);
  const messages = withoutOpenCalls(await modelMessagesOf(given));
  const { prepareCall } = given;
  const settings: Fields =
    (typeof prepareCall === "function" && (await prepareCall({ ...given, messages: undefined, prompt: messages }))) ||
    given;
  if (!settings.model) refuse("model", "a model, or its name", settings.model);
  const prepare = (settings.prepareStep ?? settings.experimental_prepareStep) as ((step: Fields) => Fields) | undefined;
  const history = settings === given ? messages : (settings.messages ?? settings.prompt);

  const call = {
    ...Object.fromEntries(Object.entries(settings).filter(([key]) => !OF_A_RUN.test(key))),
    system: settings.instructions ?? settings.system,
    telemetry: { isEnabled: false },
    // The messages come in by the step. As the prompt they could not be empty, and a schema would walk every result.
    prompt: "-",
    async prepareStep(step: Fields) {
      const chosen = await prepare?.({ ...step, messages: history, initialMessages: history });
      return { ...chosen, messages: chosen?.messages ?? history };
    },
  };
  const stop = await generateText(equipped(call, stopping, toolOf(compactor)) as never).catch((error) => error);
  if (!(stop instanceof Stopped)) throw stop;
  return { ...(await compactor.view(stop.call, stop.model)), truth: stop.call };
}
