/// <reference path="./types.d.ts" />

/** A number for each of at most `capacity` keys. A key that was never set has 0, and only such a key. */
export class Table {
  /** Keys and values in turn. */
  private readonly slots: Int32Array;
  private readonly mask: i32;

  constructor(capacity: i32) {
    let size = 16;
    while (size < 3 * capacity) size <<= 1;
    this.slots = new Int32Array(size);
    this.mask = size - 2;
  }

  /** Where a key's value is, or would be. It stays there until the table is cleared. */
  private find(key: i32): i32 {
    const slots = this.slots;
    const mixed = (((key ^ (key >> 13)) & 0xfffff) * 1597 + (key >> 20)) | 0;
    let at = (mixed ^ (mixed >> 11)) & this.mask;
    while (slots[at + 1] !== 0 && slots[at] !== key) at = (at + 2) & this.mask;
    return at;
  }

  get(key: i32): i32 {
    return this.slots[this.find(key) + 1]!;
  }

  set(key: i32, value: i32): void {
    const at = this.find(key);
    this.slots[at] = key;
    this.slots[at + 1] = value;
  }

  /** Adds to a key's number, and gives a handle by which `read` finds it without a search. */
  add(key: i32, amount: i32): i32 {
    const at = this.find(key);
    this.slots[at] = key;
    this.slots[at + 1] = this.slots[at + 1]! + amount;
    return at + 1;
  }

  read(handle: i32): i32 {
    return this.slots[handle]!;
  }

  clear(): void {
    this.slots.fill(0);
  }
}

/** A hash with one more number mixed in. Its products stay exact as doubles. */
export function mix(hash: i32, value: i32): i32 {
  return (hash * 8191 + value) | 0;
}
