// `useChat`, over a stored conversation. A change is stored before it is shown, and each step before the next is paid for.
import { useChat } from "@ai-sdk/react";
import { type FinishReason, generateId, lastAssistantMessageIsCompleteWithToolCalls } from "ai";
import { ConflictError, type Conversation } from "pinfold/conversation";
import { useEffect, useRef, useState } from "react";
import { measure, streamStep } from "./agent.js";
import { readMessages } from "./chats.js";
import { type Ending, hasResult, type Message, textOf, withEnding } from "./messages.js";
import { explain, Notice, Refusal } from "./notice.js";
import { checkSettings, type Settings } from "./settings.js";

/** A model that never stops calling tools would spend its user's money. */
const MAX_STEPS = 20;

/** What is known of the run that is under way. */
interface Run {
  steps: number;
  messages: Message[];
  error?: Error;
  isAbort?: boolean;
  finishReason?: FinishReason | undefined;
}

function endOf({ messages, steps, error, isAbort, finishReason }: Run): [Ending, notice?: string] {
  if (isAbort) return ["stopped"];
  if (error) return [error instanceof Refusal ? "refused" : "failed", explain(error)];
  if (finishReason === "content-filter") return ["refused", "The model or the server's content filter refused this."];
  if (steps >= MAX_STEPS) return ["stopped", `Paused after ${MAX_STEPS} steps.`];
  const reply = messages.at(-1)!;
  const parts = reply.parts.slice(reply.parts.findLastIndex(hasResult) + 1);
  const hasWords = reply.role === "assistant" && textOf({ ...reply, parts }).trim() !== "";
  if (finishReason === "length") {
    return [hasWords ? "answered" : "failed", "The model reached its output limit, so its answer is incomplete."];
  }
  return hasWords ? ["answered"] : ["failed", "The model answered with nothing."];
}

/** A conversation with the messages that it held when it was opened, and what to say first. */
export interface OpenedChat {
  id: string;
  conversation: Conversation<Message>;
  messages: Message[];
  notice: string;
}

export function useAgent(opened: OpenedChat, settings: Settings, onSaved: () => unknown) {
  const { conversation } = opened;
  const [notice, setNotice] = useState(opened.notice);
  const run = useRef<Run>(undefined);
  const [busy, setBusy] = useState(false);
  /** The messages as they were last stored. Unlike those of `useChat`, they do not change with each word. */
  const [saved, setSaved] = useState(opened.messages);

  async function save(messages: Message[]): Promise<void> {
    await conversation.save(messages);
    setSaved(messages);
    onSaved();
  }

  const chat = useChat<Message>({
    messages: opened.messages,
    transport: {
      async sendMessages({ messages, abortSignal }) {
        await save(messages);
        return streamStep(messages, settings, abortSignal);
      },
      reconnectToStream: async () => null,
    },
    sendAutomaticallyWhen: (state) =>
      lastAssistantMessageIsCompleteWithToolCalls(state) && ++run.current!.steps < MAX_STEPS,
    onError: (error) => Object.assign(run.current!, { error }),
    onFinish: (step) => Object.assign(run.current!, step),
    experimental_throttle: 50,
  });

  // To leave the chat stops its run.
  useEffect(() => () => void chat.stop(), [chat.stop]);

  async function show(messages: Message[]): Promise<void> {
    await save(messages);
    chat.setMessages(messages);
  }

  async function catchUp(): Promise<void> {
    const messages = await readMessages(conversation);
    setSaved(messages);
    chat.setMessages(messages);
    onSaved();
  }

  /** One action at a time. A tab that is behind another is told so, and catches up. */
  async function act(action: () => Promise<void>): Promise<void> {
    if (run.current) return;
    run.current = { steps: 0, messages: [] };
    setBusy(true);
    setNotice("");
    try {
      await action();
    } catch (error) {
      if (error instanceof ConflictError) await catchUp().catch(console.error);
      setNotice(explain(error));
    }
    run.current = undefined;
    setBusy(false);
  }

  async function answer(messages: Message[], onStored?: () => void): Promise<void> {
    checkSettings(settings);
    await show(withEnding(messages, undefined));
    onStored?.();
    await chat.sendMessage();
    const [ending, notice = ""] = endOf(run.current!);
    await show(withEnding(run.current!.messages, ending));
    setNotice(notice);
  }

  async function ask(earlier: Message[], text: string, onStored?: () => void): Promise<void> {
    const question: Message = { id: generateId(), role: "user", parts: [{ type: "text", text }] };
    const { fits, shortfall } = await measure([question], settings);
    const excess = `${shortfall.toLocaleString("en-US")} tokens too long for the window`;
    if (!fits) throw new Notice(`This message is ${excess}. Shorten it, or choose a larger window.`);
    await answer([...earlier, question], onStored);
  }

  return {
    messages: chat.messages,
    saved,
    busy,
    notice,
    stop: chat.stop,
    /** Puts a question after these messages, and answers it. `onStored` is called once the words are safe. */
    ask: (earlier: Message[], text: string, onStored?: () => void) => act(() => ask(earlier, text, onStored)),
    /** Goes back to these messages, and lets the model go on from there. */
    answer: (messages: Message[]) => act(() => answer(messages)),
    replace: (messages: Message[]) => act(() => show(messages)),
    remove: (onDeleted: () => void) => act(() => conversation.delete().then(onDeleted)),
  };
}

export type Agent = ReturnType<typeof useAgent>;
