// The ledger on disk: a folder of files of JSON lines. Writers take no lock. Each appends a line with one write, which
// the system keeps whole, and a full file is renamed to a name that no other writer would choose.
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LedgerRecord } from "../../ledger/record.js";
import { marksPath } from "./marks-file.js";

/** Some 35,000 requests in all. The oldest file goes when the rest have reached the bound. */
export const LEDGER_BYTES = { file: 4_000_000, all: 32_000_000 };
const CURRENT = "current.jsonl";
const FULL = /^\d+-\d+\.jsonl$/;

export const ledgerFolder = (): string => join(dirname(marksPath()), "ledger");

/** The oldest first. */
export function ledgerFiles(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name === CURRENT || FULL.test(name));
  return names.sort().map((name) => join(folder, name));
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "ENOENT";

/** The file's size with the line: 0 if another writer has renamed it since. */
function append(path: string, line: string): number {
  appendFileSync(path, line, { mode: 0o600 });
  return sizeOf(path);
}

let lastRenamed = 0;

function rotate(folder: string, bytes: typeof LEDGER_BYTES): void {
  lastRenamed = Math.max(lastRenamed + 1, Date.now());
  try {
    renameSync(join(folder, CURRENT), join(folder, `${lastRenamed}-${process.pid}.jsonl`));
  } catch (error) {
    // Another writer was first.
    if (!isMissing(error)) throw error;
  }
  let kept = bytes.file;
  for (const path of ledgerFiles(folder).reverse()) {
    if (path.endsWith(CURRENT)) continue;
    kept += sizeOf(path);
    if (kept > bytes.all) rmSync(path, { force: true });
  }
}

/** Where the folder cannot be used, it says so through `warn`, and the request is not harmed. */
export function openLedger(
  folder: string,
  warn: (text: string) => void,
  bytes = LEDGER_BYTES,
): (record: LedgerRecord) => void {
  const path = join(folder, CURRENT);
  function write(line: string): number {
    try {
      return append(path, line);
    } catch (error) {
      if (!isMissing(error)) throw error;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return append(path, line);
    }
  }
  return (record) => {
    try {
      if (write(`${JSON.stringify(record)}\n`) >= bytes.file) rotate(folder, bytes);
    } catch (error) {
      warn(
        `the ledger cannot be written, so pinfold stats will lack this run: ${folder}: ${(error as NodeJS.ErrnoException).code}`,
      );
    }
  };
}
