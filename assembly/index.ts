export { release } from "./arena";
export { LANES, mixUnits } from "./hash";
export { findLines } from "./lines";
export { BYTE_STARTS, CHUNK, CODES, SCRATCH, STAGE, TEXT } from "./memory";
export { listNames } from "./names";
export { narrowUtf8, narrowUtf16 } from "./narrow";
export * from "./portable/index";
export { listFingerprints } from "./repeats";
export { addChunk, beginText, endText, startOf } from "./text";
export { BANKS, CLASSES, SCRIPT_WEIGHTS, weighCodes, weighRuns } from "./tokens";
export { CHAINS, NIBBLES, WORDS } from "./words";

/** For the wrapper to fill in, and pass to a call. */
export function newMarks(count: i32): Int32Array {
  return new Int32Array(count);
}
