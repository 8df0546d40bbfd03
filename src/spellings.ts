// `JSON.parse` forgets how a number was spelt (`1.0`, `1e-07`, `-0`), and moves keys such as "7" to the front. A provider
// shows the model a call's arguments as they were written, so either would change the prompt and forfeit its cache.
// The value stays as JavaScript reads it. Its objects get notes under symbols, which a spread copies and JSON ignores.
import { stringEnd } from "./parse/json.js";

const NUMBERS: unique symbol = /* @__PURE__ */ Symbol("how its numbers were spelt");
const ORDER: unique symbol = /* @__PURE__ */ Symbol("the order of its keys");

interface Noted {
  [key: string]: unknown;
  [NUMBERS]?: Record<string, string>;
  [ORDER]?: readonly string[];
}

/**
 * A quick test, which most bodies fail: a fraction that ends in 0, an exponent, a negative zero, or a fraction so small
 * that JavaScript gives it an exponent; or else a key of digits.
 */
const MAY_NEED_NOTES =
  /(?:(?<![^\\]\\)"\s*:|[,[])\s*-?(?:\d+(?:\.\d*0|(?:\.\d+)?[eE][+-]?\d+)|(?<=-)0|0\.0{6}\d+)\s*[,\]}]|"\d+"\s*:/;
const NUMBER = /[\d.eE+-]+/y;

/** An object or a list that the text has opened and not yet closed. */
interface Open {
  /** Absent where a later key of the same name has replaced it by something else. */
  readonly holder: Noted | undefined;
  /** An object's keys so far. A list has none. */
  readonly keys: string[] | undefined;
  /** How many commas it has had. */
  index: number;
}

const isObject = (value: unknown): value is Noted => typeof value === "object" && value !== null;
const keyIn = ({ keys, index }: Open): string | number => keys?.[index] ?? index;
const startsWithDigit = (text: string): boolean => text >= "0" && text < ":";

/** V8 copies a short slice. A longer one keeps all of its text in memory, and a note may outlive a large body. */
const detached = (slice: string): string => (slice.length < 13 ? slice : JSON.parse(JSON.stringify(slice)));

function noteNumber(open: Open, word: string): boolean {
  const [{ holder }, key, number] = [open, keyIn(open), Number(word)];
  if (!holder || String(number) === word || !Object.is(holder[key], number)) return false;
  holder[NUMBERS] ??= Object.create(null);
  holder[NUMBERS]![key] = detached(word);
  return true;
}

function noteOrder({ holder, keys }: Open): boolean {
  if (!holder || !keys?.some(startsWithDigit) || Object.keys(holder).every((key, at) => key === keys[at])) return false;
  holder[ORDER] = keys.map(detached);
  return true;
}

/** Walks valid JSON beside the value that was parsed from it, and says whether there was anything to note. */
export function noteSpellings(text: string, value: unknown): boolean {
  if (!MAY_NEED_NOTES.test(text)) return false;
  let noted = false;
  const outer: Open[] = [];
  let open: Open = { holder: { 0: value }, keys: undefined, index: 0 };
  for (let at = 0; at < text.length; ) {
    const start = at++;
    const char = text[start]!;
    if (char === ",") open.index++;
    else if (char === '"') {
      at = stringEnd(text, start);
      if (open.keys?.length !== open.index) continue;
      const key = text.slice(start + 1, at - 1);
      open.keys.push(key.includes("\\") ? JSON.parse(`"${key}"`) : key);
    } else if (char === "{" || char === "[") {
      const [{ holder }, key] = [open, keyIn(open)];
      const inner = holder && Object.hasOwn(holder, key) ? holder[key] : undefined;
      outer.push(open);
      open = { holder: isObject(inner) ? inner : undefined, keys: char === "{" ? [] : undefined, index: 0 };
    } else if (char === "}" || char === "]") {
      noted = noteOrder(open) || noted;
      open = outer.pop()!;
    } else if (char === "-" || startsWithDigit(char)) {
      NUMBER.lastIndex = start;
      NUMBER.test(text);
      at = NUMBER.lastIndex;
      noted = noteNumber(open, text.slice(start, at)) || noted;
    }
  }
  return noted;
}

function inOrder(holder: Noted, order: readonly string[]): object {
  const ownKeys = () => [
    ...new Set([...order.filter((key) => Object.hasOwn(holder, key)), ...Reflect.ownKeys(holder)]),
  ];
  return new Proxy(holder, { ownKeys });
}

/** `JSON.stringify`, but for what `noteSpellings` noted. A number that has been changed since is written as usual. */
export function stringifyAsSpelt(value: unknown, indent?: number): string {
  // Node 20 has no `JSON.rawJSON`, so a spelling goes out as a string, after a tag that no text can know.
  const tag = `#${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}#`;
  function respell(this: Noted, key: string, inner: unknown): unknown {
    if (isObject(inner)) return inner[ORDER] ? inOrder(inner, inner[ORDER]) : inner;
    const word = typeof inner === "number" ? this[NUMBERS]?.[key] : undefined;
    return word !== undefined && Object.is(Number(word), inner) ? tag + word : inner;
  }
  return JSON.stringify(value, respell, indent)?.replace(new RegExp(`"${tag}([^"]+)"`, "g"), "$1");
}
