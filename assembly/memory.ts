// The memory holds tables, which the wrapper fills in; then the open text and the start of each line; then the arena.
// Every area is followed by slack, so a kernel may load a whole vector at the end of its input and mask the rest.

/** Text comes in by chunks of this many units or bytes, which stay in the cache while they are narrowed and split. */
export const CHUNK: i32 = 16384;

/** A chunk as it is copied in: up to two bytes for each unit. */
export const STAGE: usize = memory.data(2 * CHUNK + 64, 16);

/** A narrowed chunk that is only weighed, after 16 bytes of context. Between chunks a kernel may use this and STAGE. */
export const SCRATCH: usize = memory.data(16 + CHUNK + 64, 16) + 16;

/** The code of each UTF-16 unit. It stands above the static data, so that the binary need not hold 64 KB of zeros. */
export const CODES: usize = 2 * 65536;

/** The weight of each run of four classes. */
export const RUNS: usize = CODES + 65536;

/** Where the lines of a chunk of bytes begin, which the wrapper needs to slice them. */
export const BYTE_STARTS: usize = RUNS + 65536;

/** Kernels look a few codes beyond both ends of a text, and find line feeds there. They load up to this far. */
export const PADDING: i32 = 128;

/** The codes of the open text. */
export const TEXT: usize = BYTE_STARTS + 4 * CHUNK + 64 + PADDING;

let reserved: usize = 0;

/** Makes the memory reach `end`. It grows by half or more, so that it grows seldom. */
export function reserve(end: usize): void {
  if (end > reserved) grow(end);
}

function grow(end: usize): void {
  const missing = i32(end >> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(max(missing, memory.size() >> 1)) < 0 && memory.grow(missing) < 0) unreachable();
  reserved = usize(memory.size()) << 16;
}

const SPLATS: usize = memory.data(16, 16);

/**
 * A vector of one byte, for use inside a loop. It goes through memory, because an engine builds a constant vector anew
 * in every round, and keeps a loaded one in a register.
 */
export function splat(byte: u8): v128 {
  store<u8>(SPLATS, byte);
  return v128.load8_splat(SPLATS);
}

const ONES_THEN_ZEROS: usize = memory.data<i64>([-1, -1, 0, 0]);

/** Lanes below `count`, which is positive, are all ones. */
export function firstLanes(count: i32): v128 {
  return v128.load(16 - min(count, 16), ONES_THEN_ZEROS);
}

export function sumLanes(sums: v128): i32 {
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}
