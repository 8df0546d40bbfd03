// The stored form. Each append is one entry, so it is there whole or not at all:
//   {"version":1,"index":4,"generation":"9f…","offset":8021,"kind":"messages","messages":9,"summaries":1,"items":[…]}
// Entries outlive any release. A field that an older reader may ignore can be added; any other change takes a new version.
import { jsonIn } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { FormatName } from "../formats/index.js";
import { type ParsedJson, parseJson } from "../json.js";
import type { Log } from "./store.js";
import type { UI_FORMAT } from "./ui-messages.js";
import { type Flat, revive, type Typed } from "./values.js";

/** Edits came with version 2. Other entries stay at 1, so that older releases can read a log that has no edits. */
const VERSIONS = { messages: 1, summaries: 1, edits: 2 } as const;
export const NEWEST_VERSION = 2;
const ITEMS = ',"items":';
/** No entry holds it, since each is one line. */
const SEPARATOR = ",\n";
/** The characters that are parsed as one text: far below the longest string, and above all that the service holds. */
const BATCH_LENGTH = 2 ** 25;

export type EntryKind = "messages" | "summaries";
export type Counts = Readonly<Record<EntryKind, number>>;
export type Stringify = ParsedJson["stringify"];

/** The record of a view that was handed out. It stands in an entry with no items. */
export interface Sent {
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly hash: number;
  /** The conversation asked for a fold in it. */
  readonly folded?: true;
}

/** What an append must know of the messages before it, so that it need not read them. */
export interface Checked {
  /** The format in which they were found readable. */
  readonly format?: FormatName | typeof UI_FORMAT | undefined;
  /** None has a shape that tells the format. */
  readonly plain?: true | undefined;
}

/** The counts, and what is `Checked`, are of the log up to and including this entry. pinfold 0.1 wrote no optional field. */
export interface Head extends Counts, Checked {
  readonly index: number;
  /** The items of `edits` change the messages before them; see `edits.ts`. */
  readonly kind: EntryKind | "edits";
  /** Of edits: the messages from this position on are left behind. */
  readonly from?: number | undefined;
  /**
   * Drawn at random for the first entry, it tells the conversation from an earlier one with the same id. After edits
   * it ends in a dot and their entry's index. So within one generation, messages are only ever appended.
   */
  readonly generation?: string;
  /** When the messages last changed, in milliseconds since 1970. */
  readonly updated?: number | undefined;
  /** The bytes of the entries before this one. */
  readonly offset?: number;
  readonly sent?: Sent | undefined;
}

export interface Entry extends Head {
  readonly items: unknown[];
}

export function damaged(index: number, cause: string): PinfoldError {
  return new PinfoldError("damaged_log", "", `entry ${index} of the stored log ${cause}`);
}

/** JSON writes a lone surrogate as an escape, so an entry is always well-formed text. */
export function writeEntry(head: Head, { items, types }: Flat, stringify: Stringify): string {
  const { index, generation, offset, updated, format, plain, sent, from, kind, messages, summaries } = head;
  const fields = { index, generation, offset, updated, format, plain, sent, from, kind, messages, summaries, items };
  return stringify({ version: VERSIONS[kind], ...fields, ...(types.length > 0 && { types }) });
}

/** Whether `entry` was written from just these items. It parses nothing, and writes one item at a time. */
export function isWrittenFrom(entry: string, { items, types }: Flat, stringify: Stringify): boolean {
  let at = entry.indexOf(ITEMS) + ITEMS.length;
  for (const [index, item] of items.entries()) {
    const text = stringify(item);
    if (entry[at] !== (index === 0 ? "[" : ",") || !entry.startsWith(text, at + 1)) return false;
    at += 1 + text.length;
  }
  return entry.slice(at) === (types.length > 0 ? `],"types":${stringify(types)}}` : "]}");
}

function checkHead(value: unknown, index: number): Head {
  const head = Object(value) as Head & { version?: unknown };
  if (Number(head.version) > NEWEST_VERSION) {
    const cause = `the stored log has version ${head.version} and this pinfold reads up to ${NEWEST_VERSION}; upgrade it`;
    throw new PinfoldError("unknown_version", "", cause);
  }
  const counts = [head.messages, head.summaries, head.kind === "edits" ? head.from : 0];
  const isKnown = Object.hasOwn(VERSIONS, head.kind) && head.version === VERSIONS[head.kind];
  if (!isKnown || head.index !== index || !counts.every(Number.isSafeInteger)) {
    throw damaged(index, "is not what pinfold wrote");
  }
  return head;
}

/** Leaves the items unparsed, which may be megabytes, unless another program has spelled the entry its own way. */
export function readHead(entry: string, index: number): Head {
  // The pattern gets a copy of the start, since an engine keeps the last text that matched alive.
  const start = `${entry.slice(0, Math.max(0, entry.indexOf(ITEMS)))}}`;
  return checkHead(jsonIn(/^\{"version":\d,[^[]*"summaries":\d+\}$/.test(start) ? start : entry), index);
}

function readEntry(value: unknown, index: number): Entry {
  const entry = checkHead(value, index) as Entry & { types?: Typed[] };
  if (!Array.isArray(entry.items)) throw damaged(index, "has no items");
  try {
    revive(entry.items, entry.types ?? []);
  } catch (error) {
    throw damaged(index, `lists a value that it does not hold (${(error as Error).message})`);
  }
  return entry;
}

/** Takes the first entries out of `texts`, which saves a copy of them at the peak. */
function takeBatch(texts: string[]): string {
  let count = 1;
  for (let length = texts[0]?.length ?? 0; count < texts.length; count++) {
    length += texts[count]!.length;
    if (length > BATCH_LENGTH) break;
  }
  return `[${texts.splice(0, count).join(SEPARATOR)}]`;
}

function parseBatch(text: string, from: number): ParsedJson {
  try {
    return parseJson(text, "");
  } catch {
    const texts = text.slice(1, -1).split(SEPARATOR);
    throw damaged(from + texts.findIndex((one) => jsonIn(one) === undefined), "is not JSON");
  }
}

/** `stringify` gives back the oversize numbers of one batch. Only the service stores any, and its logs are one batch. */
export async function readEntries(
  log: Log,
  from: number,
  to: number,
): Promise<{ entries: Entry[]; stringify: Stringify }> {
  const texts = await log.read(from, to).then((read) => [...read]);
  const entries: Entry[] = [];
  for (;;) {
    const { value, stringify } = parseBatch(takeBatch(texts), from + entries.length);
    for (const entry of value as unknown[]) entries.push(readEntry(entry, from + entries.length));
    if (texts.length === 0) return { entries, stringify };
  }
}
