// A conversation's log in its Durable Object's SQLite. A row holds 2 MB, so an entry is kept in parts. They are UTF-8
// blobs, which loses nothing, because an entry is JSON with its lone surrogates escaped.
import type { DurableObjectStorage } from "@cloudflare/workers-types";
import type { Log } from "../../src/conversation/store.js";
import { ServiceError } from "../../src/server/errors.js";
import { MAX_CONVERSATION_BYTES, MB } from "../../src/server/limits.js";

const PART_BYTES = MB;

/** `total` is the log's size in bytes up to and including the part. */
const SCHEMA = `CREATE TABLE IF NOT EXISTS parts (
  entry INTEGER NOT NULL, part INTEGER NOT NULL, total INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (entry, part)
)`;

export interface SqlLog extends Required<Log> {
  bytes(): number;
}

export function sqlLog(storage: DurableObjectStorage): SqlLog {
  const { sql } = storage;

  /** The first append makes the table, so that asking after an unknown id leaves nothing stored. */
  const exists = (): boolean => sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'parts'").toArray().length > 0;

  function end(): { size: number; total: number } {
    const query = "SELECT entry + 1 AS size, total FROM parts ORDER BY entry DESC, part DESC LIMIT 1";
    const [last] = exists() ? sql.exec<{ size: number; total: number }>(query) : [];
    return last ?? { size: 0, total: 0 };
  }

  function beginsWith(entry: number, start: string): boolean {
    const query = "SELECT substr(bytes, 1, ?) AS bytes FROM parts WHERE entry = ? AND part = 0";
    const [part] = sql.exec<{ bytes: ArrayBuffer }>(query, new TextEncoder().encode(start).length, entry);
    return new TextDecoder().decode(part?.bytes) === start;
  }

  async function deleteAll(): Promise<void> {
    await Promise.all([storage.deleteAlarm(), storage.deleteAll()]);
  }

  return {
    bytes: () => end().total,
    size: async () => end().size,
    async read(from, to) {
      if (!exists()) return [];
      const query = "SELECT entry, bytes FROM parts WHERE entry >= ? AND entry < ? ORDER BY entry, part";
      const decoder = new TextDecoder();
      const entries: string[] = [];
      for (const { entry, bytes } of sql.exec<{ entry: number; bytes: ArrayBuffer }>(query, from, to)) {
        entries[entry - from] = (entries[entry - from] ?? "") + decoder.decode(bytes, { stream: true });
      }
      return entries;
    },
    async append(index, entry, after) {
      const { size, total } = end();
      if (size !== index || (after && !beginsWith(index - 1, after))) return false;
      const bytes = new TextEncoder().encode(entry);
      if (total + bytes.length > MAX_CONVERSATION_BYTES) {
        const limit = `${MAX_CONVERSATION_BYTES / MB} MB`;
        throw new ServiceError(
          "conversation_full",
          `a conversation holds ${limit}; begin another with this one's view`,
        );
      }
      storage.transactionSync(() => {
        sql.exec(SCHEMA);
        for (let part = 0; part * PART_BYTES < bytes.length; part++) {
          const piece = bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
          const upTo = total + part * PART_BYTES + piece.length;
          sql.exec("INSERT INTO parts VALUES (?, ?, ?, ?)", index, part, upTo, piece);
        }
      });
      return true;
    },
    delete: deleteAll,
    async deleteIf(size, after) {
      if (end().size !== size || !beginsWith(size - 1, after)) return false;
      await deleteAll();
      return true;
    },
  };
}
