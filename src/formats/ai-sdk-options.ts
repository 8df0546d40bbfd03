// What the AI SDK keeps for each provider in a part's `providerOptions`.
import { type Fields, isFields } from "../check.js";
import type { Message } from "./message.js";
import { addLoaded, addSealed } from "./opaque.js";

/** The providers under whose names Claude's signatures are kept. */
const SIGNERS = ["anthropic", "bedrock", "amazonBedrock"];

export const settingsOf = (options: unknown): Fields[] =>
  isFields(options) ? Object.values(options).filter(isFields) : [];

export function signatureOf({ type, providerOptions: options }: Fields): unknown {
  if (type !== "reasoning" || !isFields(options)) return undefined;
  const signers = SIGNERS.map((name) => options[name]).filter(isFields);
  return signers.map(({ signature, redactedData }) => signature ?? redactedData).find(Boolean);
}

export const isSigned = (part: Fields): boolean => signatureOf(part) !== undefined;

/** Claude's summary comes as a text part, and OpenAI's as a custom one. */
const isCompaction = ({ providerOptions }: Fields): boolean =>
  settingsOf(providerOptions).some(({ type }) => type === "compaction");

/** What the SDK has no part for, it keeps in the options of another. */
export function readProviderOptions(parts: unknown, message: Message): void {
  // Each paragraph of a summary of reasoning is a part, and repeats the encrypted whole.
  let last: unknown;
  for (const part of Array.isArray(parts) ? (parts as Fields[]) : []) {
    if (!part.providerOptions) continue;
    message.undroppable ||= isCompaction(part);
    for (const own of settingsOf(part.providerOptions)) {
      if (own.type === "tool-reference") addLoaded(own.toolName, message);
      const sealed = own.reasoningEncryptedContent ?? own.encryptedContent ?? own.thoughtSignature;
      if (sealed !== last) addSealed(sealed, message);
      last = sealed ?? last;
    }
  }
}
