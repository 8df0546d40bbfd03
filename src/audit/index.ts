import type { MessageOf } from "../compact.js";
import type { FormatName } from "../formats/index.js";
import { type Request, readRequest } from "../formats/read.js";
import { writeRequest, writeStep } from "../formats/write.js";
import { checkOptions, type Options } from "../options.js";
import { countMedia, countMessages, type Plan, planEachStep, readSettings } from "../plan/index.js";
import { pageTokensFor } from "../recall/answer.js";
import { scanning } from "../scan/index.js";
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

/** Counts as the planner does, so that the series agrees with the reports of `compact`. */
function countingOf(plan: Plan): Counting {
  const { scanner, countTokens, cache, coldSteps, budget, scale } = plan.settings;
  const { unit, total, steps } = plan.view;
  return {
    cache,
    coldSteps,
    recalled: (text) => Math.min(scanner.tokens(text), pageTokensFor(budget, scale)) * unit,
    preamble: (total.truthTokens - steps[0]!.tokens) * unit,
    lazy: () => ({ preamble: total.preambleTokens * unit, joined: plan.joined }),
    message(message, raw) {
      if (countTokens) return Math.ceil(countTokens(raw));
      const { system, user, actions, thinking } = countMessages(scanner, [message], unit);
      const results = message.results.map(({ text, media }) => scanner.tokens(text) + countMedia(media, unit));
      return results.reduce((sum, tokens) => sum + tokens, system + user + actions + thinking) * unit;
    },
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
  const requests = replay(request, views, countingOf(plan));
  while (series.length < count) yield series.push(scanning(() => requests.next().value!)) / count;

  const { budget = null } = settings;
  const overflows = series.filter(({ tokensAfter }) => budget !== null && tokensAfter > budget).length;
  return { format: request.format.name, budget, ...totalsOf(series), overflows, series };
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
  const steps = auditInSteps(body, options);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
