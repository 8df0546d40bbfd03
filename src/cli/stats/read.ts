// Ledger lines, from the proxy's files or from any log that holds them.

import { z } from "zod";
import { jsonIn } from "../../check.js";
import { chargedIn, LEDGER_VERSION, type LedgerRecord } from "../../ledger/record.js";

/** Every record begins so, and no string within one can, since its quotes would be escaped. */
const RECORD_START = /(?=\{\s*"pinfold\.version")/;

const count = z.number().nonnegative();
const pair = z.tuple([count, count]);
const [someCount, someText] = [count.optional(), z.string().optional()];

/** Fields that it does not name are left for the release that added them. */
const RECORD = z.object({
  "pinfold.version": z.literal(LEDGER_VERSION),
  time: z.iso.datetime({ offset: true }),
  "gen_ai.request.model": someText,
  "gen_ai.response.model": someText,
  "gen_ai.conversation.id": someText,
  "error.type": someText,
  "pinfold.measured": z.boolean(),
  "gen_ai.usage.input_tokens": someCount,
  "gen_ai.usage.cache_read.input_tokens": someCount,
  "gen_ai.usage.cache_write.input_tokens": someCount,
  "pinfold.usage.cache_write_1h.input_tokens": someCount,
  "gen_ai.usage.output_tokens": someCount,
  "pinfold.steps": someCount,
  "pinfold.tokens.before": someCount,
  "pinfold.tokens.after": someCount,
  "pinfold.folds": someCount,
  "pinfold.folded": z.boolean().optional(),
  "pinfold.recalls": z.record(z.string(), count).optional(),
  "pinfold.cuts": z.record(z.string(), z.object({ results: count, tokens: z.number() })).optional(),
  "pinfold.group": z.enum(["holdout", "compacted"]).optional(),
  "pinfold.cache.lifetime": someCount,
  "pinfold.cache.marked": z.literal([false, "by pinfold"]).optional(),
  "pinfold.hashes": z
    .object({ tools: count, system: count, settings: count, options: count, messages: pair, turns: pair })
    .optional(),
});

export interface Read {
  readonly records: LedgerRecord[];
  /** Lines that were left out: torn or damaged ones, and those of a later version. */
  readonly skipped: { damaged: number; newer: number };
}

/** Adds a file's records to `read`. A line that a crash tore has the next record on its end, and that one is kept. */
export function readLedger(text: string, read: Read = { records: [], skipped: { damaged: 0, newer: 0 } }): Read {
  for (const piece of text.split("\n").flatMap((line) => line.split(RECORD_START))) {
    // A log has other lines too, and may put words before each.
    if (!piece.includes('"pinfold.version"') && (!piece.startsWith('{"pinfold') || jsonIn(piece))) continue;
    const value = jsonIn(piece) ?? jsonIn(piece.slice(0, piece.lastIndexOf("}") + 1));
    const { data } = RECORD.safeParse(value);
    if (data && Object.values(chargedIn(data)).every((tokens) => tokens >= 0)) read.records.push(data);
    else read.skipped[Object(value)["pinfold.version"] > LEDGER_VERSION ? "newer" : "damaged"]++;
  }
  return read;
}
