// Fits src/files/rank/weights.ts, and measures the ranking on each repository with weights fitted on the others.
//
//   npm run fit:files -- ISSUES.json.gz TREES
//
// ISSUES holds [{ package, task, gold: [path] }], and TREES/<package>/ the Python sources that the paths refer to.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Matrix } from "ml-matrix";
import { scoresOf } from "../src/files/rank/index.js";
import { overlap } from "../src/files/rank/likeness.js";
import { type Profile, profileOf } from "../src/files/rank/profile.js";
import { ROLE_SHARE } from "../src/files/rank/role.js";
import { bestFirst, SIGNALS, type Signal, type Signals, signalsOf } from "../src/files/rank/signals.js";
import { readTask } from "../src/files/rank/task.js";

type Weights = Record<Signal, number>;

interface Issue {
  readonly package: string;
  readonly task: string;
  readonly gold: readonly string[];
}

interface Example extends Issue {
  readonly profiles: readonly Profile[];
  readonly signals: Signals;
  /** A row of signals for each file that is worth telling apart. */
  readonly rows: Matrix;
  /** The share of the odds that each of those files should get: the changed ones have it all, evenly. */
  readonly wanted: Matrix;
}

const NAMES = Object.keys(SIGNALS) as Signal[];
const RIVALS = 40;
const ROUNDS = 250;
const STEP = 2;
const MOMENTUM = 0.9;
/** How hard a weight is drawn to its prior, in issues. */
const PULL = 1;
/** Bug reports seldom say "change this file", and people who instruct an agent do. The data cannot teach that. */
const FIXED: Partial<Weights> = { titlePath: 8 };
const PRIOR: Partial<Weights> = { path: 2, frame: 2 };

function readTree(root: string): Profile[] {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".py") && existsSync(join(root, path)))
    .map((path) => profileOf({ path, text: readFileSync(join(root, path), "utf8") }));
}

function exampleOf(issue: Issue, profiles: readonly Profile[]): Example {
  const signals = signalsOf(readTask(issue.task), profiles);
  const rows = profiles.map(({ role }, file) => NAMES.map((name) => signals[name][file]! * ROLE_SHARE[role]));
  const isGold = (file: number): boolean => issue.gold.includes(profiles[file]!.path);
  const order = bestFirst(
    rows.map((row) => row.reduce((sum, value) => sum + value)),
    profiles,
  );
  const kept = [...order.filter(isGold), ...order.filter((file) => !isGold(file)).slice(0, RIVALS)];
  const wanted = Matrix.columnVector(kept.map((file) => (isGold(file) ? 1 / issue.gold.length : 0)));
  return { ...issue, profiles, signals, rows: new Matrix(kept.map((file) => rows[file]!)), wanted };
}

/** Softmax regression over each issue's files, with no weight below 0. */
function fit(examples: readonly Example[]): Weights {
  const prior = Matrix.columnVector(NAMES.map((name) => PRIOR[name] ?? 0));
  const allowed = (weights: Matrix): Matrix =>
    Matrix.columnVector(NAMES.map((name, at) => FIXED[name] ?? Math.max(0, weights.get(at, 0))));
  const speed = Matrix.zeros(NAMES.length, 1);
  let weights = allowed(speed);
  for (let round = 0; round < ROUNDS; round++) {
    const slope = Matrix.sub(prior, weights).mul(PULL);
    for (const { rows, wanted } of examples) {
      const odds = rows.mmul(weights).exp();
      slope.add(rows.transposeMultiply(Matrix.sub(wanted, odds.div(odds.sum()))));
    }
    weights = allowed(weights.add(speed.mul(MOMENTUM).add(slope.mul(STEP / examples.length))));
  }
  return Object.fromEntries(NAMES.map((name, at) => [name, Number(weights.get(at, 0).toFixed(2))])) as Weights;
}

/** How far down the ranking one must go to have every changed file. */
function depthOf({ profiles, gold }: Example, scores: readonly number[]): number {
  const paths = bestFirst(scores, profiles).map((file) => profiles[file]!.path);
  return Math.max(...gold.map((path) => paths.indexOf(path) + 1 || Number.POSITIVE_INFINITY));
}

function figures(depths: readonly number[]): Record<string, number> {
  const within = (most: number): number =>
    Number(((100 * depths.filter((depth) => depth <= most).length) / depths.length).toFixed(1));
  return { issues: depths.length, top1: within(1), top3: within(3), top5: within(5) };
}

const [issuesFile, treesFolder] = process.argv.slice(2);
if (!issuesFile || !treesFolder) throw new Error("usage: npm run fit:files -- ISSUES.json.gz TREES");
const issues: Issue[] = JSON.parse(gunzipSync(readFileSync(issuesFile)).toString());
const trees = new Map(
  [...new Set(issues.map((issue) => issue.package))].map((name) => [name, readTree(join(treesFolder, name))]),
);
const examples = issues.map((issue) => exampleOf(issue, trees.get(issue.package)!));
const ranked = (some: readonly Example[], weights: Weights): number[] =>
  some.map((example) => depthOf(example, scoresOf(example.signals, example.profiles, weights)));

const heldOut = [...trees.keys()].map((name) => {
  const others = fit(examples.filter((example) => example.package !== name));
  return [
    name,
    ranked(
      examples.filter((example) => example.package === name),
      others,
    ),
  ] as const;
});
const bm25 = examples.map((example) => {
  const task = readTask(example.task);
  return depthOf(
    example,
    overlap(
      task,
      example.profiles.map(({ body }) => body),
    ).score(task.inAll),
  );
});
const weights = fit(examples);
console.table({
  ...Object.fromEntries(heldOut.map(([name, depths]) => [`${name}, held out`, figures(depths)])),
  "all, each held out": figures(heldOut.flatMap(([, depths]) => depths)),
  "all, fitted on all": figures(ranked(examples, weights)),
  "all, BM25 alone": figures(bm25),
});

writeFileSync(
  new URL("../src/files/rank/weights.ts", import.meta.url),
  `// Generated by scripts/fit-file-weights.ts from ${issues.length} SWE-bench issues.
import type { Signal } from "./signals.js";

export const WEIGHTS: Readonly<Record<Signal, number>> = {
${NAMES.map((name) => `  ${name}: ${weights[name]},\n`).join("")}};
`,
);
