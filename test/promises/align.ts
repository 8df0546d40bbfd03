// A view laid beside its truth, step by step.
import assert from "node:assert/strict";
import type { Conversation } from "../support/generate.js";
import { isNotice, type Part, partsOf } from "../support/parts.js";

export interface Aligned {
  readonly truth: Part;
  readonly step: number;
  /** What the view has for it. */
  view?: Part;
}

/** Throws unless the view, notices aside, is the truth in order with parts left out and results changed. */
export function align({ format, requests }: Conversation, at: number) {
  const shown = partsOf(format, requests[at]!.view);
  let step = 0;
  let inTurn = false;
  const parts = partsOf(format, requests[at]!.truth).map((truth): Aligned => {
    const isTurn =
      ["assistant", "thinking", "call", "served"].includes(truth.kind) || (truth.kind === "other" && truth.text !== "");
    if (isTurn && !inTurn) step++;
    inTurn = isTurn;
    return { truth, step };
  });
  let next = 0;
  for (const part of shown.filter((part) => !isNotice(part))) {
    const same = ({ truth }: Aligned) =>
      truth.kind === part.kind && truth.id === part.id && (part.kind === "result" || truth.text === part.text);
    while (next < parts.length && !same(parts[next]!)) next++;
    assert(next < parts.length, `the truth has no such ${part.kind}: ${part.text}`);
    parts[next++]!.view = part;
  }
  return { parts, notices: shown.filter(isNotice), results: parts.filter(({ truth }) => truth.kind === "result") };
}
