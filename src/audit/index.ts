import type { MessageOf } from "../compact.js";
import type { FormatName } from "../formats/index.js";
import { type Request, readRequest } from "../formats/read.js";
import { writeRequest, writeStep } from "../formats/write.js";
import { checkOptions, type Options } from "../options.js";
import { type Plan, planEachStep, readSettings } from "../plan/index.js";
import { pageTokensFor } from "../recall/answer.js";
import { scanning } from "../scan/index.js";
import { needlessRecalls } from "./net/needless.js";
import { recallToolOf } from "./net/recalls.js";
import { priceOf } from "./net/tokens.js";
import { type AuditedRequest, type Compactor, type Counting, pointsOf, replay } from "./replay.js";
import { type Totals, totalsOf } from "./totals.js";

/** What pinfold would have saved and hidden in a recorded run. Tokens and costs are sums over its requests. */
export interface Audit extends Totals {
  readonly format: FormatName;
  /** The window less the reserve; `null` without a window. */
  readonly budget: number | null;
  /** The requests whose view is over the budget. */
  readonly overflows: number;
  readonly series: readonly AuditedRequest[];
}

function countingOf(request: Request, plan: Plan): Counting {
  const { scanner, cache, coldSteps, budget, scale } = plan.settings;
  const { unit, total, steps } = plan.view;
  const tool = recallToolOf(request, plan.settings);
  return {
    cache,
    coldSteps,
    recalled: (text) => Math.min(scanner.tokens(text), pageTokensFor(budget, scale)) * unit,
    preamble: (total.truthTokens - steps[0]!.tokens) * unit,
    lazy: () => ({ preamble: total.preambleTokens * unit, joined: plan.joined }),
    recallTool: tool.is === "declared" ? tool.tokens : 0,
    needless: needlessRecalls(request, plan),
    message: priceOf(plan.settings),
  };
}

/** The views of `compact` from one pass of the planner. Between folds a view only grows, so only its end is written. */
function viewsOf(request: Request, plan: Plan, advance: () => void): Compactor {
  let view: unknown[] = [];
  return ({ step, messages }) => {
    while (plan.view.steps.length <= step) advance();
    if (view.length === 0 || plan.folds.at(-1) === step) {
      const raw = request.raw.slice(0, messages);
      view = [...writeRequest(raw, { ...request, raw }, plan.view.steps)];
    } else writeStep(request, step, plan.view.steps[step]!, view);
    return view;
  };
}

/** An audit that yields after each request, with the share that is done, for callers that show progress. */
export function* auditInSteps(body: unknown, options: unknown = {}): Generator<number, Audit> {
  checkOptions(options);
  const request = readRequest(body, options);
  const settings = readSettings(options, request);
  const planner = planEachStep(request, settings);
  const plan = scanning(() => planner.next().value!);
  const views = viewsOf(request, plan, () => planner.next());
  const count = pointsOf(request).length;
  const series: AuditedRequest[] = [];
  const requests = replay(
    request,
    views,
    scanning(() => countingOf(request, plan)),
  );
  while (series.length < count) yield series.push(scanning(() => requests.next().value!)) / count;

  const { budget = null } = settings;
  const overflows = series.filter(({ tokensAfter }) => budget !== null && tokensAfter > budget).length;
  return { format: request.format.name, budget, ...totalsOf(series), overflows, series };
}

/** Runs work that yields the share that is done to its end. */
export function finished<Result>(steps: Generator<number, Result>, show?: (share: number) => void): Result {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    show?.(step.value);
  }
}

/**
 * Replays a recorded run request by request, and says what pinfold would have saved and what it would have hidden
 * from the actions that followed. No model runs.
 *
 * @example
 * const { costBefore, costAfter, edits } = audit(transcript, { window: 200_000 });
 */
export function audit<Body>(body: Body, options?: Options<MessageOf<Body>>): Audit;
export function audit(body: unknown, options?: unknown): Audit {
  return finished(auditInSteps(body, options));
}
