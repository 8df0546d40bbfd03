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
  /** The steps that `reads` make. */
  steps: readonly Step[];
  readonly seen: Seen;
}

/** What some message of the history has held. Few histories have either, and the rest are not searched for it. */
interface Seen {
  programs: boolean;
  cacheMarkers: boolean;
}

/** By a history's first message, so it is let go when the caller lets go of that. */
const histories = new WeakMap<Fields, Earlier>();

/** A history that is met for the first time gets no list: a server parses each request anew, and would gain nothing. */
function earlierOf(format: Format, model: string | undefined, first: Fields | undefined): Earlier | undefined {
  if (typeof first !== "object" || first === null) return undefined;
  const earlier = histories.get(first);
  if (earlier?.format === format && earlier.model === model) return earlier;
  histories.set(first, { format, model, reads: [], steps: [], seen: { programs: false, cacheMarkers: false } });
  return undefined;
}

/** The leading steps that are as they were: their messages, and the one after them, which ends the last. */
function lastingSteps({ reads, steps }: Earlier, raw: readonly Fields[]): Step[] {
  let held = 0;
  for (const end = Math.min(reads.length, raw.length); held < end; held++) {
    const { snapshot } = reads[held]!;
    if (!snapshot || !isUnchanged(raw[held]!, snapshot)) break;
  }
  let count = steps.length - 1;
  while (count > 0 && steps[count]!.start >= held) count--;
  return steps.slice(0, Math.max(0, count));
}

export function readSteps(
  format: Format,
  raw: readonly Fields[],
  key: string,
  opening: Omit<ReadContext, "afterOpening">,
): { readonly steps: readonly Step[]; readonly seen: Readonly<Seen> } {
  const earlier = earlierOf(format, opening.model, raw[0]);
  const reads = earlier?.reads;
  const seen = earlier?.seen ?? { programs: false, cacheMarkers: false };
  const steps = earlier ? lastingSteps(earlier, raw) : [];
  const first = earlier?.steps[steps.length]?.start ?? 0;
  // A message may yet be refused, and the reads would then be of two histories.
  if (earlier) earlier.steps = [];

  const context = { model: opening.model, provider: opening.provider, afterOpening: steps.length > 1 };
  const hasMarkers = format.carriesClaude === true && mayBeClaude(opening.model);
  let messages: Message[] = [];
  if (steps.length === 0) steps.push({ start: 0, messages });
  let index = first;
  const add = (item: Fields): void => {
    const { afterOpening } = context;
    const read = reads?.[index];
    const holds = read?.snapshot && read.afterOpening === afterOpening && isUnchanged(item, read.snapshot);
    const message = holds ? read.message : format.readMessage(item, context);
    if (!holds && hasMarkers) message.cacheMarker = lastMarker(item);
    if (reads && !holds) reads[index] = { message, afterOpening, snapshot: snapshotOf(item) };
    if (message.programCalls ?? message.runningCode) seen.programs = true;
    if (message.cacheMarker) seen.cacheMarkers = true;
    if (message.role === "assistant" && messages.at(-1)?.role !== "assistant") {
      messages = [];
      steps.push({ start: index, messages });
      context.afterOpening = true;
    }
    messages.push(message);
    index++;
  };
  eachAt(raw, key, add, first);
  if (earlier) {
    earlier.reads.length = raw.length;
    earlier.steps = steps;
  }
  return { steps, seen };
}
