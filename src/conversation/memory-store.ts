import { describeLast, newestFirst } from "./list.js";
import type { ListingStore } from "./store.js";

/**
 * Keeps conversations for as long as the store itself is kept.
 *
 * @example
 * const conversation = openConversation(memoryStore(), "fix-checkout");
 */
export function memoryStore(): ListingStore {
  const logs = new Map<string, string[]>();
  const endsAt = (entries: readonly string[], size: number, after = ""): boolean =>
    entries.length === size && (entries.at(-1) ?? "").startsWith(after);
  return {
    list: async () =>
      [...logs]
        .map(([id, entries]) => ({ id, ...describeLast(entries.at(-1)!, entries.length - 1) }))
        .sort(newestFirst),
    open: (id) => ({
      size: async () => logs.get(id)?.length ?? 0,
      read: async (from, to) => logs.get(id)?.slice(from, to) ?? [],
      async append(index, entry, after) {
        const entries = logs.get(id) ?? [];
        if (!endsAt(entries, index, after)) return false;
        entries.push(entry);
        logs.set(id, entries);
        return true;
      },
      async delete() {
        logs.delete(id);
      },
      deleteIf: async (size, after) => endsAt(logs.get(id) ?? [], size, after) && logs.delete(id),
    }),
  };
}
