// A corpus folder. Its files may be gzipped, and are listed in:
//   transcripts/index.json  [{ file, format, chars }]: a request, its format and its length
//   transcripts/usage.json  by file, { model, ttl, requests }; each is [seconds, uncached, read, written, output] or null
//   logs/index.json         [{ file, project, spans }]: a log, and the [first, last] lines, from 1, that explain its failure
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeFile } from "../../src/audit/logs/decode.js";

export type Listed<Entry> = Entry & { readonly file: string; read(): Promise<string> };

export function listCorpus<Entry>(folder: string, only: string): Listed<Entry>[] {
  const index = join(folder, "index.json");
  const entries: Listed<Entry>[] = existsSync(index) ? JSON.parse(readFileSync(index, "utf8")) : [];
  return entries
    .filter(({ file }) => file.includes(only))
    .map((entry) => ({ ...entry, read: () => decodeFile(readFileSync(join(folder, entry.file)), entry.file) }));
}
