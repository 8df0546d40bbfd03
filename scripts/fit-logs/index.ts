// npm run fit:logs -- CORPUS_DIR [--rounds N] [--held-out]
// Fits the numbers by which a log's lines are chosen, and rewrites them in assembly/portable/log/tuning.ts.
//
// With --held-out it writes nothing, and gives a figure for unseen projects: it fits on two thirds of them, from plain
// guesses, one for each kind of number, since the values in the file have seen every project.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileChooser, TUNING, type Values } from "./chooser.js";
import { type Example, examplesIn } from "./examples.js";

const MAX_TOKENS = 1500;
/** By the last word of a number's name. */
const GUESSES: Values = {
  WORTH: 0.3,
  SHARE: 0.5,
  LOSS: 0.1,
  GAIN: 0.3,
  WEIGHT: 0.5,
  LEAST: 0.3,
  LINES: 100,
  PLACES: 5,
};
/** What a number is multiplied or divided by, in each round. */
const STEPS = [2.5, 1.8, 1.4];
/** A change must gain this much recall. Lower, it follows single logs. */
const LEAST_GAIN = 0.0005;
/** A log of which no wanted line is kept loses this, besides its recall. */
const NOTHING_FOUND_LOSS = 0.5;
const NUMBER = /(?<=export const (\w+): f64 = )[\d.]+/g;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" }, "held-out": { type: "boolean", default: false } },
});
const examples = await examplesIn(join(positionals[0] ?? "", "logs"));
const projects = [...new Set(examples.map(({ project }) => project))].sort();
if (projects.length < 3) throw new Error("usage: npm run fit:logs -- CORPUS_DIR, with logs of three projects or more");
const chooser = await compileChooser();

const mean = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const logsOf = (names: readonly string[]): Example[][] =>
  names.map((name) => examples.filter(({ project }) => project === name));

/** Means over projects, because the logs of one project resemble each other. */
function measure(values: Values, groups: readonly Example[][]): { recall: number; found: number } {
  chooser.set(values);
  const recalls = groups.map((logs) =>
    logs.map(({ text, wanted, wantedCount }) => {
      const kept = new Set(chooser.choose(text, MAX_TOKENS).flatMap((line) => wanted.get(line) ?? []));
      return kept.size / wantedCount;
    }),
  );
  return { recall: mean(recalls.map(mean)), found: mean(recalls.map((of) => mean(of.map(Math.sign)))) };
}

/** Coordinate ascent: each number in turn moves for as long as that gains. */
function fit(start: Values, groups: readonly Example[][]): Values {
  const score = (values: Values): number => {
    const { recall, found } = measure(values, groups);
    return recall + NOTHING_FOUND_LOSS * found;
  };
  let best = start;
  let bestScore = score(best);
  for (const step of STEPS.slice(-Number(flags.rounds))) {
    for (const name of Object.keys(best)) {
      for (const factor of [step, 1 / step]) {
        const before = best;
        for (let moves = 0; moves < 2; moves++) {
          const trial = { ...best, [name]: Number((best[name]! * factor).toPrecision(2)) };
          // A line beside a failure is never worth more than the failure.
          if (name.endsWith("_SHARE") && trial[name]! > 1) break;
          const trialScore = score(trial);
          if (trialScore < bestScore + LEAST_GAIN) break;
          [best, bestScore] = [trial, trialScore];
        }
        if (best !== before) break;
      }
    }
  }
  return best;
}

function report(what: string, values: Values, groups: readonly Example[][]): void {
  const { recall, found } = measure(values, groups);
  console.log(`${what}: recall ${(100 * recall).toFixed(1)}, found ${(100 * found).toFixed(1)}`);
}

const source = readFileSync(TUNING, "utf8");
const current = Object.fromEntries([...source.matchAll(NUMBER)].map(([value, name]) => [name!, Number(value)]));

if (flags["held-out"]) {
  const seen = logsOf(projects.filter((_, at) => at % 3 !== 0));
  const unseen = logsOf(projects.filter((_, at) => at % 3 === 0));
  const guesses = Object.fromEntries(Object.keys(current).map((name) => [name, GUESSES[name.split("_").at(-1)!]!]));
  report(`The guesses, on ${unseen.length} held-out projects`, guesses, unseen);
  const fitted = fit(guesses, seen);
  report(`Fitted on the other ${seen.length}, on those`, fitted, seen);
  report("The same, on the held-out projects", fitted, unseen);
  report("The file's values, on the held-out projects", current, unseen);
} else {
  const all = logsOf(projects);
  report("The file's values, on all projects", current, all);
  const final = fit(current, all);
  report("Fitted on all projects, on those", final, all);
  writeFileSync(
    TUNING,
    source.replace(NUMBER, (_, name) => String(final[name])),
  );
}
