// The line with which `proxy` and `wrap` end. Its figures are those of `pinfold stats`.
import type { PriceList } from "../../audit/bill/index.js";
import { sumOf } from "../../audit/totals.js";
import type { LedgerRecord } from "../../ledger/record.js";
import { entriesOf } from "../../ledger/stats/entries.js";
import { sumsOf } from "../../ledger/stats/index.js";
import { priceList } from "../audit-prices.js";
import { counted, dollars } from "../audit-text.js";
import { number } from "../report.js";

/** A proxy may run for months, so this many records at a time are added up and let go. */
const BATCH = 10_000;

/** Without a price there is still a share: that of the input, at the model's usual multiples for the cache. */
const INPUT_ONLY: PriceList = () => ({ input: 1, output: 0 });

const NOTHING = {
  requests: 0,
  before: 0,
  after: 0,
  shadow: 0,
  held: 0,
  unpriced: 0,
  paid: 0,
  without: 0,
  input: 0,
  inputWithout: 0,
};
type Saving = typeof NOTHING;

function savingOf(records: readonly LedgerRecord[]): Saving {
  const { requests, unpriced, dollars: paid, estimated } = sumsOf(entriesOf(records, priceList()));
  const input = sumsOf(entriesOf(records, INPUT_ONLY));
  return {
    requests,
    before: estimated.tokensBefore,
    after: sumOf(records, (record) => record["pinfold.tokens.shadow"] ?? record["pinfold.tokens.after"] ?? 0),
    shadow: records.filter((record) => record["pinfold.tokens.shadow"] !== undefined).length,
    held: records.filter((record) => record["pinfold.group"] === "holdout").length,
    unpriced,
    paid,
    without: estimated.dollarsWithoutPinfold,
    input: input.dollars,
    inputWithout: input.estimated.dollarsWithoutPinfold,
  };
}

const percent = (before: number, after: number): string => `${Math.round(100 * Math.abs(1 - after / before))}%`;

function describe(saving: Saving): string {
  const { requests, before, after, shadow, held, unpriced } = saving;
  if (before === 0) return "no request to a model was answered through the proxy, so nothing was saved";
  const where = `in ${counted(requests, "request")}`;
  if (held === requests) return `held out: compacted only to fit ${where}, for pinfold stats to compare`;
  const tokens = `about ${number(Math.abs(before - after))} input tokens`;
  const [paid, without] = unpriced > 0 ? [saving.input, saving.inputWithout] : [saving.paid, saving.without];

  if (shadow > 0 || without === 0) {
    const verb = `${shadow > 0 ? "would have " : ""}${after > before ? "lost" : "saved"}`;
    const basis = shadow > 0 ? "before any recalls" : "the answers gave no usage, so the cache is not counted";
    return `${verb} ${tokens} (${percent(before, after)}) ${where}: ${number(before)} -> ${number(after)}; ${basis}`;
  }
  const share = percent(without, paid);
  const difference = Math.abs(without - paid);
  const money = unpriced > 0 ? `${share} of the cost of input` : `${dollars(difference)} (${share})`;
  const bill = unpriced > 0 ? "" : `: ${dollars(paid, without)}, against about ${dollars(without)} without pinfold`;
  if (paid > without) return `lost about ${money} ${where}${bill}; pinfold stats says where`;
  return `saved ${after > before ? "" : `${tokens} and `}about ${money} ${where}${bill}`;
}

export function savings(): { add(record: LedgerRecord): void; describe(): string } {
  const records: LedgerRecord[] = [];
  const sums = { ...NOTHING };
  function addUp(): Saving {
    for (const [key, value] of Object.entries(savingOf(records.splice(0)))) sums[key as keyof Saving] += value;
    return sums;
  }
  return {
    add(record) {
      // A request that the provider refuses is not charged, and one that could not be read saved nothing.
      const counts = !record["error.type"] && record["pinfold.tokens.before"] !== undefined;
      if (counts && records.push(record) >= BATCH) addUp();
    },
    describe: () => describe(addUp()),
  };
}
