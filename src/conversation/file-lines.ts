// Which lines of a JSONL file are the log. The file is only ever appended to, and takes no lock, which a killed process
// would leave behind. Instead all readers agree on a rule: entry N is the first whole line that says it is entry N.
// A torn line, and the line of a writer that lost a race, were never acknowledged, and are passed over.
import type { FileHandle } from "node:fs/promises";
import { PinfoldError } from "../errors.js";
import { readHead } from "./entry.js";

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
}

async function readBytes(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

/** Trimmed of the byte order mark and the carriage return that an editor may have added. */
function lineAt(bytes: Buffer, start: number, end: number): string {
  return bytes.toString("utf8", start, end).trim();
}

function isEntry(line: string, index: number, path: string): boolean {
  let claimed: unknown;
  try {
    claimed = JSON.parse(line)?.index;
  } catch {
    const isTorn = /^(\{|\0|$)/.test(line);
    if (isTorn || index > 0) return false;
    throw new PinfoldError("damaged_log", path, "not a conversation: it does not begin with a line of JSON in UTF-8");
  }
  if (typeof claimed === "number" && claimed < index) return false;
  if (typeof claimed === "number" && claimed > index) {
    throw new PinfoldError("damaged_log", path, `entry ${index} is missing or cut short, and entry ${claimed} follows`);
  }
  readHead(line, index);
  return true;
}

/** Takes in the whole lines of `bytes`, which begin at `lines.scanned`, and at the file's end an unfinished one too. */
function scanChunk(bytes: Buffer, isLast: boolean, lines: Lines, path: string): void {
  const offset = lines.scanned;
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(LINE_END, start);
    if (found < 0 && !isLast) return;
    const end = found < 0 ? bytes.length : found;
    const counts = isEntry(lineAt(bytes, start, end), lines.spans.length, path);
    if (counts) lines.spans.push([offset + start, offset + end]);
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
  const lines = isSame ? known : { identity, spans: [], scanned: 0, ragged: false };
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
