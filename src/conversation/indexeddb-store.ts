import { describeLast, newestFirst } from "./list.js";
import type { Listed, ListingStore } from "./store.js";

/** Its keys are `[id, index]`. */
const ENTRIES = "entries";
/** The entries that one request reads. A browser limits the size of an answer, though it leaves large values out of that. */
const PAGE_ENTRIES = 500;

function connect(name: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Runs one transaction, and reads its outcome once it is on disk. Each has a connection of its own, so that none is
 * left open to block another tab or to go stale when the site's data is cleared.
 */
async function transact<Result>(
  name: string,
  mode: IDBTransactionMode,
  work: (entries: IDBObjectStore) => { readonly result: Result },
): Promise<Result> {
  const database = await connect(name);
  return new Promise<Result>((resolve, reject) => {
    const transaction = database.transaction(ENTRIES, mode, { durability: "strict" });
    const outcome = work(transaction.objectStore(ENTRIES));
    transaction.oncomplete = () => resolve(outcome.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** Walks backwards, so that it meets each conversation at its last entry, and skips the rest. */
function listIn(entries: IDBObjectStore): { result: Listed[] } {
  const result: Listed[] = [];
  const request = entries.openCursor(null, "prev");
  request.onsuccess = () => {
    const cursor = request.result;
    if (!cursor) return;
    const [id, index] = cursor.key as [string, number];
    result.push({ id, ...describeLast(cursor.value, index) });
    cursor.continue([id]);
  };
  return { result };
}

/**
 * Keeps conversations in the browser, in the IndexedDB database `name`. Tabs may share it.
 *
 * @example
 * const conversation = openConversation(indexedDbStore(), "fix-checkout");
 */
export function indexedDbStore(name = "pinfold"): ListingStore {
  return {
    list: () => transact(name, "readonly", listIn).then((listed) => listed.sort(newestFirst)),
    open(id) {
      const range = (from = 0, to = Number.POSITIVE_INFINITY) => IDBKeyRange.bound([id, from], [id, to], false, true);
      // Counting the keys would take longer with every entry.
      const sizeFrom = (last: IDBCursor | null): number => (last ? (last.key as [string, number])[1] + 1 : 0);
      const ifEndsAt = (size: number, after: string | undefined, write: (entries: IDBObjectStore) => void) =>
        transact(name, "readwrite", (entries) => {
          const outcome = { result: false };
          const last = entries.openCursor(range(), "prev");
          last.onsuccess = () => {
            outcome.result = sizeFrom(last.result) === size && (!after || last.result?.value.startsWith(after));
            if (outcome.result) write(entries);
          };
          return outcome;
        });
      return {
        size: () =>
          transact(name, "readonly", (entries) => {
            const outcome = { result: 0 };
            const last = entries.openKeyCursor(range(), "prev");
            last.onsuccess = () => Object.assign(outcome, { result: sizeFrom(last.result) });
            return outcome;
          }),
        read: (from, to) =>
          transact(name, "readonly", (entries) => {
            const result: string[] = [];
            function readOn(): void {
              if (from + result.length >= to) return;
              const page = entries.getAll(range(from + result.length, to), PAGE_ENTRIES);
              page.onsuccess = () => {
                result.push(...page.result);
                if (page.result.length === PAGE_ENTRIES) readOn();
              };
            }
            readOn();
            return { result };
          }),
        append: (index, entry, after) => ifEndsAt(index, after, (entries) => entries.add(entry, [id, index])),
        deleteIf: (size, after) => ifEndsAt(size, after, (entries) => entries.delete(range())),
        delete: () => transact(name, "readwrite", (entries) => entries.delete(range())),
      };
    },
  };
}
