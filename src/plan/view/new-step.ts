import type { Step } from "../../formats/message.js";
import type { Action } from "../../rules/action.js";
import type { MessageTokens } from "./count.js";
import { type NewResult, NONE, type Stays, type ViewResult, type ViewStep } from "./entries.js";

export interface NewStep extends Step {
  readonly actions: readonly Action[];
  readonly results: readonly NewResult[];
  readonly stays: Stays;
}

/** A step and its results, whole and not yet counted. Every field is set here, so that all entries have one shape. */
export function entryOf(from: NewStep, index: number, resultsBefore: number, messageTokens: MessageTokens): ViewStep {
  const results: ViewResult[] = [];
  const step: ViewStep = {
    index,
    start: from.start,
    messages: from.messages,
    actions: from.actions,
    results,
    messageTokens,
    keepsUserText: from.stays === "user text",
    cleared: false,
    dropped: false,
    notice: undefined,
    thinkingRemoved: false,
    words: undefined,
    tokens: 0,
    mediaBytes: 0,
    mediaCount: 0,
    largePictures: 0,
  };
  for (const { truth, action, kind, wholeTokens, protection, isShort, answer } of from.results) {
    results.push({
      truth,
      action,
      kind,
      wholeTokens,
      protection,
      isShort,
      answer,
      position: resultsBefore + results.length + 1,
      step,
      fate: "whole",
      reason: undefined,
      form: answer?.form,
      tokens: wholeTokens,
      ref: answer?.ref,
      preview: undefined,
      remarked: undefined,
      target: undefined,
      pointsTo: NONE,
    });
  }
  return step;
}
