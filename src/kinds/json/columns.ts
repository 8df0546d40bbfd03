// JSON by column, as pandas and weather services give it: `{"name": […], "total": […]}`. A value means something only
// beside those at the same place in the other lists, so lists of one length keep the same places.
import type { List } from "./list.js";

/** The items to keep of each list that has a sibling of its length. `choose` gives one list's wishes. */
export function alignedItems(
  lists: readonly List[],
  choose: (list: List, siblings: number) => readonly number[],
): Map<List, number[]> {
  const byLength = new Map<number, List[]>();
  for (const list of lists) {
    if (!byLength.get(list.table.count)?.push(list)) byLength.set(list.table.count, [list]);
  }
  const items = new Map<List, number[]>();
  for (const columns of byLength.values()) {
    if (columns.length < 2) continue;
    const places = [...new Set(columns.flatMap((list) => choose(list, columns.length)))].sort((a, b) => a - b);
    for (const list of columns) items.set(list, places);
  }
  return items;
}
