import { aString, type Check, isFields, listOf, rule, shape, wholeNumber } from "../../check.js";
import { KINDS_OF_TOKEN } from "./prices.js";

export function checkRun(run: unknown): void {
  rule("a run of readRuns, or { body }", (value) => isFields(value) && "body" in value)(run, "run");
  const { usage } = run as { usage?: unknown };
  const counts = ["messages", ...KINDS_OF_TOKEN];
  const checks: Record<string, Check> = {
    ...Object.fromEntries(counts.map((name) => [name, wholeNumber(0)])),
    model: aString,
    time: rule("a time in milliseconds", Number.isFinite),
    id: aString,
  };
  if (usage !== undefined) listOf(shape(checks, counts))(usage, "run.usage");
}
