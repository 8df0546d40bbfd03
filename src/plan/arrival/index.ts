// A step arrives. Its results are cut now, once, before they are first sent, which costs the cache nothing.
import { MARKER_START } from "../../cutting/markers.js";
import type { Step } from "../../formats/message.js";
import { kindOf } from "../../kinds/index.js";
import { checkLength } from "../../limits.js";
import type { NewResult, ViewResult } from "../entries.js";
import { isProtected, isProtectedMessage, isTaskList, mayCut } from "../floor.js";
import { isWorthAStub } from "../fold/elide.js";
import { type Plan, warn } from "../plan.js";
import { toolOptions } from "../settings.js";
import { cap, pack } from "./cap.js";
import { type Answer, pair } from "./pairing.js";
import { allowPointersToEdits, MIN_REPEAT_LENGTH, pointToRepeats } from "./pointers.js";
import { roomFor } from "./room.js";

function readResult(plan: Plan, { result: truth, action, message }: Answer): NewResult {
  const { settings } = plan;
  const { text, parts } = truth;
  checkLength(text, `messages[${message}]`);
  if (action.verb !== "recall" && text.includes(MARKER_START) && /^\[pinfold: .*\bref [rs]\d+-/m.test(text)) {
    const advice = "keep the original history, or recall finds nothing";
    warn(plan, `the history holds pinfold's markers, so it is a view: ${advice}`);
  }
  // A text that is long enough to be cut or pointed to is opened again soon, which is then free.
  const sheet = text.length < MIN_REPEAT_LENGTH ? undefined : settings.scanner.open(text);
  return {
    truth,
    action,
    wholeTokens: sheet ? sheet.tokens(0, sheet.lineCount) : settings.scanner.tokens(text),
    kind: kindOf(action, text, parts, toolOptions(settings, action.tool)?.kind),
    protected: isProtected(settings, truth, action, message),
  };
}

/** Whether the caller, or the provider's rules, keep a step's turn in the view. */
function mustStay({ settings }: Plan, { start, messages }: Step): boolean {
  return messages.some(({ role, results, anchored }, at) => {
    const acts = role === "assistant" || role === "tool" || results.length > 0;
    return anchored || (acts && isProtectedMessage(settings, start + at));
  });
}

export function arrive(plan: Plan, from: Step): void {
  const { view, activity, settings } = plan;
  const { actions, answers, spansSteps } = pair(plan, from);
  const arrived = answers.map((answer) => readResult(plan, answer));
  const stays = view.steps.length === 0 || spansSteps || mustStay(plan, from) || arrived.some((one) => one.protected);
  const step = view.add(from, actions, arrived, !stays);
  activity.noteStep(step);

  const isToCut = (result: ViewResult): boolean => !activity.isAskedAgain(result) && mayCut(result);
  const toCut = step.results.filter(isToCut);
  for (const result of toCut) pack(plan, result);
  for (const [result, room] of roomFor(plan, toCut)) cap(plan, result, room);

  allowPointersToEdits(plan, step);
  for (const result of step.results) {
    pointToRepeats(plan, result, isToCut(result));
    activity.noteResult(result, isTaskList(settings, result.action));
    if (!result.protected && !result.truth.fixed && isWorthAStub(plan, result)) view.allowEliding(result);
  }
  activity.noteUserText(step);
}
