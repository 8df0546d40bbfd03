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
}

/** Where conversations are kept. Opening a log creates nothing; its first entry does. */
export interface Store {
  open(id: string): Log;
}
