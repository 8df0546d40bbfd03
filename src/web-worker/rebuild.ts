// From a flat list back to a value: a call in the worker, and its result in the page.
import type { Fields } from "../check.js";
import { LONG_TEXT, Mark, type Token } from "./flatten.js";

/** For the prototype of a class's twin, the mark under which an object that the worker makes of it goes back. */
const classes = new WeakMap<object, readonly [mark: number, place: number]>();

/** The formats copy a LangChain message with its prototype, and make a notice with its constructor. */
function twinClass(inherited: Fields, place: number): object {
  const made = Object.create(inherited);
  classes.set(made, [Mark.constructed, place]);
  classes.set(inherited, [Mark.copy, place]);
  function Twin(content: unknown): object {
    return Object.assign(Object.create(made), { content });
  }
  return Object.defineProperty(inherited, "constructor", { value: Twin, writable: true });
}

function ofBytes(name: Token, bytes: Uint8Array): object {
  if (name === "ArrayBuffer") return bytes.buffer;
  return new (Reflect.get(globalThis, (name as string | undefined) ?? "DataView"))(bytes.buffer);
}

/** LangChain knows its messages by a field whose key is a symbol. */
function emptyLike(original: object): object {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(original)), original);
  for (const key of Object.keys(copy)) delete copy[key];
  return copy;
}

/** Each object, function and long text is added to `originals`, in the order in which `flatten` lists them. */
export function rebuild(tokens: readonly Token[], originals: unknown[]): unknown {
  let at = 0;

  function noted<Value>(value: Value): Value {
    originals.push(value);
    return value;
  }

  function readFields(into: object): object {
    for (let key = tokens[at++]; key !== Mark.end; key = tokens[at++]) {
      const value = read();
      // Assigning `__proto__` would set the prototype.
      if (key === "__proto__")
        Object.defineProperty(into, key, { value, enumerable: true, writable: true, configurable: true });
      else (into as Record<string, unknown>)[key as string] = value;
    }
    return into;
  }

  function read(): unknown {
    const token = tokens[at++];
    if (typeof token !== "number") return typeof token === "string" && token.length >= LONG_TEXT ? noted(token) : token;
    switch (token) {
      case Mark.number:
        return tokens[at++];
      case Mark.list: {
        const list = noted<unknown[]>([]);
        while (tokens[at] !== Mark.end) list.push(read());
        at++;
        return list;
      }
      case Mark.record:
        return readFields(noted({}));
      case Mark.instance: {
        const place = originals.length;
        return readFields(Object.setPrototypeOf(noted({}), twinClass(read() as Fields, place)));
      }
      case Mark.function: {
        const twin = noted((): unknown => result);
        const result = read();
        return twin;
      }
      case Mark.url:
        return noted(new URL(tokens[at++] as string));
      case Mark.bytes:
        return noted(ofBytes(tokens[at++], tokens[at++] as Uint8Array));
      case Mark.copy:
        return readFields(emptyLike(originals[tokens[at++] as number] as object));
      case Mark.constructed: {
        const original = originals[tokens[at++] as number] as object;
        return new (original.constructor as new (content: unknown) => unknown)(read());
      }
      default:
        return originals[tokens[at++] as number];
    }
  }

  return read();
}

/** A result as a flat list, in which whatever the call held is only named by its place among `originals`. */
export function flattenResult(result: unknown, originals: readonly unknown[]): Token[] {
  const places = new Map(originals.map((original, place) => [original, place]));
  const tokens: Token[] = [];
  function write(value: unknown): void {
    const place = places.get(value);
    if (place !== undefined) tokens.push(Mark.original, place);
    else if (typeof value === "number") tokens.push(Mark.number, value);
    else if (typeof value !== "object" || value === null) tokens.push(value as Token);
    else if (Array.isArray(value)) {
      tokens.push(Mark.list);
      for (const item of value) write(item);
      tokens.push(Mark.end);
    } else {
      const opening = classes.get(Object.getPrototypeOf(value)) ?? [Mark.record];
      tokens.push(...opening);
      if (opening[0] === Mark.constructed) write((value as Fields).content);
      else writeFields(value);
    }
  }
  function writeFields(value: object): void {
    for (const [key, inner] of Object.entries(value)) {
      tokens.push(key);
      write(inner);
    }
    tokens.push(Mark.end);
  }
  write(result);
  return tokens;
}
