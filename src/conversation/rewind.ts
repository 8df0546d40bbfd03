import { wholeNumber } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { Appended, Batch } from "./append.js";
import { ConflictError, staleWriter } from "./conflict.js";
import type { Edit } from "./edits.js";
import { addEntry, type End, lastEditsIn, readEnd, UNNAMED } from "./end.js";
import { readHead } from "./entry.js";
import { readAll } from "./read.js";
import type { Log } from "./store.js";
import { UI_FORMAT } from "./ui-messages.js";
import { flatten } from "./values.js";

/** The summaries that were stored before message `from` was. A later one may tell of what is being left behind. */
export async function summariesBefore(log: Log, end: End, from: number): Promise<number> {
  if (end.summaries === 0 || from === end.messages) return end.summaries;
  return (await readAll(log)).heads.findLast(({ messages }) => messages <= from)?.summaries ?? 0;
}

/** Whether the last going back was this very one, whose answer did not reach the writer. */
async function isRetry(log: Log, end: End, to: number, { at, generation: known }: Batch): Promise<boolean> {
  const index = lastEditsIn(end.generation);
  const entries = index === undefined ? [] : await log.read(index - 1, index + 1);
  const [before, edits] = entries.map((entry, offset) => readHead(entry, index! - 1 + offset));
  if (before?.messages !== at || edits?.from !== to || edits.messages !== to) return false;
  return !known || known === (before.generation ?? UNNAMED);
}

/** Goes back from position `at` to position `to`. */
export async function rewind(log: Log, to: number, batch: Batch): Promise<Appended> {
  const { at, generation: known } = batch;
  wholeNumber(0)(to, "to");
  wholeNumber(0)(at, "at");
  if (to > at) throw new PinfoldError("invalid_input", "to", `expected at most ${at}, where the log ends, got ${to}`);
  // It goes round again only if another writer added an entry, which may be a view's record.
  for (;;) {
    const end = await readEnd(log);
    const done = { position: to, generation: end.generation };
    const isStale = known && known !== end.generation;
    if (isStale || end.messages !== at) {
      if (await isRetry(log, end, to, batch)) return done;
      throw isStale ? staleWriter(known, end) : new ConflictError("messages", at, end.messages);
    }
    if (to === at) return done;
    const generation = await addEntry(log, end, {
      kind: "edits",
      flat: flatten([["cut", [], to] satisfies Edit], "edits"),
      from: to,
      messages: to,
      summaries: await summariesBefore(log, end, to),
      // The message that told a request's format may be among those that go.
      format: to > 0 && end.format === UI_FORMAT ? UI_FORMAT : undefined,
      plain: undefined,
    });
    if (generation) return { position: to, generation };
  }
}
