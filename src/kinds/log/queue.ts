/** A binary heap: the item of the greatest worth comes out first, and among equals the order is always the same. */
export class Queue<Item extends { readonly worth: number }> {
  private readonly items: Item[] = [];

  push(item: Item): void {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1]!.worth < item.worth; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1]!;
    items[at] = item;
  }

  pop(): Item | undefined {
    const { items } = this;
    const last = items.pop();
    if (!last || items.length === 0) return last;
    const best = items[0];
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1]!.worth > items[child]!.worth) child++;
      if (items[child]!.worth <= last.worth) break;
      items[at] = items[child]!;
    }
    items[at] = last;
    return best;
  }
}
