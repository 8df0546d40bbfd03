import type { Facts } from "../../ledger/facts.js";
import type { Report } from "../../report.js";

export type Skipped =
  | "other-path"
  | "websocket"
  | "compressed"
  | "unreadable"
  | "unchanged"
  | "shadow"
  | "holdout"
  | "refused"
  | "internal";

/** What the proxy did with a request. */
export interface Outcome {
  /** Why the request went on as it came. */
  readonly skipped?: Skipped;
  readonly report?: Report;
  /** For the ledger, where the request could be read. */
  readonly facts?: Facts | undefined;
  /** What made it unreadable, or too long. */
  readonly fault?: { readonly code: string; readonly path?: string; readonly message: string };
  /** The provider found its thinking stale, so it was folded and sent again. */
  readonly retried?: boolean;
  /** It is so near the body limit that Codex is told to summarise. */
  readonly nearlyFull?: boolean;
}
