// The tool loop. The whole chat is in IndexedDB; before each call, pinfold makes the view that the model gets.
import { compact, estimateTokens, type Report } from "pinfold";
import { type Conversation, indexedDbStore, openConversation } from "pinfold/conversation";
import type { Message } from "./messages.js";
import type { Model } from "./models.js";
import { Notice } from "./notice.js";
import { checkReply, NOTE } from "./reply.js";
import { filesAfter, runTool, TOOLS } from "./tools.js";

const SYSTEM = "You are a coding agent in the repository of a small web shop. Use the tools, and answer briefly.";
const OPTIONS = {
  format: "openai-chat",
  reserve: 1000,
  overhead: estimateTokens(SYSTEM + JSON.stringify(TOOLS)),
} as const;
/** A model that never stops calling tools would spend its user's money. */
const MAX_STEPS = 20;
/** Stands for a reply with neither words nor calls, which servers refuse to take back. */
const EMPTY_REPLY: readonly Message[] = [
  { role: "assistant", content: "(no reply)" },
  { role: "user", content: `${NOTE}Your reply was empty. Answer in words, or call a tool.` },
];

/** The chat as this tab last read it. Its `conversation` refuses to write once another tab has changed the chat. */
export interface Chat {
  readonly conversation: Conversation<Message>;
  readonly window: number;
  readonly history: Message[];
  readonly view: Message[];
  readonly report: Report;
}

/** With the window among the options, a recall's pages fit it too. */
const open = (window?: number) =>
  openConversation<Message>(indexedDbStore("pinfold-web-agent"), "chat", { ...OPTIONS, window });

export const deleteChat = (): Promise<void> => open().delete();

export async function readChat(window: number): Promise<Chat> {
  const conversation = open(window);
  const { messages: history } = await conversation.log();
  const { body: view, report } = await conversation.peek();
  return { conversation, window, history, view, report };
}

function checkFit({ fits, shortfall }: Report, what: string, advice: string): void {
  if (fits) return;
  throw new Notice(`${what} is ${shortfall.toLocaleString("en-US")} tokens too long for the window. ${advice}`);
}

/** Nothing can be taken out of a conversation, so words that could never be sent are refused first. */
export async function addWords(chat: Chat, content: string): Promise<Chat> {
  const message: Message = { role: "user", content };
  const history = [...chat.history, message];
  const { report } = compact(history, { ...OPTIONS, window: chat.window });
  checkFit(report, "With this message the chat", "Shorten it, or choose a larger window.");
  await chat.conversation.append([message], { at: chat.history.length });
  return { ...chat, history };
}

/** Goes on until the model answers without a call. `onStep` is told after each step that is stored. */
export async function runAgent(chat: Chat, model: Model, signal: AbortSignal, onStep: () => unknown): Promise<void> {
  const { conversation } = chat;
  const history = [...chat.history];
  const files = filesAfter(history);
  let wasEmpty = false;

  for (let step = 0; step < MAX_STEPS; step++) {
    // An append of nothing checks that no other tab has changed the chat, before a request is paid for.
    const at = await conversation.append([], { at: history.length });
    const { body: view, report } = await conversation.view();
    checkFit(report, "The chat", "Choose a larger window, or begin a new chat.");
    const answer = await model({ messages: [{ role: "system", content: SYSTEM }, ...view], tools: TOOLS }, signal);

    const { reply, calls } = checkReply(answer.message, history);
    const isEmpty = !reply.content && calls.length === 0;
    if (isEmpty && answer.isCutOff) throw new Notice("The model reached its output limit before it wrote anything.");
    if (isEmpty && wasEmpty) throw new Notice("The model answered with nothing, twice.");
    wasEmpty = isEmpty;

    const added = isEmpty ? [...EMPTY_REPLY] : [reply];
    for (const { call, fault, remark } of calls) {
      const text = fault ? `Error: ${fault}` : await runTool(call, files, conversation, at);
      added.push({ role: "tool", tool_call_id: call.id, content: remark ? `${text}\n${NOTE}${remark}` : text });
    }
    signal.throwIfAborted();
    // Stored as one, so that a reload never finds a call without its result.
    await conversation.append(added, { at });
    history.push(...added);
    await onStep();
    if (added.length > 1) continue;
    if (answer.isCutOff) throw new Notice("The model reached its output limit, so its answer is incomplete.");
    return;
  }
  throw new Notice(`Paused after ${MAX_STEPS} steps.`);
}
