// How much room each result gets on arrival. Short results pass; the longer one is, the harder it is squeezed.
import { fairShare } from "../cutting/share.js";
import { toolOptions } from "./floor.js";
import type { Plan, PlannedResult } from "./plan.js";
import { raisedCap } from "./use.js";

/** The logs and searches of one step share this many caps, though none gets less than a third of one. */
const CAPS_A_STEP = 4;
const LEAST_CAP = 30;
/**
 * A file that is n times its limit gets 1/n of the limit, down to this share: so long a file was seldom opened for
 * all of it. Higher, more later edits find their text in view, and every request pays for it.
 */
const LEAST_FILE_SHARE = 0.25;
/** Nor does the squeeze go below this many tokens, where a range stops being a unit of code. */
const LEAST_FILE_TOKENS = 1600;

const isTerse = ({ kind }: PlannedResult): boolean => kind === "log" || kind === "search";

function squeezed({ uses, tokens }: PlannedResult, limit: number): number {
  // The agent has said that it cares about this file.
  if (uses.some(({ mentioned, edited }) => mentioned >= 0 || edited)) return limit;
  const share = Math.max(LEAST_FILE_SHARE, limit / tokens);
  return Math.max(Math.min(limit, LEAST_FILE_TOKENS), Math.floor(limit * share));
}

/** The results of one step that are over their limits, each with the size to cut it to. */
export function roomFor(plan: Plan, results: readonly PlannedResult[]): [PlannedResult, number][] {
  const { capTokens, maxFileTokens } = plan.settings;
  const sizes = results.filter(isTerse).map(({ tokens }) => Math.min(tokens, capTokens));
  const shared =
    sizes.length <= CAPS_A_STEP
      ? capTokens
      : Math.max(fairShare(sizes, CAPS_A_STEP * capTokens), Math.ceil(capTokens / 3), LEAST_CAP);
  const over: [PlannedResult, number][] = [];
  for (const result of results) {
    const { tool } = result.action;
    const usual = isTerse(result) ? Math.min(capTokens, shared) : maxFileTokens;
    const limit = raisedCap(plan, tool, toolOptions(plan, tool)?.capTokens ?? usual);
    if (result.tokens > limit) over.push([result, isTerse(result) ? limit : squeezed(result, limit)]);
  }
  return over;
}
