import type { FormatName } from "./formats/index.js";
import type { Request } from "./formats/read.js";
import { countMedia, type Plan } from "./plan/index.js";
import type { Backend } from "./scan/index.js";

/** A result that differs from the truth. */
export interface Change {
  readonly ref: string;
  readonly action: "capped" | "elided" | "dropped" | "summarized";
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** The step that it belongs to, and the tool that gave it. */
  readonly step: number;
  readonly tool: string;
}

/** What `compact` did. Tokens are the model's: the estimate times `tokenScale`, or the count of `countTokens`. */
export interface Report {
  readonly format: FormatName;
  readonly backend: Backend;
  /** The assistant turns in the history. */
  readonly steps: number;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** The factor that was applied to the estimate. */
  readonly tokenScale: number;
  /** The window less the reserve; `null` without a window. */
  readonly budget: number | null;
  readonly fits: boolean;
  /** By how much the view is over the budget. */
  readonly shortfall: number;
  /** The step counts at which history was rewritten. This request rewrote it if `steps` is among them. */
  readonly folds: number[];
  readonly warnings: string[];
  readonly changes: Change[];
}

function mediaWarnings({ settings: { mediaLimit }, view }: Plan): string[] {
  const { mediaBytes, mediaCount } = view.total;
  if (!mediaLimit || (mediaBytes <= mediaLimit.bytes && mediaCount <= mediaLimit.count)) return [];
  const limit = `${mediaLimit.count} and ${mediaLimit.bytes}`;
  return [`the view holds ${mediaCount} attachments of ${mediaBytes} bytes in all; the provider's limits are ${limit}`];
}

export function reportOf(request: Request, plan: Plan): Report {
  const { budget, scanner, scale } = plan.settings;
  const { view } = plan;
  const inModelTokens = (tokens: number): number => Math.round(tokens * view.unit);
  const tokensAfter = inModelTokens(view.total.tokens);
  const shortfall = Math.max(0, tokensAfter - (budget ?? tokensAfter));
  const changes: Change[] = [];
  for (const { index, results } of view.steps) {
    for (const result of results) {
      if (result.fate === "whole") continue;
      changes.push({
        ref: result.ref!,
        action: result.fate,
        tokensBefore: inModelTokens(result.wholeTokens + countMedia(result.truth.media, view.unit)),
        tokensAfter: inModelTokens(view.tokensOf(result)),
        step: index,
        tool: result.action.tool,
      });
    }
  }
  return {
    format: request.format.name,
    backend: scanner.backend,
    steps: request.steps.length - 1,
    tokensBefore: inModelTokens(view.total.truthTokens),
    tokensAfter,
    tokenScale: scale,
    budget: budget ?? null,
    fits: shortfall === 0,
    shortfall,
    folds: [...plan.folds],
    warnings: [...plan.warnings, ...mediaWarnings(plan)],
    changes,
  };
}
