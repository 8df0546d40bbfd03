/** The largest limit under which `sizes` sum to at most `room`: small ones stay whole, and the large ones share the rest. */
export function fairShare(sizes: readonly number[], room: number): number {
  let left = room;
  let count = sizes.length;
  for (const size of sizes.toSorted((a, b) => a - b)) {
    if (size * count > left) return Math.max(0, Math.floor(left / count));
    left -= size;
    count--;
  }
  return Number.POSITIVE_INFINITY;
}
