// Elide: a result becomes a one-line stub with its tool, size, ref, first failure line and key identifiers.

import { firstFailure } from "../../kinds/log/cut.js";
import { brief } from "../../text/clip.js";
import { countLineEnds } from "../../text/lines.js";
import { marker } from "../../text/markers.js";
import { mayElide } from "../floor.js";
import { keyNames, namesFor } from "../identifiers.js";
import type { Plan } from "../plan.js";
import type { ViewResult } from "../view/entries.js";
import type { Reason } from "../view/reasons.js";
import { claimInstructions } from "./instructions.js";

/** About what a stub costs, and each identifier in it. */
const STUB_TOKENS = 30;
const NAME_TOKENS = 4;
/** A shorter result says more than its stub would save. */
const LEAST_ELIDED = 68;
const FAILURE_LENGTH = 200;
const ADDRESS_LENGTH = 120;

export function isWorthAStub({ view }: Plan, result: ViewResult): boolean {
  return view.tokensOf(result) >= LEAST_ELIDED;
}

/** About what eliding these would free, without the work of writing their stubs. */
export function freedByEliding({ view }: Plan, results: readonly ViewResult[]): number {
  const stubTokens = (result: ViewResult): number => STUB_TOKENS + NAME_TOKENS * namesFor(result);
  return results.reduce((sum, result) => sum + Math.max(0, view.tokensOf(result) - stubTokens(result)), 0);
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function failureOf({ settings }: Plan, { kind, truth }: ViewResult): string | undefined {
  if (!kind.reportsFailures && !truth.failed) return undefined;
  const text = kind.asLines?.(truth.text) ?? truth.text;
  return firstFailure(settings.scanner, text, settings.failures) ?? (truth.failed ? /\S.*/.exec(text)?.[0] : undefined);
}

function stubOf(plan: Plan, result: ViewResult): string {
  const { text, media } = result.truth;
  const lines = text && counted(countLineEnds(text, 0, text.length - 1) + 1, "line");
  const size = [lines, media?.count && counted(media.count, "attachment")].filter(Boolean).join(" and ");
  const failure = failureOf(plan, result);
  // The handles in an old snapshot no longer lead anywhere.
  const page = result.kind.stateOf?.(text);
  const names = page === undefined ? keyNames(plan, result) : [];
  const parts = [`${brief(result.action.tool, 40)} result of ${size} elided, ref ${plan.view.refOf(result)}`];
  if (page !== undefined) parts.push(`an earlier snapshot${page && ` of ${brief(page, ADDRESS_LENGTH)}`}`);
  if (names.length > 0) parts.push(`has ${names.join(" ")}`);
  if (failure) parts.push(`first failure: ${brief(failure, FAILURE_LENGTH)}`);
  const lasting = result.kind.lasting?.(text);
  const instructions = claimInstructions(plan, result).filter((block) => !lasting?.includes(block));
  return [lasting, marker(parts.join("; ")), ...instructions].filter(Boolean).join("\n");
}

export function elide(plan: Plan, result: ViewResult, reason: Reason): boolean {
  const { view, settings } = plan;
  if (!view.elidable.has(result)) return false;
  const changes = [...(result.target?.pointers ?? [])].filter((later) => later.reason === "only changes");
  if (!view.elide(result, stubOf(plan, result), reason)) return false;
  // Its later states are now written out in full, and only the recent ones are worth that.
  for (const later of changes) {
    const isRecent = !later.kind.stateOf && view.ageOf(later.step) < settings.keepSteps;
    if (!isRecent && mayElide(plan, later)) elide(plan, later, reason);
  }
  return true;
}

/** Newest first, so that a pointer is a stub before its target goes, and is not written out in vain. */
export function elideAll(plan: Plan, results: readonly ViewResult[], reason: Reason): boolean {
  return results.toReversed().filter((result) => elide(plan, result, reason)).length > 0;
}

/** Past `keepSteps`. Summaries are left out: the caller has paid for them, so only pressure takes them. */
export function isOld(plan: Plan, result: ViewResult): boolean {
  return (
    plan.view.ageOf(result.step) >= plan.settings.keepSteps && result.fate !== "summarized" && mayElide(plan, result)
  );
}

export function oldResults(plan: Plan): ViewResult[] {
  return [...plan.view.elidable].filter((result) => isOld(plan, result));
}
