// Reading a log by position. Positions count messages, or summaries, and know nothing of entries.
import type { Summary } from "../options.js";
import { applyEdits, type Edit } from "./edits.js";
import { type End, lastEditsIn, readEnd } from "./end.js";
import {
  type Counts,
  damaged,
  type Entry,
  type EntryKind,
  type Head,
  readEntries,
  readHead,
  type Stringify,
} from "./entry.js";
import type { Log } from "./store.js";
import { copyOf } from "./values.js";

/** The counts up to and including entry `index`. Another writer may have deleted the log since its size was read. */
async function countsAt(log: Log, index: number): Promise<Counts> {
  const [entry] = index < 0 ? [] : await log.read(index, index + 1);
  return entry === undefined ? { messages: 0, summaries: 0 } : readHead(entry, index);
}

/** Only for a log without edits, whose counts never fall. */
export async function entryHolding(log: Log, kind: EntryKind, position: number, size: number): Promise<number> {
  let low = 0;
  for (let high = size - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((await countsAt(log, middle))[kind] > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Items `from` up to but not including `to`, read from no more entries than hold them, unless there are edits. */
export async function readItems(
  log: Log,
  { size, generation }: End,
  kind: EntryKind,
  [from, to]: readonly [number, number],
): Promise<{ items: unknown[]; stringify: Stringify }> {
  if (lastEditsIn(generation) !== undefined) {
    const stored = await readAll(log);
    return { items: stored[kind].slice(from, to), stringify: stored.stringify };
  }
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
  /** As if what was left behind had never been stored. */
  readonly heads: readonly Head[];
  readonly end: End;
  readonly stringify: Stringify;
}

/** What one going back took out of the conversation. */
export interface LeftBehind<Message = unknown> {
  /** Where the first of the messages stood. */
  readonly at: number;
  readonly messages: Message[];
  readonly summaries: Summary[];
}

/** A view of just the kept messages stays on record only if an answer to it is put in the old one's place. */
function cutHeads(heads: Head[], { from = 0, messages, summaries }: Head): void {
  const firstCut = messages > from ? from + 1 : from;
  for (let at = heads.length - 1; at >= 0 && heads[at]!.messages >= firstCut; at--) {
    heads[at] = { ...heads[at]!, messages: from, summaries, sent: undefined };
  }
}

function replay(entries: readonly Entry[], left?: LeftBehind[]): Pick<Stored, EntryKind | "heads"> {
  const lists = { messages: [] as unknown[], summaries: [] as Summary[] };
  const heads: Head[] = [];
  for (const entry of entries) {
    if (entry.kind === "edits") {
      const at = entry.from!;
      const summaries = lists.summaries.splice(entry.summaries);
      if (at < lists.messages.length) {
        left?.push({ at, messages: copyOf(lists.messages.slice(at), "messages"), summaries });
        cutHeads(heads, entry);
      }
      try {
        applyEdits(lists.messages, entry.items as Edit[]);
      } catch (error) {
        throw damaged(entry.index, `edits what is not there (${(error as Error).message})`);
      }
      if (lists.messages.length !== entry.messages) throw damaged(entry.index, "leaves another count than it says");
    } else for (const item of entry.items) (lists[entry.kind] as unknown[]).push(item);
    heads.push(entry);
  }
  return { ...lists, heads };
}

/** `left`, if given, gains what was left behind, oldest first. */
export async function readAll(log: Log, left?: LeftBehind[]): Promise<Stored> {
  for (;;) {
    const end = await readEnd(log);
    const { entries, stringify } = await readEntries(log, 0, end.size);
    // The conversation may have been deleted, and begun again, between the two readings.
    const { generation = end.generation } = entries.at(-1) ?? {};
    if (entries.length !== end.size || generation !== end.generation) continue;
    return { ...replay(entries, left), end, stringify };
  }
}
