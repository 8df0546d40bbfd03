import { existsSync, statSync } from "node:fs";
import { encodingOf } from "../../encoding.js";
import { statsOf } from "../../ledger/stats/index.js";
import { PRICE_FLAG, priceList } from "../audit-prices.js";
import { counted } from "../audit-text.js";
import { type Command, usageError } from "../command.js";
import { nameOf, readRawBytes } from "../input.js";
import { ledgerFiles, ledgerFolder } from "../local/ledger-file.js";
import { printable, say } from "../output.js";
import { describeStats } from "./describe.js";
import { type Read, readLedger } from "./read.js";

function dayIn(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && Number.isFinite(Date.parse(text))) return text;
  throw usageError("--since", `expected a day, as in 2026-12-01; got ${JSON.stringify(text)}`);
}

async function readAll(paths: readonly string[]): Promise<Read> {
  const read = readLedger("");
  for (const path of new Set(paths)) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    // A proxy that is running may rename or remove a file of its folder.
    for (const file of isFolder ? ledgerFiles(path) : [path]) {
      if (isFolder && !existsSync(file)) continue;
      const bytes = await readRawBytes(file);
      readLedger(new TextDecoder(encodingOf(bytes)).decode(bytes), read);
    }
  }
  return read;
}

export const statsCommand: Command = {
  name: "stats",
  usage: "[FILE...]",
  summary: "read the ledger of wrap and proxy: the real bill, the net saving, recalls, cache misses and the holdout",
  arguments: [0, Number.POSITIVE_INFINITY],
  flags: {
    since: { value: "DAY", help: "leave out what is older, as in 2026-12-01" },
    price: PRICE_FLAG,
    json: { help: "write JSON, with every day, conversation and tool" },
  },
  examples: ["pinfold stats", "pinfold stats edge.log --since 2026-12-01 --price my-model=2,10 --json"],
  async run(paths, given) {
    const since = given.since === undefined ? undefined : dayIn(String(given.since));
    const prices = priceList(given.price as string[] | undefined);
    const folder = ledgerFolder();
    const { records, skipped } = await readAll(paths.length > 0 || !existsSync(folder) ? paths : [folder]);
    if (paths.length > 0 && records.length + skipped.newer === 0) {
      throw usageError(
        paths.map(nameOf).join(", "),
        "there is no line of a ledger here; for a client's log, use pinfold audit",
      );
    }
    if (skipped.damaged > 0) say(`warning: left out ${counted(skipped.damaged, "line")}, torn or damaged`);
    if (skipped.newer > 0)
      say(`warning: left out ${counted(skipped.newer, "line")} of a later version; upgrade pinfold to read them`);

    const stats = statsOf(records, prices, since);
    if (given.json) return console.log(printable(JSON.stringify({ ...stats, skipped })));
    if (stats.total.requests + stats.total.failed > 0) return console.log(describeStats(stats));
    console.log(
      records.length > 0
        ? `The ledger has no request since ${since}.`
        : `The ledger is empty. pinfold wrap and pinfold proxy write it, in ${folder}.`,
    );
  },
};
