// Checks for what callers pass in. Each throws a PinfoldError that names the place and what was found there.
import { PinfoldError } from "./errors.js";

export type Fields = Readonly<Record<string, unknown>>;
export type Check = (value: unknown, path: string) => void;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The fields of an object, and none of anything else. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

/** What a text of JSON says, or `undefined` if it is none. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A value as an error message shows it: short, and on one line. */
export function describe(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return isFields(value) ? "an object" : String(value);
}

export function rule(expected: string, holds: (value: unknown) => boolean): Check {
  return (value, path) => {
    if (!holds(value)) throw new PinfoldError("invalid_option", path, `expected ${expected}, got ${describe(value)}`);
  };
}

export function wholeNumber(least: number): Check {
  return rule(`a whole number of at least ${least}`, (value) => Number.isSafeInteger(value) && Number(value) >= least);
}

/** A number of tokens, where `Infinity` lifts the limit. */
export function tokenLimit(least: number): Check {
  const finite = wholeNumber(least);
  return (value, path) => {
    if (value !== Number.POSITIVE_INFINITY) finite(value, path);
  };
}

export function oneOf(choices: readonly string[]): Check {
  return rule(`one of ${choices.join(", ")}`, (value) => choices.includes(value as string));
}

export function aString(value: unknown, path: string): void {
  rule("a non-empty string", () => typeof value === "string" && value !== "")(value, path);
}

export function aBoolean(value: unknown, path: string): void {
  rule("true or false", () => typeof value === "boolean")(value, path);
}

export function aFunction(value: unknown, path: string): void {
  rule("a function", () => typeof value === "function")(value, path);
}

export function listOf(item: Check): Check {
  return (value, path) => {
    rule("an array", Array.isArray)(value, path);
    for (const [index, inner] of (value as unknown[]).entries()) item(inner, `${path}[${index}]`);
  };
}

/** An object whose keys are the caller's to choose. */
export function recordOf(item: Check): Check {
  return (value, path) => {
    rule("an object", isFields)(value, path);
    for (const [key, inner] of Object.entries(value as Fields)) item(inner, `${path}.${key}`);
  };
}

/** An object with no keys but these. A key whose value is `undefined` counts as absent. */
export function shape(checks: Readonly<Record<string, Check>>, required: readonly string[] = []): Check {
  return (value, path) => {
    rule("an object", isFields)(value, path);
    const fields = value as Fields;
    for (const key of Object.keys(fields)) {
      if (!Object.hasOwn(checks, key)) {
        const known = Object.keys(checks).join(", ");
        throw new PinfoldError("unknown_option", `${path}.${key}`, `unknown option; the known ones are ${known}`);
      }
      if (fields[key] !== undefined) checks[key]!(fields[key], `${path}.${key}`);
    }
    for (const key of required) if (fields[key] === undefined) checks[key]!(undefined, `${path}.${key}`);
  };
}
