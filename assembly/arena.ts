// The module's whole runtime. Objects are laid one after another above the open text, and all go at once.
import { OBJECT, TOTAL_OVERHEAD } from "rt/common";
import { reserve } from "./memory";

let first: usize = 0;
let next: usize = 0;

export function beginArena(address: usize): void {
  first = address;
  next = address;
}

/** The wrapper calls this when it has read a result. */
export function release(): void {
  next = first;
}

function header(object: usize): OBJECT {
  return changetype<OBJECT>(object - TOTAL_OVERHEAD);
}

/** `memory.fill` is a call out of the module, which pays only for more bytes than this. */
const FEW_BYTES: usize = 256;

function clear(from: usize, to: usize): void {
  if (to - from > FEW_BYTES) memory.fill(from, 0, to - from);
  else for (let at = from; at < to; at += 16) v128.store(at, i8x16.splat(0));
}

function place(size: usize, id: u32): usize {
  const object = (next + TOTAL_OVERHEAD + 7) & ~7;
  next = object + size;
  reserve(next + 16);
  header(object).rtId = id;
  header(object).rtSize = u32(size);
  return object;
}

/** The standard library counts on zeros. */
export function allocate(size: usize, id: u32): usize {
  const object = place(size, id);
  clear(object, next);
  return object;
}

/** Only arrays grow, and nothing reads beyond their ends, so the new part is not cleared. The newest grows in place. */
export function reallocate(old: usize, size: usize): usize {
  const held = usize(header(old).rtSize);
  if (old + held === next) next = old - TOTAL_OVERHEAD;
  const object = place(size, header(old).rtId);
  if (object !== old) memory.copy(object, old, min(held, size));
  return object;
}
