// Objects are laid one after another above the open text, and all go at once. asconfig.json puts `allocate` and
// `reallocate` in the place of the stub runtime's own. It does not name this file as the runtime, because asc would
// then write every reference to a shadow stack, for a collector that is not there.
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

export function allocate(size: usize, id: u32): usize {
  const object = (next + TOTAL_OVERHEAD + 7) & ~7;
  next = object + size;
  reserve(next + 16);
  header(object).rtId = id;
  header(object).rtSize = u32(size);
  return object;
}

/** The newest object grows in place. */
export function reallocate(old: usize, size: usize): usize {
  const held = usize(header(old).rtSize);
  if (old + held === next) next = old - TOTAL_OVERHEAD;
  const object = allocate(size, header(old).rtId);
  if (object !== old) memory.copy(object, old, min(held, size));
  return object;
}
