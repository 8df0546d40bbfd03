// The identifiers of results and steps, and the few that a stub keeps.
import { bestNames, countNames, spellName } from "../cut/names.js";
import { hashName } from "../scan/index.js";
import type { Plan } from "./plan.js";
import type { ViewResult, ViewStep } from "./view/entries.js";

/** A stub names one identifier for this many tokens that it hides, up to a limit. More makes stubs long to read. */
const TOKENS_A_NAME = 50;
const MAX_NAMES = 16;
/** A name ranks by its uses, up to this many, and by as many again if the result defines it. */
const MAX_USES = 4;
/** So many more are ranked, to stand in for those that only a marker holds. */
const SPARE_NAMES = 4;

/** How often each identifier stands in a text, by its hash. */
type Counts = ReadonlyMap<number, number>;

const known = new WeakMap<ViewResult | ViewStep, Counts>();

function countsOf({ settings }: Plan, holder: ViewResult | ViewStep, text: () => string): Counts {
  let counts = known.get(holder);
  if (!counts) {
    counts = countNames(settings.scanner.open(text()).names());
    known.set(holder, counts);
  }
  return counts;
}

/** What the result showed before it was elided: the model never saw the rest. */
const textOf = (result: ViewResult): string => result.preview?.text ?? result.truth.text;

export function namesOfResult(plan: Plan, result: ViewResult): Counts {
  return countsOf(plan, result, () => textOf(result));
}

/** The identifiers in a step's own words and calls. */
export function namesOfStep(plan: Plan, step: ViewStep): Counts {
  return countsOf(plan, step, () => {
    let text = "";
    for (const { words } of step.messages) text += `${words.join("\n")}\n`;
    for (const { texts } of step.actions) text += `${texts.join("\n")}\n`;
    return text;
  });
}

/** How many identifiers a result's stub may name. */
export function namesFor({ tokens }: ViewResult): number {
  return Math.min(MAX_NAMES, Math.floor(tokens / TOKENS_A_NAME));
}

export function keyNames(plan: Plan, result: ViewResult, most: number = MAX_NAMES): string[] {
  const count = Math.min(most, namesFor(result));
  if (count === 0 || plan.activity.isSuperseded(result) || result.pointsTo.length > 0) return [];
  const text = textOf(result);
  const asked = namesOfStep(plan, result.step);
  const names = plan.settings.scanner.open(text).names();
  const defined = new Set(result.kind.defines?.(text, result.action).map((name) => hashName(name)));
  const rank = (hash: number, uses: number): number =>
    asked.has(hash) ? 0 : Math.min(uses, MAX_USES) + (defined.has(hash) ? MAX_USES : 0);
  // A preview also holds pinfold's own words, such as its ref and `groupBy`.
  return bestNames(countNames(names), count + SPARE_NAMES, rank)
    .map((hash) => spellName(text, names, hash))
    .filter((name) => result.truth.text.includes(name))
    .slice(0, count);
}
