import { staleWriter } from "./conflict.js";
import { type End, readEnd } from "./end.js";
import type { Log } from "./store.js";

/** Deletes the log if it `isKnown` to the writer, who knew `generation`. One that is gone already is no conflict. */
export async function deleteKnown(
  log: Log,
  generation: string | undefined,
  isKnown: (end: End) => boolean,
): Promise<void> {
  // It goes round again only if another writer added an entry, which may be a view's record.
  for (;;) {
    const end = await readEnd(log);
    if (end.start === undefined) return;
    if (!isKnown(end)) throw staleWriter(generation, end);
    if (!log.deleteIf) return log.delete();
    if (await log.deleteIf(end.size, end.start)) return;
  }
}
