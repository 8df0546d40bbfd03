// Fits the token estimator to o200k_base and writes its table. A new fit moves every figure that counts tokens.
// The shipped table is a fit of 8 rounds, on these folders:
//   CORPUS    transcripts/ and logs/, each gzipped and listed in index.json as { file, source, project? }, and
//             files/issues.json.gz as [{ task }]. docs/measurements.md names the sources.
//   MESSAGES  Translated messages, a folder for each package: TypeScript, and Debian 12's apt, coreutils, dpkg, git,
//             libc-l10n, libglib2.0-data, libgtk-3-common and wget.
//   CODE      Source, a folder for each package: Debian 12's cmake-data, golang-github-spf13-cobra-dev, libjs-bootstrap4,
//             libjs-jquery, libpython3.11-stdlib, libruby3.1, librust-serde-dev, libstdc++-12-dev, lua-penlight,
//             perl-modules-5.36 and php-twig.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { firstClasses, searchClasses } from "./classes.js";
import { code, issues, lines, logs, transcripts } from "./corpus.js";
import { made } from "./made.js";
import { translations } from "./messages.js";
import type { Shape } from "./model.js";
import { searchPatterns } from "./patterns.js";
import { countGrams, pose } from "./problem.js";
import { seeded } from "./random.js";
import { accuracy } from "./report.js";
import { tableSource } from "./table.js";
import { fitWeights } from "./weights.js";

/** The kernel has three banks of 8. */
const MAX_PATTERNS = 24;
const USAGE =
  "usage: npm run fit:tokens -- CORPUS MESSAGES CODE [--patterns 1-24] [--rounds N] [--seed N] [--out FILE]";
/** Tries at trading patterns between two passes over the classes. */
const ATTEMPTS = 1;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    patterns: { type: "string", default: "24" },
    rounds: { type: "string", default: "12" },
    seed: { type: "string", default: "1" },
    out: { type: "string", default: "src/scan/token-weights.ts" },
  },
});
const [corpus, messages, packages] = positionals;
const numbers = [values.patterns, values.rounds, values.seed];
if (
  !corpus ||
  !messages ||
  !packages ||
  !numbers.every((number) => /^[1-9]\d*$/.test(number)) ||
  Number(values.patterns) > MAX_PATTERNS
) {
  console.error(USAGE);
  process.exit(2);
}

const real = [
  ...transcripts(join(corpus, "transcripts")),
  ...logs(join(corpus, "logs")),
  ...issues(join(corpus, "files/issues.json.gz")),
];
const samples = [...real, ...lines(real, seeded(1)), ...translations(messages), ...code(packages), ...made(seeded(2))];
const fitted = samples.filter(({ heldOut }) => !heldOut);
const problem = pose(fitted);
const search = { problem, count: Number(values.patterns), attempts: ATTEMPTS, random: seeded(Number(values.seed)) };

let shape: Shape = { classes: firstClasses(), patterns: [] };
let grams = countGrams(problem, shape.classes);
for (let round = 1; round <= Number(values.rounds); round++) {
  if (round > 1) {
    const { model, baseColumns, patternColumns, residual } = fitWeights(problem, grams, shape);
    shape = { ...shape, classes: searchClasses(problem, model, [...baseColumns, ...patternColumns], residual) };
    grams = countGrams(problem, shape.classes);
  }
  const columns = fitWeights(problem, grams, shape).baseColumns;
  shape = { ...shape, patterns: searchPatterns(shape.patterns, { ...search, grams, columns }) };
  console.error(`round ${round} of ${values.rounds}`);
}

const { model } = fitWeights(problem, grams, shape, true);
console.log("Fitted on");
console.table(accuracy(model, fitted));
console.log("Held out");
console.table(
  accuracy(
    model,
    samples.filter(({ heldOut }) => heldOut),
  ),
);
writeFileSync(values.out, tableSource(model));
