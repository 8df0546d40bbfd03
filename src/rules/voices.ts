// Telling the user's words from the harness's and the tools'. All of this is guessed, so the planner bounds what it costs.
import type { Message } from "../formats/message.js";
import { remembered } from "../remembered.js";
import type { Action } from "./action.js";
import { anyOf, lazily, type Rule } from "./rule.js";
import { wordsOf } from "./tools.js";

/** What follows "the user" where a client says that a call was refused. The user's reason usually comes next. */
export const REFUSALS: readonly Rule[] = [
  { source: "Claude Code", pattern: /(?:doesn't|does not) want to/, example: "The user doesn't want to proceed" },
  { source: "LangChain, Cline", pattern: /rejected|denied|refused/, example: "User rejected the tool call" },
  { source: "goose", pattern: /declined/, example: "The user has declined to run this tool." },
  { source: "Gemini CLI", pattern: /cancell?ed/, example: "Reason: User cancelled the operation." },
];
export const REFUSED_BY: Rule = {
  source: "Codex",
  pattern: /(?:rejected|denied|declined) by (?:the )?user/,
  example: "exec command rejected by user",
};
const refusal = lazily(
  () => `\\b(?:(?:user|human)(?: has| explicitly)? ${anyOf(REFUSALS)}|${anyOf([REFUSED_BY])})`,
  "i",
);
const REFUSAL_WITHIN = 200;

/** Tools whose results are the user's answers, or instructions that hold for the rest of the run. */
export const INSTRUCTING_TOOLS: readonly Rule[] = [
  {
    source: "Claude Code, Cline",
    pattern: / (?:ask (?:user|human|followup)|questions?|clarify) /,
    example: "AskUserQuestion",
  },
  { source: "Codex", pattern: / (?:request|get) user input /, example: "request_user_input" },
  { source: "LangChain", pattern: /^ (?:ask|human) $/, example: "human" },
  { source: "Claude Code, Anthropic's memory tool", pattern: / (?:skills?|memory|memories) /, example: "Skill" },
];

const instructs = /* @__PURE__ */ remembered((tool) =>
  INSTRUCTING_TOOLS.some(({ pattern }) => pattern.test(wordsOf(tool))),
);

/** A standing wish, a fact about the user, or a value that is hard to say again: an address, a link, an account number. */
const LASTS =
  /\b(?:always|never|from now on|remember|make sure|do not|don't|must|prefer|call me|I am|I'm|my(?: \w{1,20}){1,3} (?:is|are))\b|\w@\w|https?:\/\/|\d[\d-]{4}\d/i;

/** Whether a result seems to carry the user's own word, which holds after the step is over. */
export function seemsToInstruct({ verb, tool }: Action, text: string): boolean {
  if (instructs(tool)) return true;
  return verb !== "read" && verb !== "search" && refusal().test(text.slice(0, REFUSAL_WITHIN));
}

/** Whether what the user wrote seems to hold beyond its own exchange. */
export function seemsToLast(text: string): boolean {
  return LASTS.test(text);
}

/** A harness's reminder has the user's role, but it does not replace what the user last asked. */
export function isUserSpeaking({ role, words, media }: Message): boolean {
  return role === "user" && (media !== undefined || words.some((text) => !text.startsWith("<system-reminder>")));
}
