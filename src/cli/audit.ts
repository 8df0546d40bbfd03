import { type Bill, billOf, type PriceList, type Review, reviewInSteps } from "../audit/bill/index.js";
import { sumBills } from "../audit/bill/sum.js";
import { type RecordedRun, readRuns } from "../audit/logs/index.js";
import { totalsOf } from "../audit/totals.js";
import { PinfoldError } from "../errors.js";
import type { Options } from "../options.js";
import { describeBill } from "./audit-bill.js";
import { PRICE_FLAG, priceList } from "./audit-prices.js";
import { type AuditedRun, describeAudits, describeMisses } from "./audit-table.js";
import { inOneLine } from "./audit-text.js";
import { type Command, usageError } from "./command.js";
import { nameOf, readRawBytes } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { printable, say } from "./output.js";
import { filesOf } from "./recordings.js";

/** A terminal's line is redrawn; a log gets a new one, so far less often. */
const PROGRESS_MS = { terminal: 200, log: 10_000 };

function progressLine(): { show(text: string): void; clear(): void } {
  const { stderr } = process;
  const every = stderr.isTTY ? PROGRESS_MS.terminal : PROGRESS_MS.log;
  let last = Date.now();
  return {
    show(text) {
      if (Date.now() - last < every) return;
      last = Date.now();
      stderr.write(stderr.isTTY ? `\r${text.slice(0, stderr.columns - 1)}\x1b[K` : `${text}\n`);
    },
    clear: () => void (stderr.isTTY && stderr.write("\r\x1b[K")),
  };
}

function reviewWithProgress(run: RecordedRun, options: Options, show: (share: number) => void): Review {
  const steps = reviewInSteps(run, options);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    show(value);
  }
}

/** Bills runs in turn. A request that several of them record is billed with the first. */
function biller(prices: PriceList): (review: Review) => { bill: Bill; inputOnly: Bill } {
  const [counted, countedUnpriced] = [new Set<string>(), new Set<string>()];
  const inputOnly: PriceList = (usage) => (prices(usage) ? undefined : { input: 1, output: 0 });
  return (review) => ({ bill: billOf(review, prices, counted), inputOnly: billOf(review, inputOnly, countedUnpriced) });
}

async function reviewFile(path: string, options: Options, show: (share: number) => void) {
  const file = nameOf(path);
  const { runs, skippedLines } = await readRuns(await readRawBytes(path), file);
  const reviewed = runs
    .map((run, index) => ({
      names: { file, label: run.label, source: run.source, skippedLines },
      review: reviewWithProgress(run, options, (share) => show((index + share) / runs.length)),
    }))
    .filter(({ review }) => review.charges.length > 0);
  if (reviewed.length === 0) throw usageError(file, "it holds no request to a model");
  return reviewed;
}

export const auditCommand: Command = {
  name: "audit",
  usage: "[PATH...]",
  summary: "replay recorded runs: their bill, what each preset would have saved, and what it would have hidden",
  arguments: [0, Number.POSITIVE_INFINITY],
  flags: {
    ...OPTION_FLAGS,
    price: PRICE_FLAG,
    misses: { help: "list each thing that was hidden" },
    json: { help: "write JSON, with a series for each run" },
  },
  examples: [
    "pinfold audit ~/.claude/projects --window 200k",
    "pinfold audit ~/.codex/sessions --price my-model=2,10 --json",
  ],
  async run(paths, given) {
    const options = readOptions(given);
    const { preset = "balanced" } = options;
    const billRun = biller(priceList(given.price as string[] | undefined));
    const files = await filesOf(paths);
    if (files.length === 0) throw usageError(paths.join(", "), "there is no .json or .jsonl file here");

    const progress = progressLine();
    const runs: AuditedRun[] = [];
    const unpriced: Bill[] = [];
    const skipped: { file: string; reason: string }[] = [];
    for (const [index, path] of files.entries()) {
      const file = nameOf(path);
      const show = (share: number): void =>
        progress.show(`file ${index + 1} of ${files.length}, ${Math.floor(share * 100)}%: ${inOneLine(file)}`);
      try {
        for (const { names, review } of await reviewFile(path, options, show).finally(progress.clear)) {
          const { bill, inputOnly } = billRun(review);
          runs.push({ ...names, ...review.audits[preset], bill });
          unpriced.push(inputOnly);
        }
      } catch (error) {
        if (!(error instanceof PinfoldError) || error.path.startsWith("options") || files.length === 1) throw error;
        const reason = error.path === file ? error.message.slice(file.length + 2) : error.message;
        skipped.push({ file, reason });
        say(`skipped ${file}: ${reason}`);
      }
    }
    if (runs.length === 0) throw usageError("", `none of the ${files.length} files could be audited`);

    const total = totalsOf(runs.flatMap(({ series }) => series));
    const bill = sumBills(runs.map((run) => run.bill));
    if (given.json) return console.log(printable(JSON.stringify({ total, bill, runs, skipped })));
    console.log(describeAudits(runs, total, bill));
    if (given.misses) console.log(describeMisses(runs));
    console.log(`\n${describeBill(bill, sumBills(unpriced), preset)}`);
    console.log("\nThis is a replay: no model ran. Each turn that needed something hidden is charged a recall.");
  },
};
