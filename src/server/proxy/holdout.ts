// The holdout: a share of conversations goes on uncompacted, so that the rest can be compared with something real.
import { type Fields, isFields } from "../../check.js";
import type { Group } from "../../ledger/record.js";
import type { Options } from "../../options.js";
import type { Report } from "../../report.js";
import type { Keys, Marks } from "./timeline.js";

export const CONVERSATION_HEADER = "x-pinfold-conversation";
/** Ours, and those of Claude Code, Codex and opencode. */
const NAMING_HEADERS = [
  CONVERSATION_HEADER,
  "x-claude-code-session-id",
  "session-id",
  "session_id",
  "x-session-affinity",
];

/**
 * A client's own name for its session. It outlasts the client's summaries, which come sooner in a conversation that is
 * held out, and would otherwise split it into several that each look cheap.
 */
export function sessionOf(headers: Headers, request: unknown): string | undefined {
  const { session_id, metadata }: Fields = isFields(request) ? request : {};
  const inUserId = /session_(?:id":")?([\w-]{8,})/.exec(isFields(metadata) ? String(metadata.user_id) : "")?.[1];
  const names = [...NAMING_HEADERS.map((name) => headers.get(name)), inUserId, session_id];
  return names.find((name): name is string => typeof name === "string" && name !== "");
}

/** By hash alone, so a larger share holds out all that a smaller one did. */
export function drawGroup(conversation: string, share: number): Group | undefined {
  if (share === 0) return undefined;
  return Number.parseInt(conversation.slice(0, 8), 16) / 2 ** 32 < share ? "holdout" : "compacted";
}

/** A group is kept among the marks, as its index here in place of a pause. The first began under no holdout. */
const GROUPS = [undefined, "compacted", "holdout"] as const;
/** A mark that is set again is among the last to be forgotten. */
const RENEW_MS = 3_600_000;

/**
 * The group that this conversation has had since the proxy first met it, whatever the share is now, or else `drawn`.
 * `session` is its hash if the client names it. Call it before the request is marked as sent.
 */
export function lastingGroup(
  marks: Marks,
  history: readonly Keys[],
  session: string | undefined,
  drawn: Group | undefined,
): Group | undefined {
  const indexAt = (key: string): number | undefined => marks.get(`.${key}`)?.pause ?? (marks.get(key) && 0);
  const named = session === undefined ? [] : [BigInt(`0x${session}`).toString()];
  const own = history.at(-1)!.turn;
  // A first request inherits nothing from another conversation that opened with the same words.
  const keys = [...named, ...(history.length > 1 ? [history.at(-2)!.turn, own] : [])];
  const nearest = keys.find((key) => indexAt(key) !== undefined);
  const known = nearest ?? history.slice(0, -2).findLast(({ turn }) => indexAt(turn) !== undefined)?.turn;
  const index = known === undefined ? GROUPS.indexOf(drawn) : indexAt(known)!;

  const mark = { pause: index, sent: Date.now(), folded: false };
  if ((indexAt(own) ?? 0) !== index) marks.set(`.${own}`, mark);
  for (const key of named) if (mark.sent - (marks.get(`.${key}`)?.sent ?? 0) > RENEW_MS) marks.set(`.${key}`, mark);
  return GROUPS[index];
}

const ABOUT_FITTING = [
  "window",
  "reserve",
  "format",
  "model",
  "overhead",
  "tokenScale",
  "thinking",
  "cutPasted",
  "pin",
];

/** Options that change a request only to make it fit. */
export function onlyToFit(options: Options): Options {
  const kept = Object.entries(options).filter(([name]) => ABOUT_FITTING.includes(name));
  return { ...Object.fromEntries(kept), preset: "safe", pack: false };
}

/** Once true it stays so, since a history only grows and its folds stay. */
export const needsView = ({ folds, tokensBefore, budget }: Report): boolean =>
  folds.length > 0 || tokensBefore > (budget ?? Infinity);
