// Telling the user's words from the harness's.
import type { Message } from "../formats/message.js";
import type { Action } from "./action.js";

/** How harnesses say that the user refused a call; the user's reason usually follows. */
const REFUSAL =
  /\b(?:user|human)(?: has| explicitly)? (?:doesn't want to|does not want to|rejected|denied|declined|refused|cancell?ed)|\b(?:rejected|denied|declined) by (?:the )?user/i;
const REFUSAL_WITHIN = 200;

export function isRefusal({ verb }: Action, text: string): boolean {
  return verb !== "read" && verb !== "search" && REFUSAL.test(text.slice(0, REFUSAL_WITHIN));
}

/** A harness's reminder has the user's role, but it does not replace what the user last asked. */
export function isUserSpeaking({ role, words, media }: Message): boolean {
  return role === "user" && (media !== undefined || words.some((text) => !text.startsWith("<system-reminder>")));
}
