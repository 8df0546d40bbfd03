// Reading a log by position. Positions count messages, or summaries, and know nothing of entries.
import type { Summary } from "../options.js";
import { type End, readEnd } from "./end.js";
import { type Counts, type EntryKind, type Head, readEntries, readHead, type Stringify } from "./entry.js";
import type { Log } from "./store.js";

/** The counts up to and including entry `index`. Another writer may have deleted the log since its size was read. */
async function countsAt(log: Log, index: number): Promise<Counts> {
  const [entry] = index < 0 ? [] : await log.read(index, index + 1);
  return entry === undefined ? { messages: 0, summaries: 0 } : readHead(entry, index);
}

export async function entryHolding(log: Log, kind: EntryKind, position: number, size: number): Promise<number> {
  let low = 0;
  for (let high = size - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((await countsAt(log, middle))[kind] > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Items `from` up to but not including `to`, read from no more entries than hold them. */
export async function readItems(
  log: Log,
  { size }: End,
  kind: EntryKind,
  [from, to]: readonly [number, number],
): Promise<{ items: unknown[]; stringify: Stringify }> {
  const first = await entryHolding(log, kind, from, size);
  const last = await entryHolding(log, kind, to - 1, size);
  const { entries, stringify } = await readEntries(log, first, last + 1);
  const items = entries.flatMap((entry) => {
    const start = entry[kind] - entry.items.length;
    return entry.kind === kind ? entry.items.slice(Math.max(0, from - start), Math.max(0, to - start)) : [];
  });
  return { items, stringify };
}

export interface Stored {
  readonly messages: unknown[];
  readonly summaries: Summary[];
  readonly heads: readonly Head[];
  readonly end: End;
  readonly stringify: Stringify;
}

export async function readAll(log: Log): Promise<Stored> {
  for (;;) {
    const end = await readEnd(log);
    const { entries, stringify } = await readEntries(log, 0, end.size);
    // The conversation may have been deleted, and begun again, between the two readings.
    const { generation = end.generation } = entries.at(-1) ?? {};
    if (entries.length !== end.size || generation !== end.generation) continue;
    const all = (kind: EntryKind): unknown[] => entries.flatMap((entry) => (entry.kind === kind ? entry.items : []));
    return { messages: all("messages"), summaries: all("summaries") as Summary[], heads: entries, end, stringify };
  }
}
