import { PinfoldError } from "../errors.js";

export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly repeats?: boolean;
  readonly help: string;
}

export type Flags = Readonly<Record<string, Flag>>;
export type Given = Readonly<Record<string, string | boolean | (string | boolean)[] | undefined>>;

export interface Command {
  readonly name: string;
  /** Its arguments, as the help shows them. */
  readonly usage: string;
  readonly summary: string;
  readonly arguments: readonly [least: number, most: number];
  readonly flags: Flags;
  /** Added to the complaint about a flag that it does not know. */
  readonly hint?: string;
  readonly examples: readonly string[];
  run(args: readonly string[], given: Given): Promise<void>;
}

/** These two are here and not with the other options, whose checks load every format and kind: `cap` must start quickly. */
export const BACKEND_FLAG = { value: "NAME", help: "wasm or js" } as const satisfies Flag;
export const FAILURES_FLAG = {
  value: "TEXT",
  repeats: true,
  help: "text that marks a failure line; may be repeated",
} as const satisfies Flag;

export function usageError(place: string, reason: string): PinfoldError {
  return new PinfoldError("invalid_input", place, reason);
}

/** Why a file could not be read, without the code, the call and the path that Node adds. */
export const causeOf = (error: unknown): string => (error as Error).message.replace(/^E\w+: |, \w+(?: '.*')?$/g, "");

/** A number as people type one: `200000`, `200_000`, `200,000`, `200k`, `1.2`, `Infinity`. */
export function toNumber(text: string, flag: string): number {
  const found = /^(-?(?:\d{1,3}(?:[,_]\d{3})+|\d*\.?\d+))([km]?)$/i.exec(text.trim());
  if (text === "Infinity") return Number.POSITIVE_INFINITY;
  if (!found) throw new PinfoldError("invalid_option", `--${flag}`, `expected a number, got ${JSON.stringify(text)}`);
  const exponent = { k: 3, m: 6 }[found[2]!.toLowerCase()] ?? 0;
  return Number(`${found[1]!.replace(/[,_]/g, "")}e${exponent}`);
}

export function numberFlag(given: Given, flag: string): number | undefined {
  return given[flag] === undefined ? undefined : toNumber(String(given[flag]), flag);
}
