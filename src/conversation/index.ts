export { ConflictError } from "./conflict.js";
export { type Conversation, type ConversationOptions, openConversation } from "./conversation.js";
export { indexedDbStore } from "./indexeddb-store.js";
export { memoryStore } from "./memory-store.js";
export type { LeftBehind } from "./read.js";
export type { Listed, ListingStore, Log, Store } from "./store.js";
