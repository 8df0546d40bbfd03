// A run replayed under each preset, with all else that its bill needs but prices.
import { type Request, readRequest } from "../../formats/read.js";
import { checkOptions, type Options, PRESETS, type Preset } from "../../options.js";
import { planEachStep, readSettings } from "../../plan/index.js";
import { scanning } from "../../scan/index.js";
import { type Audit, auditInSteps } from "../index.js";
import { promptOf, type RecordedRun, type Usage } from "../logs/run.js";
import { recallsIn, recallToolOf } from "../net/recalls.js";
import { type Baseline, baselineOf } from "./baseline.js";
import { checkRun } from "./check-run.js";
import { estimateUsage, resultTokensOf } from "./estimates.js";
import { type RunTools, runToolsOf } from "./run-tools.js";

export type BilledRun = Pick<RecordedRun, "body"> & Partial<Pick<RecordedRun, "format" | "usage">>;

export interface Review extends Pick<Request, "model" | "provider">, Baseline {
  readonly audits: Readonly<Record<Preset, Audit>>;
  /** The options of the replays: those that were given, and the run's own format, times and overhead. */
  readonly options: Options;
  /** Each request's usage, with its index in the audits' series. */
  readonly charges: readonly { readonly usage: Usage; readonly at: number }[];
  readonly tools: RunTools;
  /** The tokens of the recall tool, which pinfold needs, if the run lacks it. */
  readonly addedTool: number;
  /** The run has no usage, so that of `charges` is an estimate. */
  readonly estimated: boolean;
  /** For each step, the tool and the tokens of each of its results. */
  readonly results: readonly (readonly { readonly tool: string; readonly tokens: number }[])[];
}

/** Pairs each usage with the last of `points` that its request holds. Both are in order. */
function placed(usage: readonly Usage[], points: readonly { messages: number }[]): Review["charges"] {
  let at = 0;
  return usage.map((one) => {
    while (at + 1 < points.length && points[at + 1]!.messages <= one.messages) at++;
    return { usage: one, at };
  });
}

/** A step whose request has no time gets the one before, so that only a recorded pause empties the cache. */
function timesOf(usage: readonly Usage[], { steps }: Request): number[] | undefined {
  const timed = usage.filter(({ time }) => time !== undefined);
  const ends = steps.map(({ start, messages }) => ({ messages: start + messages.length }));
  const byStep = new Map(placed(timed, ends).map(({ usage, at }) => [at, usage.time!]));
  let time = timed[0]?.time;
  return time === undefined ? undefined : steps.map((_, step) => (time = Math.max(time!, byStep.get(step) ?? 0)));
}

/** What the first request was charged for beyond what the log holds. A log that has the tools lacks nothing. */
function overheadOf([first]: readonly Usage[], request: Request, options: Options): number | undefined {
  const hasTools = request.envelope.toolCount > 0 || request.raw.some(({ type }) => type === "additional_tools");
  if (hasTools || first?.messages !== request.steps[0]!.messages.length) return undefined;
  const { view } = scanning(() => planEachStep(request, readSettings(options, request)).next().value!);
  return Math.max(0, Math.round(promptOf(first) - view.total.truthTokens * view.unit));
}

/** Yields the share that is done. The run's own format, times and overhead stand in where `given` has none. */
export function* reviewInSteps(run: BilledRun, given: unknown = {}): Generator<number, Review> {
  checkRun(run);
  checkOptions(given);
  const { body, format = given.format, usage = [] } = run;
  const request = readRequest(body, { ...given, format });
  const { times = timesOf(usage, request), overhead = overheadOf(usage, request, given) } = given;
  const options = { ...given, format, times, overhead };

  const audits = {} as Record<Preset, Audit>;
  for (const [index, preset] of PRESETS.entries()) {
    const steps = auditInSteps(body, { ...options, preset });
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield (index + step.value) / PRESETS.length;
    audits[preset] = step.value;
  }

  const { series } = audits.safe;
  const settings = readSettings(options, request);
  const estimated = usage.length === 0;
  const charged = estimated ? scanning(() => estimateUsage(request, settings, series, times)) : usage;
  const results = scanning(() => resultTokensOf(request, settings));
  const tools = scanning(() => runToolsOf(request, settings));
  const { model, provider } = request;
  const tool = scanning(() => recallToolOf(request, settings));
  const hasRecalls = request.steps.some((step) => recallsIn(step).length > 0);
  const mayBeViews = !estimated && (hasRecalls || tool.is !== "absent");
  const charges = series.length > 0 ? placed(charged, series) : [];
  const baseline = baselineOf(charges, audits, mayBeViews, settings.cache);
  // A log with recalls and no tools has the tool in what its first request was charged for.
  const addedTool = tool.is === "absent" && !mayBeViews ? tool.tokens : 0;
  const own = estimated
    ? charges.map(({ usage, at }, index) => ({ at, usage: { ...usage, ...baseline.without[index] } }))
    : charges;
  return { model, provider, audits, options, charges: own, ...baseline, addedTool, estimated, results, tools };
}
