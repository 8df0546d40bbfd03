import { describe, wholeNumber } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { ReadOptions } from "../formats/read.js";
import { MAX_MESSAGES } from "../limits.js";
import { checkSummaries } from "../options.js";
import { ConflictError, staleWriter } from "./conflict.js";
import { addEntry, type End, lastEditsIn, readEnd } from "./end.js";
import { type Checked, type EntryKind, isWrittenFrom, readHead, type Stringify } from "./entry.js";
import { checkFormat } from "./format.js";
import { entryHolding, readItems } from "./read.js";
import type { Log } from "./store.js";
import { type Flat, flatten } from "./values.js";

export interface Batch {
  readonly at: number;
  /** That of the conversation which the writer knows, if it knows one. */
  readonly generation?: string | undefined;
  /** How to write items that came from `parseJson`. */
  readonly stringify?: Stringify;
}

export interface Appended {
  readonly position: number;
  readonly generation: string | undefined;
}

export function checkList(kind: EntryKind, items: unknown, at = 0): void {
  if (!Array.isArray(items)) throw new PinfoldError("invalid_input", kind, `expected an array, got ${describe(items)}`);
  if (at + items.length > MAX_MESSAGES) {
    throw new PinfoldError("limit_exceeded", kind, `a conversation holds up to ${MAX_MESSAGES}`);
  }
}

function checkBatch(kind: EntryKind, items: unknown, at: number): void {
  wholeNumber(0)(at, "at");
  checkList(kind, items, at);
}

/** A string up to this length may stand for an oversize number, which only its own `stringify` knows. */
const SHORT = 1000;

/** Whether the two would be written alike, the order of fields aside. It copies no long text. */
function isSameJson(a: unknown, b: unknown, writeA: Stringify, writeB: Stringify): boolean {
  if (typeof a === "string" && a.length > SHORT) return a === b;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return writeA(a) === writeB(b);
  const fields = new Map(Object.entries(a));
  return (
    Array.isArray(a) === Array.isArray(b) &&
    fields.size === Object.keys(b).length &&
    Object.entries(b).every(([key, value]) => fields.has(key) && isSameJson(fields.get(key), value, writeA, writeB))
  );
}

/** The usual retry, which is told without a second parsed copy of the items in memory. */
async function repeatsEntry(
  log: Log,
  end: End,
  kind: EntryKind,
  flat: Flat,
  { at, stringify }: { at: number; stringify: Stringify },
): Promise<boolean> {
  if (lastEditsIn(end.generation) !== undefined) return false;
  const index = await entryHolding(log, kind, at, end.size);
  const [entry] = await log.read(index, index + 1);
  if (entry === undefined) return false;
  return readHead(entry, index)[kind] === at + flat.items.length && isWrittenFrom(entry, flat, stringify);
}

async function append(
  log: Log,
  kind: EntryKind,
  flat: Flat,
  { at, generation: known, stringify = (value) => JSON.stringify(value) }: Batch,
  check?: (end: End) => Promise<Checked>,
): Promise<Appended> {
  const position = at + flat.items.length;
  // First messages rest on nothing that was there before.
  const begins = kind === "messages" && at === 0;
  // It goes round again only if another writer added an entry, which may be of another kind.
  for (;;) {
    const end = await readEnd(log);
    if (known && known !== end.generation && !begins) throw staleWriter(known, end, kind);
    const done = { position, generation: end.generation };
    if (end[kind] === at) {
      if (position === at) return done;
      const generation = await addEntry(log, end, { kind, flat, stringify, [kind]: position, ...(await check?.(end)) });
      if (generation) return { position, generation };
      continue;
    }
    if (at < position && position <= end[kind]) {
      if (await repeatsEntry(log, end, kind, flat, { at, stringify })) return done;
      const stored = await readItems(log, end, kind, [at, position]);
      if (isSameJson(flatten(stored.items, kind), flat, stored.stringify, stringify)) return done;
    }
    throw new ConflictError(kind, at, end[kind]);
  }
}

export async function appendMessages(
  log: Log,
  messages: readonly unknown[],
  batch: Batch,
  options: ReadOptions,
): Promise<Appended> {
  checkBatch("messages", messages, batch.at);
  return append(log, "messages", flatten(messages, "messages"), batch, (end) =>
    checkFormat(log, end, messages, options),
  );
}

export async function appendSummaries(log: Log, summaries: readonly unknown[], batch: Batch): Promise<Appended> {
  checkBatch("summaries", summaries, batch.at);
  checkSummaries(summaries, "summaries");
  return append(log, "summaries", flatten(summaries, "summaries"), batch);
}
