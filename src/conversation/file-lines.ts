// Which lines of a JSONL file are the log. The file is only ever appended to, and takes no lock, which a killed process
// would leave behind. Instead all readers agree on a rule: entry N is the first whole line that says it is entry N.
// A torn line, and the line of a writer that lost a race, were never acknowledged, and are passed over.
//
// Two more kinds of line are the file's own. `{"index":-1,"id":…}` gives the id behind a hashed name; older releases
// take it for a loser's line. `{"version":2,"index":N,"deleting":TIME,…}` competes for place N like an entry. If it
// wins, the log is empty, and its writer alone may remove the file.
import type { FileHandle } from "node:fs/promises";
import { PinfoldError } from "../errors.js";
import { NEWEST_VERSION, readHead } from "./entry.js";

const LINE_END = 0x0a;
/** What is read at once, so that no file is too large for a buffer. A longer line is read by itself. */
const CHUNK_BYTES = 2 ** 24;
/** As much of a file's start as holds its generation. A new file may get the inode and the birth time of a deleted one. */
const START_BYTES = 80;

export interface Lines {
  /** Tells the file from a later one of the same name. */
  readonly identity: string;
  /** Where each entry lies, in bytes. */
  readonly spans: (readonly [start: number, end: number])[];
  /** Where to go on reading when the file has grown. */
  scanned: number;
  /** The last line is unfinished, and the next must not be joined to it. */
  ragged: boolean;
  id?: string;
  /** The claims to remove the file that won their place. Each takes over from the one before. */
  readonly claims: Claim[];
}

export interface Claim {
  readonly index: number;
  /** In milliseconds since 1970. */
  readonly deleting: number;
  /** Tells two writers' claims apart. */
  readonly by: string;
}

export const idLine = (id: string): string => JSON.stringify({ index: -1, id });
export const claimLine = (claim: Claim): string => JSON.stringify({ version: NEWEST_VERSION, ...claim });
export const nextIndex = ({ spans, claims }: Lines): number => (claims.at(-1)?.index ?? spans.length - 1) + 1;

async function readBytes(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

/** Trimmed of the byte order mark and the carriage return that an editor may have added. */
function lineAt(bytes: Buffer, start: number, end: number): string {
  return bytes.toString("utf8", start, end).trim();
}

/** Takes in one line, and says whether it won a place. */
function takeLine(line: string, span: Lines["spans"][number], lines: Lines, path: string): boolean {
  const index = nextIndex(lines);
  let fields: Partial<Claim> & { id?: unknown };
  try {
    fields = Object(JSON.parse(line));
  } catch {
    const isTorn = /^(\{|\0|$)/.test(line);
    if (isTorn || index > 0) return false;
    throw new PinfoldError("damaged_log", path, "not a conversation: it does not begin with a line of JSON in UTF-8");
  }
  const claimed = fields.index;
  if (claimed === -1 && typeof fields.id === "string") lines.id = fields.id;
  if (typeof claimed === "number" && claimed < index) return false;
  if (typeof claimed === "number" && claimed > index) {
    throw new PinfoldError("damaged_log", path, `entry ${index} is missing or cut short, and entry ${claimed} follows`);
  }
  if (claimed === index && typeof fields.deleting === "number") {
    lines.claims.push(fields as Claim);
    lines.spans.length = 0;
  } else {
    readHead(line, index);
    lines.spans.push(span);
  }
  return true;
}

/** Takes in the whole lines of `bytes`, which begin at `lines.scanned`, and at the file's end an unfinished one too. */
function scanChunk(bytes: Buffer, isLast: boolean, lines: Lines, path: string): void {
  const offset = lines.scanned;
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(LINE_END, start);
    if (found < 0 && !isLast) return;
    const end = found < 0 ? bytes.length : found;
    const counts = takeLine(lineAt(bytes, start, end), [offset + start, offset + end], lines, path);
    lines.ragged = found < 0;
    // An unfinished line may be another process's write under way, so it is read again next time.
    if (counts || found >= 0) lines.scanned = offset + Math.min(end + 1, bytes.length);
    start = end + 1;
  }
}

/** Brings `known` up to date, reading only what was added since. */
export async function scanLines(file: FileHandle, path: string, known: Lines | undefined): Promise<Lines> {
  const { ino, birthtimeMs, size } = await file.stat();
  const identity = `${ino} ${birthtimeMs} ${await readBytes(file, 0, START_BYTES)}`;
  const isSame = known?.identity === identity && known.scanned <= size;
  const lines = isSame ? known : { identity, spans: [], claims: [], scanned: 0, ragged: false };
  for (let length = CHUNK_BYTES, end = lines.scanned; end < size; ) {
    const start = lines.scanned;
    end = Math.min(start + length, size);
    scanChunk(await readBytes(file, start, end), end === size, lines, path);
    length = lines.scanned === start ? 2 * length : CHUNK_BYTES;
  }
  return lines;
}

export async function entriesAt(file: FileHandle, spans: Lines["spans"]): Promise<string[]> {
  const entries: string[] = [];
  let bytes: Buffer = Buffer.alloc(0);
  let offset = 0;
  for (const [start, end] of spans) {
    if (end > offset + bytes.length) {
      offset = start;
      bytes = await readBytes(file, start, Math.max(end, Math.min(start + CHUNK_BYTES, spans.at(-1)![1])));
    }
    entries.push(lineAt(bytes, start - offset, end - offset));
  }
  return entries;
}
