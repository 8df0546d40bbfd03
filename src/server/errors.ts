import { ConflictError } from "../conversation/conflict.js";
import { PinfoldError } from "../errors.js";

/** The service's own codes. The library's pass through beside them. */
const STATUS = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  upload_stalled: 408,
  body_too_large: 413,
  conversation_full: 413,
  unsupported_encoding: 415,
  no_websocket: 426,
  rate_limited: 429,
  internal: 500,
  upstream_unreachable: 502,
  not_configured: 503,
  busy: 503,
} as const;

export class ServiceError extends Error {
  override readonly name = "ServiceError";

  constructor(
    readonly code: keyof typeof STATUS,
    message: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message);
  }
}

/** An error's message may quote the request, so only its type and where it was thrown are logged. */
export function logFailure(error: unknown): void {
  const { name, message, stack = "" } = error instanceof Error ? error : new Error();
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ +at ).+/gm);
  console.error(JSON.stringify({ failure: name, frames }));
}

export function errorResponse(error: unknown): Response {
  if (error instanceof ServiceError) {
    const { code, message, headers } = error;
    return Response.json({ error: { code, message } }, { status: STATUS[code], headers });
  }
  if (error instanceof ConflictError) {
    const { code, message, path, position } = error;
    return Response.json({ error: { code, message, path, position } }, { status: 409 });
  }
  if (error instanceof PinfoldError) {
    const { code, message, path } = error;
    const isOurs = code === "damaged_log" || code === "unknown_version" || code === "backend_unavailable";
    return Response.json({ error: { code, message, path } }, { status: isOurs ? 500 : 400 });
  }
  // The library checks the depth of what it reads. A field that only passes through fails when it is written back.
  if (error instanceof RangeError && error.message.includes("call stack")) {
    return errorResponse(new PinfoldError("limit_exceeded", "", "the JSON is nested too deeply"));
  }
  logFailure(error);
  return errorResponse(new ServiceError("internal", "pinfold failed; its log says where"));
}
