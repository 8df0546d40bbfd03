// What the relevance model knows of a result or a step, from the past alone and in whole numbers.
import type { Action } from "../../rules/action.js";
import { fileName } from "../../rules/paths.js";
import { hashName } from "../../scan/index.js";
import { namesOfResult, namesOfStep } from "../identifiers.js";
import type { Plan } from "../plan.js";
import type { ViewResult, ViewStep } from "../view/entries.js";
import { type Candidate, tokensFreed } from "./candidates.js";

export const FEATURES = [
  "constant",
  "age",
  "size",
  "user turns since",
  "reads a file",
  "is a log",
  "is a search",
  "edits",
  "names a file",
  "steps since that file was touched",
  "times that file was touched",
  "that file was edited",
  "that file was mentioned lately",
  "that file was ever mentioned",
  "that file was mentioned and is not yet edited",
  "that file was edited since",
  "it is a test or a document",
  "edits since",
  "superseded",
  "pointed to",
  "identifiers shared with the latest steps",
  "identifiers that no later part holds",
  "identifiers shared with the newest results",
] as const;

/** Every feature is in these steps: of a doubling, or of a yes. */
export const LOG_STEPS = 4;
/** The latest steps, whose words and calls say what the agent is working on. */
const LATEST_STEPS = 4;

/** log2(1 + value) in steps of a quarter, with no floating point for runtimes to differ on. */
export function log2(value: number): number {
  const scaled = (Math.min(Math.floor(value), 1 << 28) + 1) * LOG_STEPS;
  const power = 31 - Math.clz32(scaled);
  return (power - 2) * LOG_STEPS + ((scaled >> (power - 2)) & 3);
}

const yes = (holds: boolean): number => (holds ? LOG_STEPS : 0);

/** For each identifier, the newest result or step in the view that holds it. The opening outlasts them all. */
function lastHolders(plan: Plan): Map<number, ViewResult | ViewStep> {
  const holders = new Map<number, ViewResult | ViewStep>();
  for (const step of [...plan.view.droppable, plan.view.steps[0]!]) {
    for (const name of namesOfStep(plan, step).keys()) holders.set(name, step);
    for (const result of step.results) {
      if (result.fate !== "elided") for (const name of namesOfResult(plan, result).keys()) holders.set(name, result);
    }
  }
  return holders;
}

/** Source has about one identifier of its own in this many tokens. */
const TOKENS_A_NAME = 40;

/** To read every result for its identifiers takes long, and for files it adds little. Without `readsNames`, size stands in. */
export function featuresOf(plan: Plan, candidates: readonly Candidate[], readsNames = true): number[][] {
  const { view, activity } = plan;
  const now = view.newest;
  const latest = new Set(
    [...view.steps.slice(-LATEST_STEPS), activity.latestUserStep].flatMap((step) => [
      ...namesOfStep(plan, step).keys(),
    ]),
  );
  const arriving = new Set(now.results.flatMap((result) => [...namesOfResult(plan, result).keys()]));
  const holders = readsNames ? lastHolders(plan) : undefined;

  return candidates.map((candidate) => {
    const { step, result } = candidate;
    const actions: readonly Action[] = result ? [result.action] : step.actions;
    const uses = actions.flatMap((action) => activity.usesOf(action));
    const touched = uses.reduce((last, use) => Math.max(last, use.touched), 0);
    const paths = actions.flatMap((action) => action.paths.map(fileName));
    let [shared, own, fresh] = [0, holders ? 0 : tokensFreed(plan, candidate) / TOKENS_A_NAME, 0];
    for (const name of holders ? (result ? namesOfResult(plan, result) : namesOfStep(plan, step)).keys() : []) {
      if (latest.has(name)) shared++;
      if (holders!.get(name) === (result ?? step)) own++;
      if (arriving.has(name)) fresh++;
    }
    const targets = result
      ? [result.target]
      : actions.flatMap((action) => view.pointers.targetsOf(action)).filter(({ of }) => of === "arguments");
    return [
      yes(true),
      log2(view.ageOf(step)),
      log2(tokensFreed(plan, candidate)),
      log2(activity.userTurnsSince(step)),
      yes(actions.some(({ verb }) => verb === "read")),
      yes(result?.kind.reportsFailures === true),
      yes(result?.kind.name === "search"),
      yes(actions.some(({ edits }) => edits)),
      yes(uses.length > 0),
      uses.length > 0 ? log2(now.index - touched) : 0,
      log2(uses.reduce((most, use) => Math.max(most, use.touches), 0)),
      yes(uses.some(({ edited }) => edited >= 0)),
      yes(paths.some((name) => latest.has(hashName(name)) || arriving.has(hashName(name)))),
      yes(uses.some(({ mentioned }) => mentioned >= 0)),
      yes(uses.some(({ mentioned, edited }) => mentioned > edited)),
      yes(uses.some(({ edited }) => edited > step.index)),
      yes(paths.some((name) => /test|spec|\.md$/i.test(name))),
      log2(activity.editsSince(step)),
      yes((result ? [result] : step.results).some((one) => activity.isSuperseded(one))),
      yes(targets.some((target) => target?.pointers.size)),
      log2(shared),
      log2(own),
      log2(fresh),
    ];
  });
}
