// The end of a log, and adding an entry there. The last entry says all that this takes, so it costs the same in any log.
import { PinfoldError } from "../errors.js";
import { type Checked, type Counts, type Head, readHead, type Sent, type Stringify, writeEntry } from "./entry.js";
import type { Log } from "./store.js";
import type { Flat } from "./values.js";

/** A view holds the whole log in memory, some three times over. No text in a log of this size is past `compact`'s limit. */
export const MAX_LOG_BYTES = 2 ** 28;

/** The generation of a conversation that pinfold 0.1 began. */
export const UNNAMED = "0";
/** As many characters of an entry as hold its index and generation, and never reach its items. */
const START_LENGTH = 64;

/** Where a log ends: after `size` entries. */
export interface End extends Counts, Checked {
  readonly size: number;
  /** Absent in an empty log. */
  readonly generation?: string;
  /** How the last entry begins. The rest may be megabytes, and is not held. */
  readonly start?: string;
  /** Of the whole log. */
  readonly bytes: number;
  readonly updated?: number | undefined;
}

/** One state of a conversation's messages. Summaries and the records of views do not move it. */
export interface Mark {
  readonly position: number;
  readonly generation: string | undefined;
}

export const markOf = ({ messages, generation }: End): Mark => ({ position: messages, generation });

export const isAt = (end: End, { position, generation }: Mark): boolean =>
  end.messages === position && end.generation === generation;

const withoutEdits = (generation: string): string => generation.split(".")[0]!;

export const isSameConversation = (known: string, generation: string | undefined): boolean =>
  generation !== undefined && withoutEdits(known) === withoutEdits(generation);

/** The index of the last entry of edits, if there is one. */
export function lastEditsIn(generation: string | undefined): number | undefined {
  const index = generation?.split(".")[1];
  return index === undefined ? undefined : Number(index);
}

export async function readEnd(log: Log): Promise<End> {
  const size = await log.size();
  // Another writer may have deleted the log since its size was read.
  const [last] = size === 0 ? [] : await log.read(size - 1, size);
  if (last === undefined) return { size: 0, messages: 0, summaries: 0, bytes: 0 };
  const head = readHead(last, size - 1);
  // A slice would keep the whole entry alive.
  const start = [...last.slice(0, START_LENGTH)].join("");
  const { generation, offset } = head;
  if (generation && offset !== undefined) return { ...head, size, start, generation, bytes: offset + bytesOf(last) };
  // pinfold 0.1 wrote neither, and may have added to a later release's log.
  const entries = await log.read(0, size);
  const named = entries.map(readHead).findLast((earlier) => earlier.generation);
  const bytes = entries.reduce((sum, entry) => sum + bytesOf(entry), 0);
  return { ...head, size, start, generation: named?.generation ?? UNNAMED, bytes };
}

/** In UTF-8, without a copy of the text. */
function bytesOf(text: string): number {
  const [encoder, room] = [new TextEncoder(), new Uint8Array(Math.min(3 * text.length, 2 ** 16))];
  let bytes = 0;
  for (let at = 0; at < text.length; ) {
    const { read, written } = encoder.encodeInto(text.slice(at), room);
    at += read;
    bytes += written;
  }
  return bytes;
}

const newGeneration = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);

/** What it leaves out of the counts, and of what is `Checked`, stays as it was. */
export interface Addition extends Checked, Partial<Counts>, Pick<Head, "kind" | "from"> {
  readonly flat: Flat;
  readonly stringify?: Stringify | undefined;
  readonly sent?: Sent;
}

/** Adds an entry if the log still ends at `end`, and gives its generation if so. */
export async function addEntry(log: Log, end: End, addition: Addition): Promise<string | undefined> {
  const { kind, flat, stringify = (value) => JSON.stringify(value) } = addition;
  const { size: index, generation: before = newGeneration(), start, bytes: offset } = end;
  const generation = kind === "edits" ? `${withoutEdits(before)}.${index}` : before;
  const updated = addition.sent || kind === "summaries" ? end.updated : Date.now();
  const head = { ...end, sent: undefined, from: undefined, ...addition, index, generation, offset, updated };
  let entry: string | undefined;
  try {
    entry = writeEntry(head, flat, stringify);
  } catch (error) {
    // It would be longer than a string can be.
    if (!(error instanceof RangeError)) throw error;
  }
  if (entry === undefined || offset + bytesOf(entry) > MAX_LOG_BYTES) {
    const cause = `a conversation holds ${MAX_LOG_BYTES / 2 ** 20} MB; begin another with this one's view`;
    throw new PinfoldError("limit_exceeded", kind === "edits" ? "messages" : kind, cause);
  }
  return (await log.append(index, entry, start)) ? generation : undefined;
}
