// How clients record the agent's tasks: as a list that each call writes anew, or one task at a time.
import { remembered } from "../remembered.js";
import type { Action } from "./action.js";
import { wordsOf } from "./tools.js";

export type TaskRecord =
  /** The whole list, which replaces the one of the same `series`. One that `merges` only adds to it. */
  | { readonly type: "list"; readonly series: string; readonly merges: boolean }
  /** One new task. `id` is what the tool answered with. */
  | { readonly type: "opens"; readonly id: string | undefined }
  /** A change to the tasks whose ids are among the call's arguments. */
  | { readonly type: "updates" | "closes" };

const OF_TASKS = / (?:to ?dos?|todo(?:write|list)|tasks?|plans?|checklist) /;
const OPENS = / (?:create|add|new) /;
const CLOSES = / (?:complete|close|finish|delete|remove|done) /;
const CHANGES = / (?:update|edit|set|mark) /;
const CLOSED = /^(?:completed?|done|closed|finished|deleted|cancell?ed)$/i;

/** An item with a state: among a call's leaves, in JSON or in a script; or a line of a Markdown checklist. */
const ITEM =
  /(?:status|state)\W{1,6}(?:pending|in.progress|not.started|todo|open|completed?|done)\b|^(?:done|completed)\n(?:true|false)$|^ {0,8}(?:[-*] )?\[[ x-]\] /im;
/** The argument that holds such items, or the call in a script that takes them. */
const LIST = /^(?:todos|todo_?list|task_progress|checklist)$|\btools\.\w{0,30}(?:plan|todo)\w{0,30}\(/im;
/** What each of those holds. Plain words are found several times sooner than the starts of lines. */
const SIGN_OF_LIST = /todo|task_|checkl|tools\./i;
/** Arguments that are longer, in characters, are no list of tasks. */
const MAX_LENGTH = 40_000;
/** A plan in prose has at least this many lines, keys and values. */
const LEAST_LINES = 4;

/** `Task #3 created`, `{ "id": "a7" }`, or else the first word with a digit in it. */
function idIn(answer: string): string | undefined {
  const head = answer.slice(0, 500);
  return (/(?:#|id\W{1,4})([\w-]{1,60})/i.exec(head) ?? /\b([\w-]{0,30}\d[\w-]{0,30})/.exec(head))?.[1];
}

/** The words of a tool's name if they speak of tasks, or else "". */
const taskWordsOf = /* @__PURE__ */ remembered((tool) => {
  // The server's name may say what the tool's does not, as in `todo__write`.
  const name = wordsOf(tool.replaceAll("__", "_"));
  // A tool that is called only `task` starts a sub-agent.
  return OF_TASKS.test(name) && name !== " task " ? name : "";
});

const holdsList = (text: string): boolean => text.length <= MAX_LENGTH && SIGN_OF_LIST.test(text) && LIST.test(text);

export function taskRecordOf({ tool, texts, verb }: Action, answer: string): TaskRecord | undefined {
  const name = taskWordsOf(tool);
  const isNamed = name !== "";
  if (!isNamed && (verb === "edit" || !texts.some(holdsList))) return;
  const given = texts.join("\n");
  if (given.length > MAX_LENGTH) return;

  const ofOne = isNamed && / (?:task|todo) /.test(name) && !LIST.test(given);
  if (ofOne && OPENS.test(name)) return { type: "opens", id: idIn(answer) };
  if (ofOne && (CLOSES.test(name) || CHANGES.test(name)) && texts.some((text) => /id$/i.test(text))) {
    return { type: CLOSES.test(name) || texts.some((text) => CLOSED.test(text)) ? "closes" : "updates" };
  }
  const isList = ITEM.test(given) || (isNamed && given.split("\n", LEAST_LINES).length === LEAST_LINES);
  return isList ? { type: "list", series: tool, merges: /^merge\ntrue$/m.test(given) } : undefined;
}
