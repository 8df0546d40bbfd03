import { constants } from "node:os";
import { createInterface } from "node:readline/promises";
import { readRuns } from "../../audit/logs/index.js";
import { PinfoldError } from "../../errors.js";
import type { Options } from "../../options.js";
import { PRICE_FLAG, priceList } from "../audit-prices.js";
import { counted } from "../audit-text.js";
import { type Command, type Given, numberFlag, usageError } from "../command.js";
import { nameOf, readRawBytes } from "../input.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { printable, say } from "../output.js";
import { filesOf } from "../recordings.js";
import { type Arms, armsOf } from "./arms.js";
import { describeFindings } from "./describe.js";
import { type Destination, destinations } from "./destination.js";
import { findingsOf } from "./findings.js";
import { post, Refused } from "./post.js";
import { type Point, pointsIn, type Sample, samplesOf } from "./samples.js";
import { CeilingReached, Spending } from "./spending.js";
import { type Asking, type Trial, trialAt } from "./trial.js";

const DEFAULTS = { samples: 30, "max-output": 8000, seed: 1 };
/** After this many failures in a row, the fault is not one sample's. */
const MOST_FAILURES = 3;
/** These name places in one request, and a check sends many. */
const OF_ONE_REQUEST = ["times", "overhead"];

function countFlag(given: Given, flag: keyof typeof DEFAULTS): number {
  const value = numberFlag(given, flag) ?? DEFAULTS[flag];
  if (Number.isInteger(value) && value >= 1) return value;
  throw usageError(`--${flag}`, `expected a whole number of at least 1, got ${given[flag]}`);
}

async function pointsAt(paths: readonly string[], options: Options, outputLimit: number): Promise<Point[]> {
  const files = await filesOf(paths);
  const points: Point[][] = [];
  for (const path of files) {
    const file = nameOf(path);
    try {
      for (const run of (await readRuns(await readRawBytes(path), file)).runs) {
        points.push(pointsIn(armsOf(run.label ? `${file} (${run.label})` : file, run, options, outputLimit)));
      }
    } catch (error) {
      if (!(error instanceof PinfoldError) || error.path.startsWith("options") || files.length === 1) throw error;
      say(`skipped ${error.path.startsWith(file) ? "" : `${file}: `}${error.message}`);
    }
  }
  if (points.length === 0) throw usageError(paths.join(", "), "there is no run here that can be sent");
  return points.flat();
}

function describePlan(
  samples: readonly Sample[],
  points: number,
  spending: Spending,
  to: (arms: Arms) => Destination,
): string {
  const all = samples.map(({ arms }) => arms);
  const price = spending.unit === "dollars" ? "" : "; the model has no known price (see --price)";
  return [
    "This sends your recorded history, and spends your money.",
    ...new Set(all.map((arms) => `address   ${to(arms).shown}, model ${arms.model}`)),
    `requests  ${3 * samples.length}, and one more for each recall: ${counted(samples.length, "sample")} of the ${counted(points, "request")} whose view differs`,
    `price     about ${spending.show(spending.estimate)}, and at most ${spending.show(spending.ceiling)}${price}`,
    ...new Set(all.flatMap(({ notes }) => notes.map((note) => `note      ${note}`))),
  ].join("\n");
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) throw usageError("", "nothing was sent; give --yes to send it");
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
  const answer = await Promise.race([lines.question("Send it? [y/N] ").catch(() => ""), closed]);
  lines.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw usageError("", "nothing was sent");
}

interface Outcome {
  readonly trials: Trial[];
  readonly failures: { run: string; step: number; reason: string }[];
  /** Why not every sample was tried. */
  stopped: "interrupted" | "ceiling" | "failed" | null;
}

async function runTrials(samples: readonly Sample[], asking: Asking, signal: AbortSignal): Promise<Outcome> {
  const { spending } = asking;
  const outcome: Outcome = { trials: [], failures: [], stopped: null };
  let failedInARow = 0;
  for (const [index, sample] of samples.entries()) {
    const place = `sample ${index + 1} of ${samples.length}`;
    try {
      outcome.trials.push(await trialAt(sample, asking));
      failedInARow = 0;
      say(`${place}: ${spending.show(spending.spent)} so far`);
    } catch (error) {
      if (signal.aborted) return { ...outcome, stopped: "interrupted" };
      if (error instanceof CeilingReached) return { ...outcome, stopped: "ceiling" };
      if (!(error instanceof Refused)) throw error;
      outcome.failures.push({ run: sample.arms.name, step: sample.step, reason: error.message });
      say(`${place} is left out: ${error.message}`);
      if (error.endsAll || ++failedInARow === MOST_FAILURES) return { ...outcome, stopped: "failed" };
    }
  }
  return outcome;
}

const STOPS = {
  interrupted: "It was interrupted.",
  ceiling: "It stopped, since the next request could have passed the ceiling; see --max-cost.",
  failed: "It stopped, since requests failed.",
};

export const verifyCommand: Command = {
  name: "verify",
  usage: "RUN...",
  summary: "ask your own model whether views change its next action; it sends your history and costs money",
  arguments: [1, Number.POSITIVE_INFINITY],
  flags: {
    samples: { value: "N", help: `the requests to try, each sent three times (default: ${DEFAULTS.samples})` },
    "base-url": { value: "URL", help: "where to send them (default: the provider's own API)" },
    header: { value: '"NAME: VALUE"', repeats: true, help: "a header to add; may be repeated" },
    "max-cost": { value: "DOLLARS", help: "the ceiling on spending (default: about twice the estimate)" },
    "max-output": { value: "N", help: `the longest answer, in tokens (default: ${DEFAULTS["max-output"]})` },
    price: PRICE_FLAG,
    seed: { value: "N", help: "another one draws other samples" },
    yes: { help: "send without asking" },
    json: { help: "write JSON" },
    ...Object.fromEntries(Object.entries(OPTION_FLAGS).filter(([flag]) => !OF_ONE_REQUEST.includes(flag))),
    model: { value: "NAME", help: "the model to ask (default: the run's own)" },
  },
  examples: [
    "pinfold verify ~/.claude/projects/my-project --max-cost 20",
    "pinfold verify run.json --base-url http://localhost:11434/v1 --model qwen3 --preset lean --yes",
  ],
  async run(paths, given) {
    const [count, seed, maxCost] = [
      countFlag(given, "samples"),
      countFlag(given, "seed"),
      numberFlag(given, "max-cost"),
    ];
    if (maxCost !== undefined && maxCost <= 0) throw usageError("--max-cost", `expected more than 0, got ${maxCost}`);
    const prices = priceList(given.price as string[] | undefined);
    const to = destinations(given);
    const points = await pointsAt(paths, readOptions(given), countFlag(given, "max-output"));
    if (points.length === 0) throw usageError("", "nothing to verify: no view of these runs differs from the truth");

    const samples = samplesOf(points, count, seed);
    const spending = new Spending(samples, prices, maxCost);
    say(describePlan(samples, points.length, spending, to));
    if (!given.yes) await confirm();
    for (const { arms } of samples) to(arms).checkKey();

    const stop = new AbortController();
    const { signal } = stop;
    for (const name of ["SIGINT", "SIGTERM"] as const) process.once(name, () => stop.abort(name));
    const asking: Asking = { spending, post: (arms, body) => post(body, { ...to(arms), signal, tell: say }) };
    const { trials, failures, stopped } = await runTrials(samples, asking, signal);

    const findings = findingsOf(trials);
    const { requests, unit, spent, ceiling } = spending;
    const cost = { unit, spent, ceiling };
    const ending = `${stopped ? `${STOPS[stopped]} ` : ""}It spent ${spending.show(spent)} on ${counted(requests, "request")}.`;
    const text = given.json
      ? JSON.stringify({ ...findings, failures, stopped, requests, cost })
      : `${describeFindings(findings)}\n\n${ending}`;
    console.log(printable(text));
    if (given.json && stopped) say(ending);
    if (signal.aborted) process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
    else if (stopped === "failed" || trials.length === 0) process.exitCode = 1;
  },
};
