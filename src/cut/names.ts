// The identifiers in a text that an agent may act on later: symbols, file names, ids. They go by their hashes, and
// only the few that a marker shows are ever spelt out.

/** The numbers that `OpenText.names` gives for each: hash, line, start, end. */
export const NAME_FIELDS = 4;

/** How often each identifier stands in lines `from` up to `to`, by its hash, in order of first use. */
export function countNames(names: Int32Array, from = 0, to = Number.POSITIVE_INFINITY): Map<number, number> {
  const counts = new Map<number, number>();
  for (let at = 0; at < names.length && names[at + 1]! < to; at += NAME_FIELDS) {
    if (names[at + 1]! >= from) counts.set(names[at]!, (counts.get(names[at]!) ?? 0) + 1);
  }
  return counts;
}

export function spellName(text: string, names: Int32Array, hash: number): string {
  let at = 0;
  while (names[at] !== hash) at += NAME_FIELDS;
  return text.slice(names[at + 2], names[at + 3]);
}

/** The hashes of the `most` names that rank highest, and above 0. Among equals the first used comes first. */
export function bestNames(
  counts: ReadonlyMap<number, number>,
  most: number,
  rank: (hash: number, uses: number) => number,
): number[] {
  const hashes: number[] = [];
  const ranks: number[] = [];
  counts.forEach((uses, hash) => {
    const own = rank(hash, uses);
    if (own <= (ranks[most - 1] ?? 0)) return;
    let at = Math.min(hashes.length, most - 1);
    for (; at > 0 && ranks[at - 1]! < own; at--) {
      ranks[at] = ranks[at - 1]!;
      hashes[at] = hashes[at - 1]!;
    }
    ranks[at] = own;
    hashes[at] = hash;
  });
  return hashes;
}
