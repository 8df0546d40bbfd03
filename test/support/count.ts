// Counts by the real o200k_base, which pinfold only estimates.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { type Part, unmarked } from "./parts.js";
import type { FormatName } from "./render.js";
import type { Story } from "./story.js";

const counts = new Map<string, number>();

function countText(text: string) {
  if (counts.size > 20_000) counts.clear();
  if (!counts.has(text)) counts.set(text, countTokens(text, { disallowedSpecial: new Set() }));
  return counts.get(text)!;
}

/** A value is sent without the indentation that `partsOf` gives it. */
function asSent({ kind, text, blocks = [] }: Part) {
  try {
    return kind === "result" && blocks.length < 2 && /^[[{]\n/.test(text) ? JSON.stringify(JSON.parse(text)) : text;
  } catch {
    return text;
  }
}

/** The text alone: no provider counts less. */
export const countParts = (parts: readonly Part[]) =>
  parts.reduce((sum, part) => sum + (part.unread ? 0 : countText(asSent(part))), 0);

/** What is sent beside the messages. */
export function countPreamble({ system = "", tools = [] }: Story, format: FormatName) {
  const isInMessages = ["openai-chat", "ai-sdk", "langchain", "text-protocol"].includes(format);
  return countText(`${isInMessages ? "" : system} ${tools.map(({ name, description }) => `${name} ${description}`)}`);
}

/** For the option `countTokens`. */
export const countMessage = (message: unknown) => countText(unmarked(message));
