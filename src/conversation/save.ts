// Storing a chat's whole present list, as one entry that holds only what has changed.
import type { ReadOptions } from "../formats/read.js";
import { ConflictError, staleWriter } from "./conflict.js";
import { type Edit, editsBetween } from "./edits.js";
import { addEntry, isAt, type Mark, readEnd } from "./end.js";
import { checkWhole } from "./format.js";
import { readAll } from "./read.js";
import { summariesBefore } from "./rewind.js";
import type { Log } from "./store.js";
import { goesOn } from "./ui-messages.js";
import { flatten, isPlain, isSameLeaf } from "./values.js";

/** What a writer's list rests on. `save` keeps it up to date. */
export interface Basis {
  /** Absent until the writer has read or written the messages. */
  mark?: Mark;
  /** The messages at `mark`, where they are at hand. */
  messages?: readonly unknown[] | undefined;
  /** A list whose write failed, and may have been stored all the same. */
  tried?: readonly unknown[] | undefined;
}

/** A trip through JSON or a validator may drop undefined fields and reorder the rest. */
function saysTheSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => saysTheSame(item, b[at]));
  if (!isPlain(a) || !isPlain(b)) return isSameLeaf(a, b);
  const [first, second] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return [...new Set([...first.keys(), ...second.keys()])].every((key) => saysTheSame(first.get(key), second.get(key)));
}

/** The first position at which a message is left behind, or the old list's length if none is. */
function departure(before: readonly unknown[], after: readonly unknown[], edits: readonly Edit[]): number {
  const changed = new Set(edits.flatMap(([, [index]]) => (typeof index === "number" ? [index] : [])));
  const isKept = (index: number): boolean =>
    goesOn(before[index], after[index]) || saysTheSame(before[index], after[index]);
  return [...changed].find((index) => !isKept(index)) ?? Math.min(before.length, after.length);
}

/** `messages` must be the caller's own copy, since `basis` keeps it. */
export async function save(log: Log, messages: readonly unknown[], basis: Basis, options: ReadOptions): Promise<Mark> {
  function settle(generation: string | undefined): Mark {
    const mark = { generation, position: messages.length };
    Object.assign(basis, { mark, messages, tried: undefined });
    return mark;
  }

  const checked = checkWhole(messages, options);
  // It goes round again only if another writer added an entry, which may be a view's record.
  for (;;) {
    const last = await readEnd(log);
    const atHand = basis.mark && isAt(last, basis.mark) && basis.messages;
    const { end, messages: stored } = atHand ? { end: last, messages: atHand } : await readAll(log);
    const edits = editsBetween(stored, messages);
    if (edits.length === 0) return settle(end.generation);

    const from = departure(stored, messages, edits);
    const isOwn = basis.tried && editsBetween(stored, basis.tried).length === 0;
    if (basis.mark && !isAt(end, basis.mark) && !isOwn) throw staleWriter(basis.mark.generation, end);
    if (!basis.mark && from < stored.length && !isOwn) {
      const why = `this would leave behind messages from ${from} on, which this writer has not read; call log() first`;
      throw new ConflictError("messages", from, end.messages, false, why);
    }
    if (isOwn) Object.assign(basis, { mark: { generation: end.generation, position: end.messages }, messages: stored });

    const onlyAppends = edits.every(([action, place]) => action === "add" && place.length === 0);
    const change = onlyAppends
      ? ({ kind: "messages", flat: flatten(messages.slice(from), "messages") } as const)
      : ({ kind: "edits", flat: flatten(edits, "edits"), from } as const);
    const counts = { messages: messages.length, summaries: await summariesBefore(log, end, from) };
    basis.tried = messages;
    const generation = await addEntry(log, end, { ...change, ...counts, ...checked });
    if (generation) return settle(generation);
    basis.tried = undefined;
  }
}
