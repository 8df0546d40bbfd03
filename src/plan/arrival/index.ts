// A step arrives. Its results are packed and cut now, once, before they are first sent, which costs the cache nothing.

import type { Step } from "../../formats/message.js";
import { kindOf } from "../../kinds/index.js";
import { checkLength } from "../../limits.js";
import { readsFile } from "../../rules/files.js";
import { MARKER_START } from "../../text/markers.js";
import { mayCut, mayHoldTasks, protectionOf } from "../floor.js";
import { isWorthAStub } from "../fold/elide.js";
import { type Plan, warn } from "../plan.js";
import { toolOptions } from "../settings.js";
import type { NewResult, Stays, ViewResult } from "../view/entries.js";
import { capToLimit, pack } from "./cap.js";
import { answerInFlight } from "./in-flight.js";
import { answerLoad } from "./loads.js";
import { type Answer, pair } from "./pairing.js";
import { allowPointersToEdits, pointToRepeats } from "./pointers.js";
import { roomFor } from "./room.js";
import { showAsState } from "./states.js";
import { referToEarlierRead } from "./unchanged.js";

const NOTICE = /^\[pinfold: steps? \d[^\n]*\bref s\d+-/;

/**
 * Most results are shorter than this, and are passed on as they are: to pack them and look for their repeats would save
 * about half a point of the bill. No cap goes below a third of its limit, so a result under both is never cut either.
 */
const SHORT_TOKENS = 400;

/** JSON, also in a result that Python printed, or a table's rule. Padding can be half of either, so they never count as short. */
const PADDED = /^[[{]|, text='[[{]|\n[ \t]*["{[]|\n[ |+:├╞]*[-=─═]{3}[^a-z\n]*\n/;

function readResult(plan: Plan, { result: truth, action, message }: Answer): NewResult {
  const { settings } = plan;
  const { text, parts } = truth;
  checkLength(text, `messages[${message}]`);
  // A text that is long enough to be cut or pointed to is opened again soon, which is then free.
  const opened = text.length < 4 * SHORT_TOKENS ? undefined : settings.scanner.open(text);
  const wholeTokens = opened ? opened.tokens(0, opened.lineCount) : settings.scanner.tokens(text);
  const own = toolOptions(settings, action.tool);
  const limit = own?.capTokens ?? Math.min(settings.capTokens, settings.maxFileTokens);
  const isShort = wholeTokens < Math.min(SHORT_TOKENS, limit / 3) && (readsFile(action) || !PADDED.test(text));
  const kind = kindOf(action, text, parts, own?.kind, isShort);
  const protection = protectionOf(settings, { truth, action, kind, wholeTokens }, message);
  return { truth, action, kind, wholeTokens, protection, isShort, answer: undefined };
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
  const arrived = answers.map(
    (answer) => answerLoad(plan, answer) ?? answerInFlight(plan, answer) ?? readResult(plan, answer),
  );
  const stays = spansSteps ? "all" : whatStays(plan, from, arrived);
  const step = view.add({ start: from.start, messages: from.messages, actions, results: arrived, stays });
  activity.noteStep(step);
  if (isOfAView(plan)) {
    const advice = "keep the original history, or recall finds nothing";
    warn(plan, `the history holds pinfold's markers, so it is a view: ${advice}`);
  }

  const toCut = step.results.filter((result) => mayCut(result) && result.action.verb !== "recall" && !result.answer);
  for (const result of toCut) if (!result.isShort) pack(plan, result);
  for (const room of roomFor(plan, toCut)) capToLimit(plan, room);

  allowPointersToEdits(plan, step);
  for (const result of step.results) {
    const mayPoint = mayCut(result) && !result.isShort && !result.answer && !activity.isAskedAgain(result);
    if (!showAsState(plan, result, mayPoint)) pointToRepeats(plan, result, mayPoint);
    if (!referToEarlierRead(plan, result)) activity.noteResult(result);
    if (mayHoldTasks(settings, result.action)) plan.openTasks.note(result);
    if (result.protection !== "firm" && !result.truth.uncuttable && isWorthAStub(plan, result))
      view.allowEliding(result);
  }
  activity.noteUserText(step);
}
