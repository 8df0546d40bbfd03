// Handing out a view. Each is recorded in the log, which gives the next ones the request times, and tells them whether
// the model was sent something else than today's version and options would make.
import type { Compacted } from "../compact.js";
import type { Options } from "../options.js";
import { addEntry } from "./end.js";
import { nextView } from "./next-view.js";
import { readAll, type Stored } from "./read.js";
import type { Log } from "./store.js";
import { checkIsRequest } from "./ui-messages.js";

const NO_ITEMS = { items: [], types: [] };

export interface Viewed {
  readonly view: Compacted<unknown[]>;
  readonly stored: Stored;
}

/** With `peek` nothing is recorded, and the view is the one that would be handed out now. */
export async function viewOf(log: Log, options: Options, peek: boolean): Promise<Viewed> {
  // It goes round again only if another writer added an entry meanwhile.
  for (;;) {
    const stored = await readAll(log);
    checkIsRequest(stored.end);
    const { view, sent } = nextView(stored, options, Date.now());
    if (peek || !sent) return { view, stored };
    try {
      if (await addEntry(log, stored.end, { kind: "messages", flat: NO_ITEMS, sent })) return { view, stored };
    } catch (error) {
      // A conversation that is full or read-only can still be viewed.
      view.report.warnings.push(`this view could not be recorded: ${(error as Error).message}`);
      return { view, stored };
    }
  }
}
