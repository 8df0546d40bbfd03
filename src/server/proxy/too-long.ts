// Clients summarise when `usage` nears the window, and behind the proxy it is the view's. So their own history may grow
// past the body limit. A 413 would end the run for good; the provider's own "too long" is one that they handle.
import type { FormatName } from "../../formats/index.js";

/** Claude Code reads from the message's figures how much of its history to leave out, by this same estimate. */
const BYTES_A_TOKEN = 4;

function errorOf(format: FormatName, tokens: number, most: number, cause: string): object {
  if (format === "anthropic") {
    const message = `prompt is too long: ${tokens} tokens > ${most} maximum ${cause}`;
    return { type: "error", error: { type: "invalid_request_error", message } };
  }
  if (format.startsWith("gemini")) {
    const message = `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${most}). ${cause}`;
    return { error: { code: 400, status: "INVALID_ARGUMENT", message } };
  }
  const message = `Your input exceeds the context window: the maximum context length is ${most} tokens. ${cause}`;
  return { error: { type: "invalid_request_error", code: "context_length_exceeded", param: null, message } };
}

/** `bytes` is the body's size, or a guess where it was not read to its end. */
export function tooLong(request: Request, format: FormatName, bytes: number, limit: number, reason: string): Response {
  const error = errorOf(
    format,
    Math.ceil(bytes / BYTES_A_TOKEN),
    Math.floor(limit / BYTES_A_TOKEN),
    `(pinfold: ${reason})`,
  );
  // Codex knows this error only as the end of a stream, which is how OpenAI sends it.
  if (format === "openai-responses" && request.headers.get("accept") === "text/event-stream") {
    const event = { type: "response.failed", sequence_number: 0, response: { status: "failed", output: [], ...error } };
    const headers = { "content-type": "text/event-stream" };
    return new Response(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`, { headers });
  }
  return Response.json(error, { status: 400 });
}
