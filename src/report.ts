import type { FormatName } from "./formats/index.js";
import type { Request } from "./formats/read.js";
import type { Kind } from "./kinds/index.js";
import {
  countMedia,
  crowdingOf,
  mostAttachments,
  type Obstacle,
  obstaclesOf,
  type Parts,
  type Plan,
  partsOf,
  type Reason,
  refOfStep,
} from "./plan/index.js";
import type { Backend } from "./scan/index.js";

export { type Obstacle, type Parts, REASONS, type Reason } from "./plan/index.js";

/** A result that differs from the truth, or a step's own words. */
export interface Change {
  readonly ref: string;
  readonly action: "capped" | "elided" | "dropped" | "summarized";
  /** What the result was taken for. `step` is no result: a dropped step that held none or whose user text went too, or a pasted document. */
  readonly kind: Kind | "step";
  /** The rule that changed it. */
  readonly reason: Reason;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** The step that it belongs to, and the tool that gave it, which is empty for a `step`. */
  readonly step: number;
  readonly tool: string;
  /** The id of the result's call, where the format has one. */
  readonly callId?: string;
}

/** What `compact` did. Tokens are the model's: the estimate times `tokenScale`, or the count of `countTokens`. */
export interface Report {
  readonly format: FormatName;
  readonly backend: Backend;
  /** The assistant turns in the history. */
  readonly steps: number;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** `tokensAfter`, by what it is spent on. */
  readonly parts: Parts;
  /** The factor that was applied to the estimate. */
  readonly tokenScale: number;
  /** The window less the reserve; `null` without a window. */
  readonly budget: number | null;
  readonly fits: boolean;
  /** By how much the view is over the budget. */
  readonly shortfall: number;
  /** Where it does not fit, what is left in it, the largest first. */
  readonly obstacles: Obstacle[];
  /** The step counts at which history was rewritten. This request rewrote it if `steps` is among them. */
  readonly folds: number[];
  readonly warnings: string[];
  readonly changes: Change[];
}

function mediaWarnings({ settings: { mediaLimit }, view }: Plan): string[] {
  const { mediaBytes, mediaCount } = view.total;
  if (!mediaLimit) return [];
  const most = mostAttachments(view.total, mediaLimit);
  if (mediaBytes <= mediaLimit.bytes && mediaCount <= most) return [];
  const limit = `${most} and ${mediaLimit.bytes}`;
  return [`the view holds ${mediaCount} attachments of ${mediaBytes} bytes in all; the provider's limits are ${limit}`];
}

function fitWarnings(shortfall: number, obstacles: readonly Obstacle[]): string[] {
  const named = obstacles.map(({ what, tokens }) => `${what} (${tokens})`).join(", ");
  return shortfall > 0 ? [`the view is ${shortfall} tokens over the budget; in the way are ${named}`] : [];
}

function changesOf({ view, settings }: Plan): Change[] {
  const inModelTokens = (tokens: number): number => Math.round(tokens * view.unit);
  const changes: Change[] = [];
  for (const step of view.steps) {
    for (const result of step.results) {
      if (result.fate === "whole") continue;
      const change: { -readonly [Key in keyof Change]: Change[Key] } = {
        ref: result.ref!,
        action: result.fate,
        kind: result.kind.name,
        reason: result.reason!,
        tokensBefore: inModelTokens(result.wholeTokens + countMedia(result.truth.media, view.unit)),
        tokensAfter: inModelTokens(view.tokensOf(result)),
        step: step.index,
        tool: result.action.tool,
      };
      if (result.truth.id) change.callId = result.truth.id;
      changes.push(change);
    }
    for (const { ref, wholeTokens, tokens } of step.dropped === "all" ? [] : (step.words ?? [])) {
      const sizes = { tokensBefore: inModelTokens(wholeTokens), tokensAfter: inModelTokens(tokens) };
      changes.push({ ref, action: "capped", kind: "step", reason: "cut to fit", ...sizes, step: step.index, tool: "" });
    }
    const { system, user, actions, thinking } = step.messageTokens;
    if (!step.dropped || (step.results.length > 0 && !(step.dropped === "all" && user > 0))) continue;
    changes.push({
      ref: refOfStep(settings.scanner, step),
      action: "dropped",
      kind: "step",
      reason: "window full",
      tokensBefore: inModelTokens(system + user + actions + thinking),
      tokensAfter: inModelTokens(step.tokens),
      step: step.index,
      tool: "",
    });
  }
  return changes;
}

export function reportOf(request: Request, plan: Plan): Report {
  const { budget, scanner, scale, warnings } = plan.settings;
  const { total, unit } = plan.view;
  const tokensAfter = Math.round(total.tokens * unit);
  const shortfall = Math.max(0, tokensAfter - (budget ?? tokensAfter));
  const parts = partsOf(plan, tokensAfter);
  const obstacles = shortfall > 0 ? obstaclesOf(plan) : [];
  return {
    format: request.format.name,
    backend: scanner.backend,
    steps: request.steps.length - 1,
    tokensBefore: Math.round(total.truthTokens * unit),
    tokensAfter,
    parts,
    tokenScale: scale,
    budget: budget ?? null,
    fits: shortfall === 0,
    shortfall,
    obstacles,
    folds: [...plan.folds],
    warnings: [
      ...warnings,
      ...plan.warnings,
      ...mediaWarnings(plan),
      ...crowdingOf(request, plan, parts),
      ...fitWarnings(shortfall, obstacles),
    ],
    changes: changesOf(plan),
  };
}
