// What turns one list of messages into another. A chat saves its last message again and again as it grows, so only the
// difference is stored.
import { isPlain, isSameLeaf, type Place } from "./values.js";

/** `add` lengthens a text or a list, `cut` shortens a list to a length, and `drop` removes a field. */
export type Edit = readonly [action: "set" | "add" | "cut" | "drop", place: Place, operand?: unknown];

type Holder = Record<string | number, unknown>;

/** A list in which more items than this have changed, and most of them, is shorter written whole. */
const FEW_CHANGES = 8;

/** The order of fields is kept, since a result's ref depends on it, and edits can add a field only at the end. */
function keepsOrder(before: object, after: object): boolean {
  const keys = Object.keys(after);
  return Object.keys(before)
    .filter((key) => Object.hasOwn(after, key))
    .every((key, index) => key === keys[index]);
}

export function editsBetween(before: readonly unknown[], after: readonly unknown[]): Edit[] {
  const edits: Edit[] = [];
  const place: (string | number)[] = [];

  function compareAt(key: string | number, a: unknown, b: unknown): boolean {
    const count = edits.length;
    place.push(key);
    compare(a, b);
    place.pop();
    return edits.length > count;
  }

  function compareLists(a: readonly unknown[], b: readonly unknown[]): void {
    const count = edits.length;
    const changed = a.filter((item, index) => index < b.length && compareAt(index, item, b[index])).length;
    if (place.length > 0 && changed > Math.max(FEW_CHANGES, b.length / 2)) {
      edits.length = count;
      edits.push(["set", [...place], b]);
    } else if (b.length < a.length) edits.push(["cut", [...place], b.length]);
    else if (b.length > a.length) edits.push(["add", [...place], b.slice(a.length)]);
  }

  function compareFields(a: Holder, b: Holder): void {
    for (const key of Object.keys(a)) if (!Object.hasOwn(b, key)) edits.push(["drop", [...place, key]]);
    for (const [key, value] of Object.entries(b)) {
      if (Object.hasOwn(a, key)) compareAt(key, a[key], value);
      else edits.push(["set", [...place, key], value]);
    }
  }

  function compare(a: unknown, b: unknown): void {
    if (isSameLeaf(a, b)) return;
    if (Array.isArray(a) && Array.isArray(b)) compareLists(a, b);
    else if (isPlain(a) && isPlain(b) && keepsOrder(a, b)) compareFields(a as Holder, b as Holder);
    else if (typeof a === "string" && typeof b === "string" && b.startsWith(a)) {
      edits.push(["add", [...place], b.slice(a.length)]);
    } else edits.push(["set", [...place], b]);
  }

  compareLists(before, after);
  return edits;
}

function own(holder: unknown, key: string | number): unknown {
  if (!Object.hasOwn(holder as object, key)) throw new TypeError(`nothing at ${key}`);
  return (holder as Holder)[key];
}

/** An assignment would not make a field of `__proto__`. */
function put(holder: unknown, key: string | number, value: unknown): void {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
}

/** In place. Throws if an edit does not fit. */
export function applyEdits(messages: unknown[], edits: readonly Edit[]): void {
  for (const [action, place, operand] of edits) {
    const path = [0, ...place];
    const key = path.pop()!;
    const holder = path.reduce<unknown>(own, [messages]);
    const value = action === "set" ? undefined : own(holder, key);
    if (action === "set") put(holder, key, operand);
    else if (action === "drop") delete (holder as Holder)[key];
    else if (action === "add" && typeof value === "string") put(holder, key, value + operand);
    else if (action === "add" && Array.isArray(value)) for (const item of operand as unknown[]) value.push(item);
    else if (action === "cut" && Array.isArray(value)) value.splice(operand as number);
    else throw new TypeError(`cannot ${action} at ${key}`);
  }
}
