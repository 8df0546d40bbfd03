// What a history holds only because of pinfold: recalls, their answers, and the tool's definition. A saving that counted
// these as part of "before" would grow with each recall that a bad cut forces.
import { leavesAt } from "../../formats/leaves.js";
import type { Call, Message, Step } from "../../formats/message.js";
import { toolFraming } from "../../formats/models.js";
import type { Request } from "../../formats/read.js";
import type { Settings } from "../../plan/index.js";
import { RECALL_TOOL_NAME, recallSpec } from "../../recall/tool.js";
import { parseRef } from "../../refs.js";
import { type Action, readAction } from "../../rules/action.js";
import { toolNamed } from "../../rules/tools.js";
import { callsOf } from "../answers.js";

/** A client that calls MCP tools through one of its own names the tool as an argument. So does one that loads it. */
const NAMES_THE_TOOL = /^(?:select:)?(?:[\w.-]*[_.])?pinfold_recall$/;

function isOurs({ tool, verb, texts, calls, isShell }: Action): boolean {
  if (calls) return calls.every(isOurs);
  if (tool.endsWith(RECALL_TOOL_NAME)) return true;
  if (verb === "recall") return parseRef(texts.join("\n")) !== undefined;
  // A search of the project for the tool's name is the agent's own work.
  const searchesFiles = isShell || (verb === "search" && !/tool/i.test(tool));
  return !searchesFiles && verb !== "edit" && texts.some((text) => NAMES_THE_TOOL.test(text));
}

export function isRecall(call: Call): boolean {
  const mayBe = toolNamed(call.name).recalls || call.leaves.some((leaf) => leaf.includes(RECALL_TOOL_NAME));
  return mayBe && isOurs(readAction(call));
}

/** It runs on every step of every request, and nearly all have none. */
export function recallsIn({ messages }: Step): readonly Call[] {
  const recalls: Call[] = [];
  for (const { calls } of messages) for (const call of calls) if (isRecall(call)) recalls.push(call);
  return recalls;
}

/** Whether the model did nothing but recall, so that the request after this step is one more than it would have made. */
export function onlyRecalls(step: Step): boolean {
  const { length } = recallsIn(step);
  return length > 0 && length === callsOf(step).length;
}

/** The refs that a recall asks for: none where it loads tools, and several where it is a script. */
export function refsOf(call: Call): string[] {
  const action = readAction(call);
  return (action.calls ?? [action]).flatMap(({ texts }) => /\b[rs]\d+-[a-z\d]{6,}\b/.exec(texts.join("\n"))?.[0] ?? []);
}

/** Each message of a step as it would be without its recalls: the same object, a copy with less, or `undefined`. */
export function withoutRecalls(step: Step): readonly (Message | undefined)[] {
  const recalls = recallsIn(step);
  if (recalls.length === 0) return step.messages;
  const [calls, isAll] = [callsOf(step), onlyRecalls(step)];
  let place = 0;
  return step.messages.map((message) => {
    const results = message.results.filter(({ id }) => {
      const answered = id ? calls.find((call) => call.id === id) : calls[place];
      place++;
      return !recalls.includes(answered!);
    });
    const own = message.calls.filter((call) => !recalls.includes(call));
    if (message.role === "assistant" ? isAll : message.role === "tool" && results.length === 0) return undefined;
    const isSame = own.length === message.calls.length && results.length === message.results.length;
    return isSame ? message : { ...message, calls: own, results };
  });
}

/** Some clients describe their MCP tools within the text of another tool, or in an item of the opening. */
function declaresRecall({ envelope, steps }: Request): boolean {
  const opening = recallSpec().description.slice(0, 40);
  const declares = (leaf: string): boolean => leaf.endsWith(RECALL_TOOL_NAME) || leaf.includes(opening);
  return envelope.preamble.some(declares) || steps[0]!.messages.some(({ other }) => other.some(declares));
}

export interface RecallTool {
  /** A deferred tool is not in the prompt until it is loaded. */
  readonly is: "declared" | "deferred" | "absent";
  /** What its definition adds to each request, in the model's tokens. */
  readonly tokens: number;
}

let specTokens: number | undefined;

export function recallToolOf(request: Request, { scanner, scale }: Pick<Settings, "scanner" | "scale">): RecallTool {
  const { provider, envelope } = request;
  const isDeferred = [...(envelope.deferred?.keys() ?? [])].some((name) => name.endsWith(RECALL_TOOL_NAME));
  const is = declaresRecall(request) ? "declared" : isDeferred ? "deferred" : "absent";
  // An agent has tools even where its log does not list them, so the provider's words around all tools are not ours.
  const framing = toolFraming(provider, 2) - toolFraming(provider, 1);
  specTokens ??= scanner.tokens(leavesAt(recallSpec(), "").join('":'));
  return { is, tokens: Math.round(specTokens * scale) + framing };
}
