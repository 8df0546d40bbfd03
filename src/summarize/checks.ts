// Why a candidate cannot stand, as far as the texts alone can tell.

import { findNames } from "../scan/index.js";
import { brief } from "../text/clip.js";
import { oneLine, type Subject } from "./subjects.js";

/**
 * The `lost_` reasons: it lacks a result's ref, a failure line or a key name. `does_not_fit`: it would bring the next
 * fold too near. `changed_action`: `nextAction` answers otherwise than after the original.
 */
export type Reason =
  | "error"
  | "timeout"
  | "empty"
  | "no_shorter"
  | "lost_ref"
  | "lost_failure"
  | "lost_identifier"
  | "invented_identifier"
  | "does_not_fit"
  | "changed_action";

export interface Rejection {
  readonly reason: Reason;
  readonly message: string;
}

/** The summary in an answer: without a reasoning model's thoughts before it, or a fence around it. */
export function summaryIn(answer: string): string {
  const text = answer.replace(/^\s*<(think(?:ing)?)>[\s\S]*?(?:<\/\1>|$)/, "").trim();
  return (/^(`{3,})\w*\r?\n([\s\S]*)\n\1$/.exec(text)?.[2] ?? text).trim().toWellFormed();
}

/** The identifiers and paths in prose, which may join a name to a word: `applyCoupon-related`. */
function namesIn(text: string): string[] {
  const names: string[] = [];
  findNames(text.replaceAll("-", " "), (start, end) => names.push(text.slice(start, end)));
  return [...names, ...(text.match(/\b[\w.-]{1,100}(?:\/[\w.-]{1,100}){1,20}\.[a-z]{1,4}\b/g) ?? [])];
}

/** `prompt` is all that the model was given, so an identifier that is not in it is invented. */
export function faultOf(text: string, tokens: number, subject: Subject, prompt: string): Rejection | undefined {
  if (!text) return { reason: "empty", message: "it is empty" };
  if (tokens >= subject.tokens) return { reason: "no_shorter", message: `${tokens} tokens, for ${subject.tokens}` };
  const { passages } = subject;
  const flat = oneLine(text);
  const lost = (wanted: readonly string[]): string | undefined => wanted.find((part) => !flat.includes(part));
  const faults: [Reason, string, string | undefined][] = [
    ["lost_ref", "it lacks the ref", lost(passages.map(({ ref }) => ref))],
    ["lost_failure", "it lacks the failure line", lost(passages.flatMap(({ failures }) => failures))],
    ["lost_identifier", "it lacks", lost(passages.flatMap(({ names }) => names))],
    ["invented_identifier", "the output does not hold", namesIn(text).find((name) => !prompt.includes(name))],
  ];
  const fault = faults.find(([, , what]) => what !== undefined);
  return fault && { reason: fault[0], message: `${fault[1]} ${brief(fault[2]!, 80)}` };
}
