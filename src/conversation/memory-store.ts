import type { Store } from "./store.js";

/**
 * Keeps conversations for as long as the store itself is kept.
 *
 * @example
 * const conversation = openConversation(memoryStore(), "fix-checkout");
 */
export function memoryStore(): Store {
  const logs = new Map<string, string[]>();
  return {
    open: (id) => ({
      size: async () => logs.get(id)?.length ?? 0,
      read: async (from, to) => logs.get(id)?.slice(from, to) ?? [],
      async append(index, entry, after) {
        const entries = logs.get(id) ?? [];
        if (entries.length !== index || (after && !entries.at(-1)?.startsWith(after))) return false;
        entries.push(entry);
        logs.set(id, entries);
        return true;
      },
      async delete() {
        logs.delete(id);
      },
    }),
  };
}
