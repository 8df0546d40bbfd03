// What no log says, by the planner's own estimate.
import type { Request } from "../../formats/read.js";
import { countMedia, countMessages, type Settings } from "../../plan/index.js";
import { answersOf } from "../answers.js";
import type { Usage } from "../logs/run.js";
import type { AuditedRequest } from "../replay.js";

export function resultTokensOf({ steps }: Request, { scanner, scale }: Settings): { tool: string; tokens: number }[][] {
  return steps.map((step) =>
    answersOf(step).map(({ action: { tool }, result: { text, media } }) => ({
      tool,
      tokens: (scanner.tokens(text) + countMedia(media, scale)) * scale,
    })),
  );
}

/** For a run without usage: each request reads the one before from the cache, and its output is the turn that follows. */
export function estimateUsage(
  { steps, cacheAsked }: Request,
  { scanner, scale, cache, coldSteps }: Settings,
  series: readonly AuditedRequest[],
  times: readonly number[] = [],
): Usage[] {
  const isCached = cache !== false && cacheAsked !== "none";
  const freshKind = !isCached ? "input" : cacheAsked === "1h" ? "cacheWriteHour" : "cacheWrite";
  let held = 0;
  return series.map(({ step, messages, tokensBefore }) => {
    const cacheRead = isCached && !coldSteps.has(step) ? Math.min(held, tokensBefore) : 0;
    held = tokensBefore || held;
    const turn = steps[step + 1]?.messages.filter(({ role }) => role === "assistant") ?? [];
    const { actions, thinking } = countMessages(scanner, turn, scale);
    return {
      messages,
      time: times[step + times.length - steps.length],
      input: 0,
      cacheRead,
      cacheWrite: 0,
      cacheWriteHour: 0,
      [freshKind]: tokensBefore - cacheRead,
      output: Math.round((actions + thinking) * scale),
    };
  });
}
