// Codex does not summarise on a "too long" error: its run ends there, and so does every attempt to resume it. It goes by
// `usage.total_tokens` alone. So while its history still fits under the body limit, that figure says that it is full.

/** What is left must hold the next step's results, since the request for a summary carries the whole history. */
const SHARE_OF_LIMIT = 0.75;
/** More than any model's window. The input and output tokens, which are what is charged, stay as they are. */
const FULL = 10_000_000;

export function isNearlyFullCodex({ headers }: Request, bytes: number, limit: number): boolean {
  return bytes > SHARE_OF_LIMIT * limit && /^codex/i.test(headers.get("originator") ?? "");
}

/** The same whole events, but for the total in the last. */
export function reportingFull(events: Uint8Array): Uint8Array {
  // In a JSON string the quotes would be escaped, so nothing that the model wrote can match.
  const text = new TextDecoder().decode(events).replace(/"total_tokens": ?\d+/g, `"total_tokens":${FULL}`);
  return new TextEncoder().encode(text);
}
