// A step arrives. Its results are packed and cut now, once, before they are first sent, which costs the cache nothing.

import type { Step } from "../../formats/message.js";
import { kindOf } from "../../kinds/index.js";
import { checkLength } from "../../limits.js";
import { MARKER_START } from "../../text/markers.js";
import { mayCut, mayHoldTasks, protectionOf } from "../floor.js";
import { isWorthAStub } from "../fold/elide.js";
import { type Plan, warn } from "../plan.js";
import { toolOptions } from "../settings.js";
import type { NewResult, Stays, ViewResult } from "../view/entries.js";
import { capToLimit, pack } from "./cap.js";
import { answerInFlight } from "./in-flight.js";
import { type Answer, pair } from "./pairing.js";
import { allowPointersToEdits, MIN_REPEAT_LENGTH, pointToRepeats } from "./pointers.js";
import { roomFor } from "./room.js";
import { showAsState } from "./states.js";
import { referToEarlierRead } from "./unchanged.js";

const NOTICE = /^\[pinfold: steps? \d[^\n]*\bref s\d+-/;

function readResult(plan: Plan, { result: truth, action, message }: Answer): NewResult {
  const { settings } = plan;
  const { text, parts } = truth;
  checkLength(text, `messages[${message}]`);
  // A text that is long enough to be cut or pointed to is opened again soon, which is then free.
  const opened = text.length < MIN_REPEAT_LENGTH ? undefined : settings.scanner.open(text);
  const wholeTokens = opened ? opened.tokens(0, opened.lineCount) : settings.scanner.tokens(text);
  const kind = kindOf(action, text, parts, toolOptions(settings, action.tool)?.kind);
  const protection = protectionOf(settings, { truth, action, kind, wholeTokens }, message);
  return { truth, action, kind, wholeTokens, protection };
}

/** What the caller, or the provider's rules, keep in the view of a step. */
function whatStays({ settings, view }: Plan, { start, messages }: Step, results: readonly NewResult[]): Stays {
  let stays: Stays = "nothing";
  for (let at = 0; at < messages.length; at++) {
    const { role, results: answers, undroppable } = messages[at]!;
    const isProtected = settings.protectedMessages.has(start + at);
    if (undroppable || (isProtected && (role === "assistant" || answers.length > 0 || role === "tool"))) return "all";
    if (isProtected && role === "user") stays = "user text";
  }
  return view.steps.length === 0 || results.some(({ protection }) => protection === "firm") ? "all" : stays;
}

/** A file may quote any marker. Only a view holds a notice, or a result with a ref to its own place. */
function isOfAView({ view: { newest } }: Plan): boolean {
  const refersToItself = ({ truth: { text }, position, action, answer }: ViewResult): boolean =>
    !answer && action.verb !== "recall" && text.includes(MARKER_START) && text.includes(`, ref r${position}-`);
  return (
    newest.results.some(refersToItself) ||
    newest.messages.some(({ role, words }) => role === "user" && words.some((text) => NOTICE.test(text)))
  );
}

export function arrive(plan: Plan, from: Step): void {
  const { view, activity, settings } = plan;
  const { actions, answers, spansSteps } = pair(plan, from);
  const arrived = answers.map((answer) => answerInFlight(plan, answer) ?? readResult(plan, answer));
  const stays = spansSteps ? "all" : whatStays(plan, from, arrived);
  const step = view.add({ start: from.start, messages: from.messages, actions, results: arrived, stays });
  activity.noteStep(step);
  if (isOfAView(plan)) {
    const advice = "keep the original history, or recall finds nothing";
    warn(plan, `the history holds pinfold's markers, so it is a view: ${advice}`);
  }

  const toCut = step.results.filter((result) => mayCut(result) && result.action.verb !== "recall" && !result.answer);
  for (const result of toCut) pack(plan, result);
  for (const room of roomFor(plan, toCut)) capToLimit(plan, room);

  allowPointersToEdits(plan, step);
  for (const result of step.results) {
    const mayPoint = mayCut(result) && !result.answer && !activity.isAskedAgain(result);
    if (!showAsState(plan, result, mayPoint)) pointToRepeats(plan, result, mayPoint);
    if (!referToEarlierRead(plan, result)) activity.noteResult(result);
    if (mayHoldTasks(settings, result.action)) plan.openTasks.note(result);
    if (result.protection !== "firm" && !result.truth.uncuttable && isWorthAStub(plan, result))
      view.allowEliding(result);
  }
  activity.noteUserText(step);
}
