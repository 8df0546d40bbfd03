/**
 * One conversation's entries, which are lines of JSON. A store keeps them in order and gives them back as they came;
 * positions, retries and versions are the conversation's business.
 */
export interface Log {
  /** The number of entries. */
  size(): Promise<number>;
  /** Entries `from` up to but not including `to`, or as many of them as there are. */
  read(from: number, to: number): Promise<string[]>;
  /**
   * Adds the entry, whole and durably, if the log holds exactly `index` entries and the last begins with `after`. Says
   * whether it did. `after` guards against a log that was deleted and has grown as long again since the writer looked.
   */
  append(index: number, entry: string, after?: string): Promise<boolean>;
  delete(): Promise<void>;
  /**
   * Deletes the log, atomically, if it holds exactly `size` entries and the last begins with `after`. Says whether it
   * did. Without this a stale writer is still refused, but a write between the check and `delete` is lost.
   */
  deleteIf?(size: number, after: string): Promise<boolean>;
}

/** Where conversations are kept. Opening a log creates nothing; its first entry does. */
export interface Store {
  open(id: string): Log;
}

export interface Listed {
  readonly id: string;
  /** How many it holds now. */
  readonly messages: number;
  /** When they last changed, in milliseconds since 1970. Absent if an older release wrote last. */
  readonly updated?: number;
  /** Why it cannot be read. `messages` is then 0. */
  readonly error?: string;
}

export interface ListingStore<Item = Listed> extends Store {
  /** Its conversations, the last changed first. */
  list(): Promise<Item[]>;
}
