// The chats in this browser's IndexedDB.
import { type Conversation, indexedDbStore, openConversation } from "pinfold/conversation";
import { type CompletionsMessage, fromChatCompletions } from "./from-chat-completions.js";
import { type Message, textOf } from "./messages.js";

const store = indexedDbStore("pinfold-web-agent");

export interface ListedChat {
  id: string;
  title: string;
  updated?: number;
}

export const openChat = (id: string): Conversation<Message> => openConversation(store, id);

export async function readMessages(conversation: Conversation<Message | CompletionsMessage>): Promise<Message[]> {
  const { messages } = await conversation.log();
  return messages.every((message) => "parts" in message)
    ? messages
    : fromChatCompletions(messages as CompletionsMessage[]);
}

const titleOf = (id: string): Promise<string> =>
  readMessages(openChat(id)).then(
    ([first]) => (first ? textOf(first).slice(0, 80) : "An empty chat"),
    () => "A chat that cannot be read",
  );

/** The last changed first. A chat that has not changed since `earlier` was listed is not read again. */
export async function listChats(earlier: readonly ListedChat[]): Promise<ListedChat[]> {
  const listed = (await store.list()).map(
    async ({ id, updated }) =>
      earlier.find((chat) => chat.id === id && chat.updated === updated) ?? { id, updated, title: await titleOf(id) },
  );
  return Promise.all(listed);
}
