import { Chat } from "@ai-sdk/react";
import { WebSocketChatTransport } from "agents/chat/transport";

/** The object that `useChat` wraps. */
export const chatOver = (socket) => new Chat({ transport: new WebSocketChatTransport({ agent: socket }) });
