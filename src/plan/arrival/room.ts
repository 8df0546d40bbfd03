// How much room each result gets on arrival. It stays whole unless a cut pays, or it is over a limit that the caller gave.

import { fairShare } from "../../cut/share.js";
import type { Limits, ResultKind } from "../../kinds/index.js";
import type { Plan } from "../plan.js";
import { toolOptions } from "../settings.js";
import type { ViewResult } from "../view/entries.js";
import { mostWhole, wholeUpTo } from "../worth.js";

/** The logs and searches of one step share this many caps, though none gets less than a third of one. */
const CAPS_A_STEP = 4;
const LEAST_CAP = 30;
/**
 * With a limit of 8,000 tokens, a file of 16,000 is cut to 4,000, and one of 32,000 or more to this share of the limit:
 * so long a file was seldom opened for all of it. Higher, more edits find their text in view, and every request pays.
 */
const LEAST_FILE_SHARE = 0.25;
/** Nor does the squeeze go below this many tokens, where a range stops being a unit of code. */
const LEAST_FILE_TOKENS = 1600;
/** Each time that the agent asks again for what a tool's cap hid, that cap rises by this share, up to double. */
const RAISE = 0.25;

/** What is asked for again is shown whole, but a log only up to this many tokens: a rerun may be no more than that. */
const MOST_LOG_AGAIN = 50_000;

const hasCap = ({ kind }: ViewResult): boolean => kind.limit === "cap";

function squeezed({ activity }: Plan, { action, tokens, kind }: ViewResult, limit: number): number {
  // The other kinds choose by what was asked, and spend less than their room by themselves.
  if (!kind.isQuoted?.(action)) return limit;
  // The agent has said that it cares about this file.
  if (activity.usesOf(action).some(({ mentioned, edited }) => mentioned >= 0 || edited >= 0)) return limit;
  const share = Math.max(LEAST_FILE_SHARE, limit / tokens);
  return Math.max(Math.min(limit, LEAST_FILE_TOKENS), Math.floor(limit * share));
}

export interface Room {
  readonly result: ViewResult;
  /** The size to cut it to. */
  readonly limit: number;
  /** Its tool's limits, for the parts of a result that has several. */
  readonly limits: Limits;
}

function limitsFor(plan: Plan, result: ViewResult, sharedCap: number): Limits {
  const { settings, activity, budget } = plan;
  if (activity.isAskedAgain(result)) return { cap: Math.max(MOST_LOG_AGAIN, settings.capTokens), document: Infinity };
  const { tool } = result.action;
  const own = toolOptions(settings, tool)?.capTokens;
  const raise = Math.min(2, 1 + RAISE * activity.timesCutTooHard(tool));
  const isGiven = (sort: string): boolean =>
    own !== undefined || (sort === "cap" ? settings.isCapGiven : settings.isFileLimitGiven);
  const sized = (sort: string, tokens: number): number =>
    Math.floor(
      raise *
        (own ?? (isGiven(sort) ? tokens : Math.max(LEAST_CAP, Math.min(tokens, mostWhole(budget, settings.caution))))),
    );
  return {
    cap: sized("cap", sharedCap),
    document: sized("document", settings.maxFileTokens),
    wholeUpTo: (kind: ResultKind) => (isGiven(kind.limit) ? 0 : raise * wholeUpTo(plan, kind)),
  };
}

function limitOf({ settings }: Plan, { kind: { limit }, action }: ViewResult, limits: Limits): number {
  if (limit === "cap" || limit === "document") return limits[limit];
  return toolOptions(settings, action.tool)?.capTokens === undefined ? Infinity : limits.document;
}

function sharedCapOf({ settings: { capTokens } }: Plan, results: readonly ViewResult[]): number {
  if (results.length <= CAPS_A_STEP) return capTokens;
  const sizes = results.filter(hasCap).map(({ tokens }) => Math.min(tokens, capTokens));
  const share = sizes.length <= CAPS_A_STEP ? Infinity : fairShare(sizes, CAPS_A_STEP * capTokens);
  return Math.min(capTokens, Math.max(share, Math.ceil(capTokens / 3), LEAST_CAP));
}

/** The results of one step that are over their limits. */
export function roomFor(plan: Plan, results: readonly ViewResult[]): Room[] {
  const sharedCap = sharedCapOf(plan, results);
  const rooms: Room[] = [];
  for (const result of results) {
    const limits = limitsFor(plan, result, sharedCap);
    const limit = limitOf(plan, result, limits);
    // Each part of a result is judged by itself.
    if (result.tokens <= limit || (!result.kind.cutEach && result.tokens <= (limits.wholeUpTo?.(result.kind) ?? 0)))
      continue;
    rooms.push({ result, limits, limit: hasCap(result) ? limit : squeezed(plan, result, limit) });
  }
  return rooms;
}
