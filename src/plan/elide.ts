// Elide: a result becomes a one-line stub with its tool, size, ref, first failure line and key identifiers.
import { brief } from "../cutting/clip.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import { firstFailure } from "../kinds/log/cut.js";
import { keyNames } from "./key-names.js";
import { type Plan, type PlannedResult, refOf } from "./plan.js";
import { forget } from "./pointers.js";
import { shrink, weighResult } from "./weigh.js";

/** About what a stub costs. */
export const STUB_TOKENS = 45;
const FAILURE_LENGTH = 200;

export function isWorthAStub(plan: Plan, result: PlannedResult): boolean {
  return weighResult(plan, result) > 1.5 * STUB_TOKENS;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function failureOf(plan: Plan, result: PlannedResult): string | undefined {
  const { scanner, failures } = plan.settings;
  if (result.shape.lines !== "log" && !result.failed) return undefined;
  const text = result.shape.json ? result.text.replaceAll("\\n", "\n") : result.text;
  return firstFailure(scanner, text, failures) ?? (result.failed ? /\S.*/.exec(text)?.[0] : undefined);
}

function stubOf(plan: Plan, result: PlannedResult): string {
  const { text, media, action } = result;
  const lines = text && counted(countLineEnds(text, 0, text.length - 1) + 1, "line");
  const size = [lines, media && counted(media.count, "attachment")].filter(Boolean).join(" and ");
  const failure = failureOf(plan, result);
  const names = keyNames(plan, result);
  const parts = [`${brief(action.tool, 40)} result of ${size} elided, ref ${refOf(plan, result)}`];
  if (names.length > 0) parts.push(`has ${names.join(" ")}`);
  if (failure) parts.push(`first failure: ${brief(failure, FAILURE_LENGTH)}`);
  return marker(parts.join("; "));
}

export function elide(plan: Plan, result: PlannedResult): boolean {
  if (!plan.elidable.delete(result)) return false;
  const text = stubOf(plan, result);
  const tokens = plan.settings.scanner.tokens(text);
  if (!shrink(plan, result, { fate: "elided", form: { text, keepsMedia: false }, tokens })) return false;
  result.targets = [];
  forget(plan, result.source);
  return true;
}
