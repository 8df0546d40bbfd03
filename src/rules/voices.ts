// Telling the user's words from the harness's and the tools'. All of this is guessed, so the planner bounds what it costs.
import type { Message } from "../formats/message.js";
import { remembered } from "../remembered.js";
import type { Action } from "./action.js";
import { wordsOf } from "./tools.js";

/** How harnesses say that the user refused a call; the user's reason usually follows. */
const REFUSAL =
  /\b(?:user|human)(?: has| explicitly)? (?:doesn't want to|does not want to|rejected|denied|declined|refused|cancell?ed)|\b(?:rejected|denied|declined) by (?:the )?user/i;
const REFUSAL_WITHIN = 200;

/** Tools whose results are the user's answers, or instructions that hold for the rest of the run. */
const INSTRUCTS =
  / (?:ask (?:user|human|followup)|(?:request|get) user input|questions?|clarify|skills?|memory|memories) |^ (?:ask|human) $/;

const instructs = /* @__PURE__ */ remembered((tool) => INSTRUCTS.test(wordsOf(tool)));

/** A standing wish, a fact about the user, or a value that is hard to say again: an address, a link, an account number. */
const LASTS =
  /\b(?:always|never|from now on|remember|make sure|do not|don't|must|prefer|call me|I am|I'm|my(?: \w{1,20}){1,3} (?:is|are))\b|\w@\w|https?:\/\/|\d[\d-]{4}\d/i;

/** Whether a result seems to carry the user's own word, which holds after the step is over. */
export function seemsToInstruct({ verb, tool }: Action, text: string): boolean {
  if (instructs(tool)) return true;
  return verb !== "read" && verb !== "search" && REFUSAL.test(text.slice(0, REFUSAL_WITHIN));
}

/** Whether what the user wrote seems to hold beyond its own exchange. */
export function seemsToLast(text: string): boolean {
  return LASTS.test(text);
}

/** A harness's reminder has the user's role, but it does not replace what the user last asked. */
export function isUserSpeaking({ role, words, media }: Message): boolean {
  return role === "user" && (media !== undefined || words.some((text) => !text.startsWith("<system-reminder>")));
}
