// Which earlier request each one goes on from. A conversation is no single line: it has sub-agents, side questions,
// retries and rewinds.
import type { LedgerRecord } from "../record.js";

export interface Link {
  /** The index of the earlier request. */
  readonly follows: number | undefined;
  /** The messages that the two share differ. */
  readonly isEdited: boolean;
}

/** One for each record. They must be in order of time. */
export function linksOf(records: readonly LedgerRecord[]): Link[] {
  /** The latest record under each key. */
  const latest = new Map<string, number>();
  return records.map((record, index) => {
    const { "gen_ai.conversation.id": id, "pinfold.steps": steps = 0, "pinfold.hashes": hashes } = record;
    if (!hashes) return { follows: undefined, isEdited: false };
    const { messages, turns } = hashes;
    const at = (...key: unknown[]): number => latest.get(key.join()) ?? -1;

    const same = Math.max(at(id, "messages", messages[0]), at(id, "messages", messages[1]));
    const edited = [
      at(id, "turns", steps - 1, turns[0]),
      at(id, "steps", steps - 1),
      // A client that edits its first message seems to begin another conversation, but the model's turns stay.
      steps > 1 && at(id) < 0 ? at("turns", steps - 1, turns[0]) : -1,
    ].find((found) => found >= 0);
    // Where requests are missing in between, the hashes cannot be compared.
    const distant = (records[at(id)]?.["pinfold.steps"] ?? steps) < steps ? at(id) : undefined;
    const follows = steps === 0 ? undefined : same >= 0 ? same : (edited ?? distant);

    const keys = [
      [id],
      [id, "messages", messages[1]],
      [id, "turns", steps, turns[1]],
      [id, "steps", steps],
      ["turns", steps, turns[1]],
    ];
    for (const key of keys) latest.set(key.join(), index);
    return { follows, isEdited: same < 0 && edited !== undefined };
  });
}
