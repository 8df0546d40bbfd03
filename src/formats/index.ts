import { aiSdk } from "./ai-sdk.js";
import { anthropic } from "./anthropic.js";
import { bedrock } from "./bedrock.js";
import type { Format } from "./format.js";
import { gemini } from "./gemini.js";
import { geminiInteractions } from "./gemini-interactions.js";
import { langchain } from "./langchain.js";
import { openaiChat } from "./openai-chat.js";
import { openaiResponses } from "./openai-responses.js";
import { plain } from "./plain.js";
import { textProtocol } from "./text-protocol.js";

export const FORMATS = [
  openaiChat,
  openaiResponses,
  gemini,
  geminiInteractions,
  bedrock,
  aiSdk,
  anthropic,
  langchain,
  plain,
  textProtocol,
] as const;

export type FormatName = (typeof FORMATS)[number]["name"];

export function formatNames(): FormatName[] {
  return FORMATS.map((format) => format.name);
}

export function formatNamed(name: FormatName): Format<FormatName> {
  return FORMATS.find((format) => format.name === name)!;
}
