// The budget is the window less the room that is kept for the reply.
import { PinfoldError } from "../errors.js";
import { claudeVersion } from "../formats/models.js";
import type { Request } from "../formats/read.js";
import type { Options } from "../options.js";

/** Clients ask for the longest reply that a model can give. Few replies are longer than this, or a quarter window. */
const LONG_REPLY = 32_000;

export interface Budget {
  /** In the model's tokens; absent without a window. */
  readonly tokens: number | undefined;
  readonly warning?: string;
}

/** Whether the provider takes a request whose input and output limit together are over the window. */
function overbooks({ provider, model }: Request): boolean {
  return provider === "gemini" || (provider === "claude" && (claudeVersion(model) ?? 45) >= 45);
}

export function budgetOf({ window, reserve }: Options, request: Request): Budget {
  if (window === undefined) return { tokens: undefined };
  if (reserve !== undefined && reserve >= window) {
    throw new PinfoldError("invalid_option", "options.reserve", `${reserve} leaves no room in a window of ${window}`);
  }
  const limit = request.envelope.reserve ?? 0;
  const ample = Math.floor(Math.min(window / 2, Math.max(LONG_REPLY, window / 4)));
  if (reserve !== undefined || limit <= ample) return { tokens: window - (reserve ?? limit) };

  const asks = `the request allows a reply of ${limit} tokens in a window of ${window}`;
  // A limit that leaves no room at all shows that the window is the caller's own aim, and not the model's.
  return overbooks(request) || limit >= window
    ? { tokens: window - ample, warning: `${asks}; ${ample} are kept for it, unless you set reserve` }
    : { tokens: window - limit, warning: `${asks}, which leaves ${window - limit}; lower that limit, or set reserve` };
}
