// The tables of the filter in assembly/sift.ts: for each of five places, which buckets allow each low nibble.
const PLACES = 5;
const BUCKETS = 8;

/** For each place, the nibbles that a bucket allows there, as bits. */
type Bucket = readonly number[];

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** How many strings of nibbles pass a bucket, with a stem added or not. */
function passing(bucket: Bucket, stem?: Bucket): number {
  let count = 1;
  for (let place = 0; place < PLACES; place++) count *= countBits(bucket[place]! | (stem?.[place] ?? 0));
  return count;
}

/** Each word goes to the bucket where it lets the fewest other strings through. Glyphs have a test of their own. */
export function nibbleFilter(literals: readonly string[]): Uint8Array {
  const stems = literals.filter((word) => word.charCodeAt(0) < 0x80).map((word) => word.slice(0, PLACES).toLowerCase());
  const buckets: Bucket[] = Array.from({ length: BUCKETS }, () => new Array(PLACES).fill(0));
  for (const word of new Set(stems.sort((a, b) => a.length - b.length))) {
    const stem = buckets[0]!.map((_, place) => (place < word.length ? 1 << (word.charCodeAt(place) & 15) : 0xffff));
    const growth = buckets.map((bucket) => passing(bucket, stem) - passing(bucket));
    const best = growth.indexOf(Math.min(...growth));
    buckets[best] = stem.map((nibbles, place) => nibbles | buckets[best]![place]!);
  }
  const tables = new Uint8Array(PLACES * 16);
  for (let bit = 0; bit < BUCKETS; bit++) {
    for (let at = 0; at < tables.length; at++) tables[at]! |= ((buckets[bit]![at >> 4]! >> (at & 15)) & 1) << bit;
  }
  return tables;
}
