// Messages to steps. In an agent's loop most are the objects of the request before, and those are not read again.
import type { Fields } from "../check.js";
import { lastMarker } from "./cache-asked.js";
import { eachAt } from "./fault.js";
import type { Format, ReadContext } from "./format.js";
import type { Message, Step } from "./message.js";
import { mayBeClaude } from "./models.js";
import { isUnchanged, type Snapshot, snapshotOf } from "./snapshot.js";

interface Read {
  readonly message: Message;
  readonly afterOpening: boolean;
  readonly snapshot: Snapshot | undefined;
}

interface Earlier {
  readonly format: Format;
  readonly model: string | undefined;
  readonly reads: Read[];
}

/** By a history's first message, so it is let go when the caller lets go of that. */
const histories = new WeakMap<Fields, Earlier>();

/** A history that is met for the first time gets no list: a server parses each request anew, and would gain nothing. */
function readsOf(format: Format, { model }: ReadContext, [first]: readonly Fields[]): Read[] | undefined {
  if (typeof first !== "object" || first === null) return undefined;
  const earlier = histories.get(first);
  if (earlier?.format === format && earlier.model === model) return earlier.reads;
  histories.set(first, { format, model, reads: [] });
  return undefined;
}

export function readSteps(format: Format, raw: readonly Fields[], key: string, opening: ReadContext): Step[] {
  const context = { ...opening };
  const reads = readsOf(format, opening, raw);
  const hasMarkers = format.carriesClaude === true && mayBeClaude(opening.model);
  let messages: Message[] = [];
  const steps: Step[] = [{ start: 0, messages }];
  let index = 0;
  eachAt(raw, key, (item) => {
    const { afterOpening } = context;
    const read = reads?.[index];
    const holds = read?.snapshot && read.afterOpening === afterOpening && isUnchanged(item, read.snapshot);
    const message = holds ? read.message : format.readMessage(item, context);
    if (!holds && hasMarkers) message.cacheMarker = lastMarker(item);
    if (reads && !holds) reads[index] = { message, afterOpening, snapshot: snapshotOf(item) };
    if (message.role === "assistant" && messages.at(-1)?.role !== "assistant") {
      messages = [];
      steps.push({ start: index, messages });
      context.afterOpening = true;
    }
    messages.push(message);
    index++;
  });
  if (reads) reads.length = raw.length;
  return steps;
}
