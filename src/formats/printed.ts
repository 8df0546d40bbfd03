// A value as pretty-printed JSON. Printing reads every string, so the text is kept for as long as the value is the same,
// which a walk over its leaves shows without reading any.
import { type Fields, jsonIn } from "../check.js";
import { MAX_NESTING } from "../limits.js";
import { tooDeep } from "./fault.js";

const printings = new WeakMap<object, { readonly leaves: readonly unknown[]; readonly text: string }>();
const LIST = Symbol();
const RECORD = Symbol();
const END = Symbol();

function flatten(given: unknown, path: string, leaves: unknown[], depth: number): unknown[] {
  const value = typeof (given as Date | undefined)?.toJSON === "function" ? (given as Date).toJSON() : given;
  if (typeof value !== "object" || value === null) leaves.push(value);
  else if (depth === MAX_NESTING) throw tooDeep(path);
  else {
    leaves.push(Array.isArray(value) ? LIST : RECORD);
    if (Array.isArray(value)) for (const item of value) flatten(item, path, leaves, depth + 1);
    else {
      for (const key of Object.keys(value)) {
        leaves.push(key);
        flatten((value as Fields)[key], path, leaves, depth + 1);
      }
    }
    leaves.push(END);
  }
  return leaves;
}

export function printed(value: unknown, path: string): string {
  if (typeof value !== "object" || value === null) return value === undefined ? "" : String(value);
  const leaves = flatten(value, path, [], 0);
  const known = printings.get(value);
  if (known?.leaves.length === leaves.length && leaves.every((leaf, at) => leaf === known.leaves[at]))
    return known.text;
  const hasBigInt = leaves.some((leaf) => typeof leaf === "bigint");
  const quote = (_: string, inner: unknown): unknown => (typeof inner === "bigint" ? String(inner) : inner);
  const text = JSON.stringify(value, hasBigInt ? quote : undefined, 2) ?? "";
  printings.set(value, { leaves, text });
  return text;
}

/** The object or array that a cut left of printed JSON, unless the cut was a stub or went by lines. */
export function reparsed(text: string): object | undefined {
  const value = jsonIn(text);
  return typeof value === "object" && value !== null ? value : undefined;
}
