// The agent: a model, its tools, and pinfold, which makes each request smaller in a Web Worker.
import { convertToModelMessages, streamText } from "ai";
import { meter, seen, withPinfold } from "pinfold/ai-sdk";
import * as worker from "pinfold/worker";
import { type Message, toSend, upToCall } from "./messages.js";
import { streamError } from "./notice.js";
import { scripted } from "./scripted.js";
import { serverModel } from "./server-model.js";
import { isScripted, type Settings } from "./settings.js";
import { toolsAfter } from "./shop/tools.js";

const SYSTEM = "You look after the code and the data of a small web shop. Use the tools, and answer briefly.";
/** The tokens of the window that are kept for the reply. */
export const RESERVE = 1000;

const optionsFor = ({ window }: Settings) => ({
  window,
  reserve: RESERVE,
  // The model sees only these tools' names and first sentences, until it loads one.
  tools: { "export_*": { lazy: true } },
  worker,
});

const requestFor = (messages: Message[], settings: Settings) => ({
  model: isScripted(settings) ? scripted : serverModel(settings),
  system: SYSTEM,
  tools: toolsAfter(messages),
  messages: toSend(messages, settings.window - RESERVE),
});

/** One call of the model, and the tools that it asks for. */
export async function streamStep(chat: Message[], settings: Settings, abortSignal: AbortSignal | undefined) {
  const { messages, ...agent } = requestFor(chat, settings);
  const result = streamText({
    ...withPinfold(agent, optionsFor(settings)),
    messages: await convertToModelMessages(messages),
    abortSignal,
    maxRetries: 0,
    // Thrown, an error reaches `useChat` as it is, and not as a text.
    experimental_transform: () =>
      new TransformStream({
        transform(part, stream) {
          if (part.type === "error") throw streamError(part.error);
          stream.enqueue(part);
        },
      }),
  });
  // What went wrong in a tool is that tool's answer, so that the model can try again.
  return result.toUIMessageStream<Message>({ onError: String });
}

/** The report of the next request. */
export const measure = (chat: Message[], settings: Settings) => meter(requestFor(chat, settings), optionsFor(settings));

/** What the model saw of a call's result. */
export const seenOf = (callId: string, chat: Message[], settings: Settings) =>
  seen(callId, requestFor(upToCall(chat, callId), settings), optionsFor(settings));
