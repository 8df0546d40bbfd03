// Codex does not summarise on a "too long" error: its run ends there, and so does every attempt to resume it. It goes by
// `usage.total_tokens` alone. So while its history still fits under the body limit, that figure says that it is full.

/** What is left must hold the next step's results, since the request for a summary carries the whole history. */
const SHARE_OF_LIMIT = 0.75;
/** More than any model's window. The input and output tokens, which are what is charged, stay as they are. */
const FULL = 10_000_000;

export function isNearlyFullCodex({ headers }: Request, bytes: number, limit: number): boolean {
  return bytes > SHARE_OF_LIMIT * limit && /^codex/i.test(headers.get("originator") ?? "");
}

/** The same events, line by line as they come, but for the total in the last. */
export function reportingFull(events: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  // In a JSON string the quotes would be escaped, so nothing that the model wrote can match.
  const full = (lines: string): Uint8Array =>
    encoder.encode(lines.replace(/"total_tokens": ?\d+/g, `"total_tokens":${FULL}`));
  let open = "";
  return events.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        const text = decoder.decode(chunk, { stream: true });
        const end = text.lastIndexOf("\n") + 1;
        if (end > 0) controller.enqueue(full(open + text.slice(0, end)));
        open = (end > 0 ? "" : open) + text.slice(end);
      },
      flush: (controller) => controller.enqueue(full(open)),
    }),
  );
}
