// A value's keys and leaves in one flat list. Holding a value against it notices any change made in place, and is
// quicker than reading the value again, since it builds nothing.

/** Messages are not nested this deep; a value that is, or that holds itself, gets no snapshot. */
const MAX_DEPTH = 32;
const END = null;

export type Snapshot = readonly unknown[];

/** Objects stand in the list themselves, so a part that is replaced counts as a change. */
function write(value: unknown, list: unknown[], depth: number): boolean {
  list.push(value);
  if (typeof value !== "object" || value === null) return true;
  if (depth === MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    list.push(value.length);
    for (const item of value) if (!write(item, list, depth + 1)) return false;
    return true;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  for (const key in value) {
    list.push(key);
    if (!write((value as Record<string, unknown>)[key], list, depth + 1)) return false;
  }
  list.push(END);
  return true;
}

/** Only plain data has one: an instance of a class may change where no key shows it. */
export function snapshotOf(value: unknown): Snapshot | undefined {
  const list: unknown[] = [];
  return write(value, list, 0) ? list : undefined;
}

/** Gives the place in the list after the members of `value`, or -1 if they differ. V8 tests `Object.is` of
 * one and the same value inline, and makes a call for `===`. */
function follow(value: object, list: Snapshot, from: number): number {
  let at = from;
  if (Array.isArray(value)) {
    if (!Object.is(list[at++], value.length)) return -1;
    for (let index = 0; index < value.length && at >= 0; index++) {
      const item: unknown = value[index];
      if (!Object.is(list[at++], item)) return -1;
      if (typeof item === "object" && item !== null) at = follow(item, list, at);
    }
    return at;
  }
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    if (!Object.is(list[at++], key) || !Object.is(list[at++], inner)) return -1;
    if (typeof inner === "object" && inner !== null) at = follow(inner, list, at);
    if (at < 0) return -1;
  }
  return list[at] === END ? at + 1 : -1;
}

export function isUnchanged(value: object, snapshot: Snapshot): boolean {
  return snapshot[0] === value && follow(value, snapshot, 1) >= 0;
}
