// The files of recorded runs at some paths.
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";

/** Compressed in any way: one that cannot be read is then named, and not passed over. */
const RECORDING = /\.(?:json|jsonl|ndjson)(?:\.(?:gz|zstd?|bz2|xz|br|lz4|zip))?$/i;
/** What Claude Code keeps beside its sessions. */
const BESIDE_SESSIONS = /\.meta\.json$|^sessions-index\.json$|^tool-results$/;

/** What cannot be listed is passed on as a file, so that reading it reports the cause. */
async function filesAt(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [path];
  const wanted = entries.filter(
    (entry) => (entry.isDirectory() || RECORDING.test(entry.name)) && !BESIDE_SESSIONS.test(entry.name),
  );
  const found: string[] = [];
  for (const name of wanted.map((entry) => entry.name).sort()) found.push(...(await filesAt(join(path, name))));
  return found;
}

/** A shell's `*` gives a session's side files too. One that is named alone is read, to say what it is. */
export async function filesOf(paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return ["-"];
  const wanted = paths.filter((path) => paths.length === 1 || !BESIDE_SESSIONS.test(basename(path)));
  return [...new Set((await Promise.all(wanted.map(filesAt))).flat())];
}
