import type { Bill } from "../audit/bill/index.js";
import { sumBills } from "../audit/bill/sum.js";
import { finished } from "../audit/index.js";
import { readRuns } from "../audit/logs/index.js";
import { auditor, reviewRuns } from "../audit/runs.js";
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

async function reviewFile(path: string, options: Options, show: (share: number) => void) {
  const file = nameOf(path);
  const { runs, skippedLines } = await readRuns(await readRawBytes(path), file);
  const reviewed = finished(reviewRuns(runs, options), show);
  if (reviewed.length === 0) throw usageError(file, "it holds no request to a model");
  return reviewed.map(({ run: { label, source }, review }) => ({
    names: { file, label, source, skippedLines },
    review,
  }));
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
    const prices = priceList(given.price as string[] | undefined);
    const audited = auditor(prices, preset);
    const inputOnly = auditor((usage) => (prices(usage) ? undefined : { input: 1, output: 0 }));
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
          runs.push({ ...names, ...audited(review) });
          unpriced.push(inputOnly(review).bill);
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
