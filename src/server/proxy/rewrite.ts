import { compact, PinfoldError, type Report } from "../../index.js";
import { type Bytes, parseBody } from "../body.js";
import { logFailure } from "../errors.js";
import type { Settings } from "../settings.js";
import type { Endpoint } from "./providers.js";

export type Skipped = "other-path" | "websocket" | "compressed" | "unreadable" | "unchanged" | "shadow" | "internal";

export interface Outcome {
  /** Why the request went on as it came. */
  readonly skipped?: Skipped;
  readonly report?: Report;
  /** What made it unreadable. */
  readonly fault?: PinfoldError;
}

/** The body to send on. It never throws: whether a request is acceptable is for the provider to say. */
export function rewrite(
  bytes: Bytes,
  endpoint: Endpoint,
  settingsFor: (model: string | undefined) => Settings,
): { body: Bytes | string; outcome: Outcome } {
  try {
    const { value, stringify } = parseBody(bytes);
    const named: unknown = Object(value).model;
    const { shadow, ...options } = settingsFor(endpoint.model ?? (typeof named === "string" ? named : undefined));
    const { body, report } = compact(value, { ...endpoint, ...options });
    if (shadow || body === value) return { body: bytes, outcome: { skipped: shadow ? "shadow" : "unchanged", report } };
    return { body: stringify(body), outcome: { report } };
  } catch (error) {
    if (error instanceof PinfoldError) return { body: bytes, outcome: { skipped: "unreadable", fault: error } };
    logFailure(error);
    return { body: bytes, outcome: { skipped: "internal" } };
  }
}
