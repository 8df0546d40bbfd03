// A value as a flat list of primitives, which is quick to compare and to post. `postMessage` alone would not do: it
// refuses the URLs and functions that requests hold, forgets classes, and cannot say "the object that you sent".
import type { Fields } from "../check.js";
import { asJson } from "../formats/tools.js";
import { MAX_NESTING } from "../limits.js";

/** A number in the list is a mark. Each comment says what follows it. */
export const Mark = {
  /** Nothing: it closes a list, a record or an instance. */
  end: 0,
  /** The number. */
  number: 1,
  /** Items. */
  list: 2,
  /** Keys and values. */
  record: 3,
  /** A record of what it inherits, then keys and values. */
  instance: 4,
  /** What it returns. */
  function: 5,
  /** Its address. */
  url: 6,
  /** The name of its class, and its bytes. */
  bytes: 7,
  /** The place of one of the originals. */
  original: 8,
  /** The place of the original whose class it has, then keys and values. */
  copy: 9,
  /** The place of the original whose constructor makes it, and the argument. */
  constructed: 10,
} as const;

export type Token = string | number | boolean | bigint | null | undefined | Uint8Array;

/** A text of this length is worth sending once, wherever it stands. */
export const LONG_TEXT = 1000;

export interface Flat {
  readonly tokens: Token[];
  /** Where a message, a tool or a long text begins or ends in `tokens`. */
  readonly cuts: number[];
  /** The objects, functions and long texts, in order. `rebuild` lists their twins in the same order. */
  readonly originals: unknown[];
}

/** A call is `[body, ...]`, so a message of `body.messages` is at this depth. */
const MESSAGE_DEPTH = 3;

/** Stands for a method by its result. */
class Returns {
  constructor(readonly value: unknown) {}
}

/** All that the formats read of an object, other than its own fields. */
function inheritedBy(value: Fields, isSchema: boolean): Fields {
  const facts: Record<string, unknown> = {};
  if (isSchema) facts["~standard"] = { jsonSchema: { input: new Returns(asJson(value)) } };
  for (const key of ["modelId", "provider"]) if (typeof value[key] === "string") facts[key] = value[key];
  if (typeof value._getType === "function") facts._getType = new Returns(value._getType());
  else if (typeof value.toJSON === "function") facts.toJSON = new Returns(value.toJSON());
  return facts;
}

export function flatten(call: readonly unknown[]): Flat {
  const tokens: Token[] = [];
  const cuts: number[] = [];
  const originals: unknown[] = [];
  const holders: object[] = [];
  const places: number[] = [];

  function writeFields(value: Fields, depth: number, isSchema: boolean): void {
    for (const key of Object.keys(value)) {
      if (key === "~standard" && isSchema) continue;
      const inner = value[key];
      tokens.push(key);
      write(key === "toJSON" && typeof inner === "function" ? new Returns(inner.call(value)) : inner, depth, key);
    }
  }

  function writeHolder(value: object, depth: number, key: string | undefined): void {
    const isSchema = (key === "inputSchema" || key === "schema") && "~standard" in value;
    const prototype = Object.getPrototypeOf(value);
    const isPlain = prototype === Object.prototype || prototype === null;
    if (Array.isArray(value)) {
      tokens.push(Mark.list);
      for (const item of value) write(item, depth + 1);
    } else if (isPlain && !isSchema) {
      tokens.push(Mark.record);
      writeFields(value as Fields, depth + 1, isSchema);
    } else {
      tokens.push(Mark.instance);
      write(inheritedBy(value as Fields, isSchema), depth + 1);
      // A live schema, such as Zod's, is a large web of objects, of which only the JSON is read.
      if (isPlain || !isSchema) writeFields(value as Fields, depth + 1, isSchema);
    }
    tokens.push(Mark.end);
  }

  function writeObject(value: object, depth: number, key: string | undefined): void {
    const holder = holders.indexOf(value);
    if (holder >= 0) return void tokens.push(Mark.original, places[holder]);
    const place = originals.push(value) - 1;
    if (value instanceof Returns) {
      tokens.push(Mark.function);
      write(value.value, depth);
    } else if (value instanceof URL) tokens.push(Mark.url, value.href);
    else if (value instanceof ArrayBuffer) tokens.push(Mark.bytes, "ArrayBuffer", new Uint8Array(value));
    else if (ArrayBuffer.isView(value)) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      tokens.push(Mark.bytes, (value as Uint8Array)[Symbol.toStringTag], bytes);
    } else if (depth > 2 * MAX_NESTING) {
      // Whatever reads this far has refused the request already.
      tokens.push(Mark.record, Mark.end);
    } else {
      holders.push(value);
      places.push(place);
      writeHolder(value, depth, key);
      holders.pop();
      places.pop();
    }
  }

  function write(value: unknown, depth: number, key?: string): void {
    if (typeof value === "string") {
      if (value.length >= LONG_TEXT) {
        originals.push(value);
        cuts.push(tokens.length, tokens.length + 1);
      }
      tokens.push(value);
    } else if (typeof value === "number") tokens.push(Mark.number, value);
    else if (typeof value === "object" && value !== null) {
      if (depth <= MESSAGE_DEPTH) cuts.push(tokens.length);
      writeObject(value, depth, key);
      if (depth <= MESSAGE_DEPTH) cuts.push(tokens.length);
    } else if (typeof value === "function" || typeof value === "symbol") {
      originals.push(value);
      tokens.push(Mark.function, undefined);
    } else tokens.push(value as Token);
  }

  write(call, 0);
  return { tokens, cuts, originals };
}
