// `JSON.parse` forgets how a number was spelt (`1.0`, `1e-07`, `-0`), and moves keys such as "7" to the front. A provider
// shows the model a call's arguments as they were written, so either would change the prompt and forfeit its cache.
// The value stays as JavaScript reads it. Its objects get notes under symbols, which a spread copies and JSON ignores.
import { stringEnd } from "./parse/json.js";

const NUMBERS: unique symbol = /* @__PURE__ */ Symbol("how its numbers were spelt");
const ORDER: unique symbol = /* @__PURE__ */ Symbol("the order of its keys");

interface Noted {
  [key: string]: unknown;
  [NUMBERS]?: Map<string, string>;
  [ORDER]?: readonly string[];
}

/** A fraction that ends in 0, an exponent, a negative zero, or a fraction so small that JavaScript gives it an exponent. */
const MAY_BE_RESPELT = /[:,[]\s*(?:-?\d+(?:\.\d*0(?!\d)|(?:\.\d+)?[eE])|-0(?![.\d])|-?0\.0{6})/;
const MAY_BE_REORDERED = /"\d+"\s*:/;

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
const keyIn = ({ keys, index }: Open): string => keys?.[index] ?? String(index);

/** Walks valid JSON beside the value that was parsed from it, and says whether there was anything to note. */
export function noteSpellings(text: string, value: unknown): boolean {
  if (!MAY_BE_RESPELT.test(text) && !MAY_BE_REORDERED.test(text)) return false;
  let noted = false;
  const outer: Open[] = [];
  let open: Open = { holder: { 0: value }, keys: undefined, index: 0 };
  const token = /["{}[\],]|-?\d[\d.eE+-]*/g;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [word] = found;
    const { holder, keys } = open;
    if (word === ",") open.index++;
    else if (word === '"') {
      token.lastIndex = stringEnd(text, found.index);
      if (keys?.length !== open.index) continue;
      const key = text.slice(found.index + 1, token.lastIndex - 1);
      keys.push(key.includes("\\") ? JSON.parse(`"${key}"`) : key);
    } else if (word === "{" || word === "[") {
      const key = keyIn(open);
      const inner = holder && Object.hasOwn(holder, key) ? holder[key] : undefined;
      outer.push(open);
      open = { holder: isObject(inner) ? inner : undefined, keys: word === "{" ? [] : undefined, index: 0 };
    } else if (word === "}" || word === "]") {
      if (holder && keys?.some((key) => /^\d+$/.test(key)) && Object.keys(holder).some((key, at) => key !== keys[at])) {
        holder[ORDER] = keys.map(detached);
        noted = true;
      }
      open = outer.pop()!;
    } else if (holder && String(Number(word)) !== word && Object.is(holder[keyIn(open)], Number(word))) {
      holder[NUMBERS] ??= new Map();
      holder[NUMBERS].set(detached(keyIn(open)), detached(word));
      noted = true;
    }
  }
  return noted;
}

/** A slice keeps the whole of its text in memory, and a note may outlive a body of many megabytes. */
const detached = (slice: string): string => (slice.length < SHORTEST_SLICE ? slice : JSON.parse(JSON.stringify(slice)));
/** V8 copies anything shorter. */
const SHORTEST_SLICE = 13;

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
    const word = typeof inner === "number" ? this[NUMBERS]?.get(key) : undefined;
    return word !== undefined && Object.is(Number(word), inner) ? tag + word : inner;
  }
  return JSON.stringify(value, respell, indent)?.replace(new RegExp(`"${tag}([^"]+)"`, "g"), "$1");
}
