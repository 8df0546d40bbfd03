// SDKs put values in messages that JSON would change: bytes, URLs, dates. Each is written as a string, and its place
// and type are listed beside the messages, where nothing that a message holds can be mistaken for them.
import { PinfoldError } from "../errors.js";
import { MAX_NESTING } from "../limits.js";

export type Place = readonly (string | number)[];
export type Typed = readonly [type: keyof typeof REVIVERS, ...place: Place];

export interface Flat {
  readonly items: unknown[];
  readonly types: Typed[];
}

/** A multiple of 3, so that the pieces join without padding, and few enough to pass as arguments. */
const BASE64_PIECE = 3 * 4096;

function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BASE64_PIECE) {
    text += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BASE64_PIECE)));
  }
  return text;
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

const REVIVERS = {
  bytes: fromBase64,
  buffer: (text: string) => fromBase64(text).buffer,
  url: (text: string) => new URL(text),
  date: (text: string) => new Date(Number(text)),
  bigint: (text: string) => BigInt(text),
  number: (text: string) => Number(text),
  undefined: () => undefined,
};

function asString(value: unknown): [type: Typed[0], text: string] | undefined {
  if (value === undefined) return ["undefined", ""];
  if (typeof value === "bigint") return ["bigint", String(value)];
  if (typeof value === "number") return ["number", Object.is(value, -0) ? "-0" : String(value)];
  if (value instanceof Uint8Array) return ["bytes", toBase64(value)];
  if (value instanceof ArrayBuffer) return ["buffer", toBase64(new Uint8Array(value))];
  if (value instanceof URL) return ["url", value.href];
  if (value instanceof Date) return ["date", String(value.getTime())];
  return undefined;
}

function isJsonLeaf(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value === "string" || typeof value === "boolean";
}

/** True of another realm's objects too: a frame's, or a test runner's. */
export function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}

/** Bytes, dates and URLs are compared by what they hold. Lists and plain objects are not looked into. */
export function isSameLeaf(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const [first, second] = typeof a === "object" && typeof b === "object" ? [asString(a), asString(b)] : [];
  return first !== undefined && first[0] === second?.[0] && first[1] === second[1];
}

/** `items` as JSON can hold them. `name` stands for them in an error. */
export function flatten(items: readonly unknown[], name: string): Flat {
  const types: Typed[] = [];
  const place: (string | number)[] = [];
  const pathOf = (keys: Place): string =>
    name + keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");

  function flat(value: unknown): unknown {
    if (isJsonLeaf(value)) return value;
    if (place.length > MAX_NESTING) {
      const cause = `nested more than ${MAX_NESTING} levels deep, or holds itself`;
      throw new PinfoldError("limit_exceeded", pathOf(place.slice(0, 2)), cause);
    }
    if (Array.isArray(value)) return Array.from(value, flatAt);
    if (isPlain(value)) return Object.fromEntries(Object.entries(value).map(([key, at]) => [key, flatAt(at, key)]));
    const written = asString(value);
    if (!written) {
      const what = typeof value === "object" ? `an instance of ${value?.constructor?.name}` : `a ${typeof value}`;
      throw new PinfoldError("invalid_input", pathOf(place), `${what} would not come back as it is; store plain data`);
    }
    types.push([written[0], ...place]);
    return written[1];
  }

  function flatAt(value: unknown, key: string | number): unknown {
    place.push(key);
    const result = flat(value);
    place.pop();
    return result;
  }

  return { items: Array.from(items, flatAt), types };
}

/** Undoes `flatten`, in place. Throws if a type is unknown or its place holds no string. */
export function revive(items: unknown[], types: readonly Typed[]): void {
  const own = (holder: unknown, key: string | number): unknown => Object.getOwnPropertyDescriptor(holder, key)?.value;
  for (const [type, ...place] of types) {
    const key = place.pop()!;
    const holder = place.reduce<unknown>(own, items) as Record<string, unknown>;
    const text = own(holder, key);
    if (typeof text !== "string" || !Object.hasOwn(REVIVERS, type)) throw new TypeError(`no ${type} at ${key}`);
    holder[key] = REVIVERS[type](text);
  }
}

/** `items` as they would come back from a store. It shares their texts, and so takes little memory. */
export function copyOf(items: readonly unknown[], name: string): unknown[] {
  const flat = flatten(items, name);
  revive(flat.items, flat.types);
  return flat.items;
}
