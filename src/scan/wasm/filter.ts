// The tables of the filter in assembly/sift.ts: for each of five places, which buckets allow each low nibble.
const PLACES = 5;
const BUCKETS = 8;

/** Each word goes to the bucket where it lets the fewest other strings through. Glyphs have a test of their own. */
export function nibbleFilter(literals: readonly string[]): Uint8Array {
  const stems = literals.filter((word) => word.charCodeAt(0) < 0x80).map((word) => word.slice(0, PLACES).toLowerCase());
  const tables = new Uint8Array(PLACES * 16);
  /** For each bucket and place, how many nibbles are allowed. */
  const counts = new Uint8Array(BUCKETS * PLACES);
  for (const word of new Set(stems.sort((a, b) => a.length - b.length))) {
    let best = 0;
    for (let bucket = 0, least = Infinity; bucket < BUCKETS; bucket++) {
      let before = 1;
      let after = 1;
      for (let place = 0; place < PLACES; place++) {
        const count = counts[bucket * PLACES + place]!;
        before *= count;
        after *=
          place < word.length ? count + ((~tables[16 * place + (word.charCodeAt(place) & 15)]! >> bucket) & 1) : 16;
      }
      if (after - before >= least) continue;
      least = after - before;
      best = bucket;
    }
    for (let place = 0; place < PLACES; place++) {
      // Past the end of a word, any nibble will do.
      const first = 16 * place + (place < word.length ? word.charCodeAt(place) & 15 : 0);
      for (let at = first; at < first + (place < word.length ? 1 : 16); at++) {
        counts[best * PLACES + place]! += (~tables[at]! >> best) & 1;
        tables[at]! |= 1 << best;
      }
    }
  }
  return tables;
}
