// What stands in the way of a view that does not fit.
import { brief } from "../text/clip.js";
import type { Plan } from "./plan.js";

export interface Obstacle {
  /** A phrase such as "the user's latest message" or "protected results of read_file". */
  readonly what: string;
  readonly tokens: number;
}

const MAX_OBSTACLES = 5;

/** What is left in the view, the largest first, in the model's tokens. */
export function obstaclesOf({ view, activity }: Plan): Obstacle[] {
  const sizes = new Map([["the system text and the tools", view.total.preambleTokens]]);
  const add = (what: string, tokens: number): unknown => sizes.set(what, (sizes.get(what) ?? 0) + tokens);
  for (const step of view.steps) {
    const { system, user, actions, thinking } = step.messageTokens;
    add("the system text and the tools", system);
    if (step.dropped === "all") continue;
    if (step.index === 0) add("the opening message", user);
    else if (step === activity.latestUserStep) add("the user's latest message", user);
    else add(step.keepsUserText ? "pinned messages" : "the user's earlier messages", user);
    if (step.dropped) continue;
    const turn = actions + (step.thinkingRemoved ? 0 : thinking);
    add(step === view.newest ? "the newest assistant turn" : "earlier assistant turns that must stay", turn);
    for (const result of step.results) {
      const which = result.protection ? "protected results" : result.truth.media?.count ? "attachments" : "results";
      add(`${which} of ${brief(result.action.tool, 40)}`, view.tokensOf(result));
    }
  }
  return [...sizes]
    .map(([what, tokens]) => ({ what, tokens: Math.round(tokens * view.unit) }))
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MAX_OBSTACLES);
}
