// What to tell the user when something goes wrong.
import { APICallError, InvalidResponseDataError, TypeValidationError } from "ai";
import { PinfoldError } from "pinfold";
import { ConflictError } from "pinfold/conversation";

/** An error that is written for the user. */
export class Notice extends Error {}
/** The server objects to what the request says, so the same words would fail again. */
export class Refusal extends Notice {}

const REFUSING_STATUSES = [400, 403, 413, 422, 451];
const REFUSING_WORDS = /content.?(filter|policy)|moderation|flagged|safety/i;
const ADVICE: Readonly<Record<number, string>> = {
  401: "Check the API key, which a reload forgets.",
  404: "Check the URL and the model's name.",
  429: "Wait a little, then press Continue.",
};

/** Servers put their reason under one of a few keys, at any depth. */
function reasonIn(body: unknown): string {
  if (Array.isArray(body)) return body.map(reasonIn).join("; ");
  if (typeof body !== "object" || body === null) return typeof body === "string" ? body : "";
  const reasons = ["error", "errors", "detail", "message", "msg"].map((key) => reasonIn(Reflect.get(body, key)));
  return reasons.filter(Boolean).join(": ") || JSON.stringify(body);
}

/** `status` is absent where the error came in the middle of a stream. */
export function serverError(body: unknown, status?: number): Notice {
  const reason = reasonIn(body).replace(/\s+/g, " ").trim().slice(0, 300).replace(/\.$/, "");
  const what = status === 200 ? "with no stream" : (status ?? "with an error");
  const text = `The server answered ${what}${reason && `: ${reason}`}. ${ADVICE[status ?? 0] ?? ""}`;
  return REFUSING_STATUSES.includes(status ?? 0) || REFUSING_WORDS.test(reason) ? new Refusal(text) : new Notice(text);
}

/** What the SDK reports of a stream: an error of its own, or the server's, in whatever shape that came. */
export function streamError(error: unknown): Error {
  if (TypeValidationError.isInstance(error)) return serverError(error.value);
  return error instanceof Error ? error : serverError(error);
}

export function explain(error: unknown): string {
  if (error instanceof Notice) return error.message;
  if (APICallError.isInstance(error) || InvalidResponseDataError.isInstance(error)) {
    return error.cause instanceof Notice ? error.cause.message : "The server's answer broke off.";
  }
  if (error instanceof ConflictError) {
    return `Another tab has ${error.deleted ? "deleted" : "changed"} this chat, so this tab changed nothing. It is now up to date.`;
  }
  if (error instanceof PinfoldError && error.code === "limit_exceeded") return "This chat is full. Begin a new one.";
  if (error instanceof PinfoldError && error.code !== "backend_unavailable")
    return "This chat cannot be read. Begin a new one.";
  if (error instanceof DOMException) {
    return "The browser could not keep the chat. Its storage may be full, or turned off for this site.";
  }
  return `Something went wrong: ${error instanceof Error ? error.message : error}`;
}
