// JSON in and out for the command and the service, which must write each number as it came.

import { PinfoldError } from "./errors.js";
import { stringEnd } from "./parse/json.js";
import { noteSpellings, stringifyAsSpelt } from "./spellings.js";

export interface ParsedJson {
  /** A number that would be rounded stands here as a string such as `"9007199254740993n"`. */
  readonly value: unknown;
  /** Whether there is such a number. */
  readonly hasInexact?: boolean;
  /** Whether `JSON.stringify` would spell a number otherwise, or move a key. See `spellings.ts`. */
  readonly hasSpellings?: boolean;
  /** `JSON.stringify` for values made from this one. It keeps spellings, and inexact numbers in printed JSON too. */
  stringify(value: unknown, indent?: number): string;
}

/** Every number that a double cannot hold has 16 digits in a row, or on both sides of its point, or a long exponent. */
const MAY_BE_INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

const isInexact = (word: string): boolean => MAY_BE_INEXACT.test(`:${word}`) && String(Number(word)) !== word;

function placeOf(text: string, reason: string): string {
  const position = /position (\d+)/.exec(reason)?.[1];
  if (position === undefined) return "";
  const lines = text.slice(0, Number(position)).split(/\r\n?|\n/);
  return ` (line ${lines.length}, column ${lines.at(-1)!.length + 1})`;
}

function parse(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/ \(line \d+ column \d+\)/, "").replace(/\s+/g, " ");
    throw new PinfoldError(
      "invalid_json",
      source,
      text.trim() ? `not JSON: ${reason}${placeOf(text, reason)}` : "not JSON: it is empty",
    );
  }
}

/** The numbers of a JSON text that a double cannot hold. Digits inside a string are none. */
function* inexactIn(text: string): Generator<RegExpExecArray, void> {
  if (!MAY_BE_INEXACT.test(text)) return;
  const token = /"|-?\d[\d.eE+-]*/g;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === '"') token.lastIndex = stringEnd(text, found.index);
    else if (isInexact(found[0])) yield found;
  }
}

function quoteInexact(text: string, tag: string): string {
  const parts: string[] = [];
  let copied = 0;
  for (const { 0: word, index } of inexactIn(text)) {
    parts.push(text.slice(copied, index), `"${word}${tag}"`);
    copied = index + word.length;
  }
  return [...parts, text.slice(copied)].join("");
}

/** A suffix that no such number has in any string. It is part of what a ref hashes, so nothing else may move it. */
function freeTag(json: string): string {
  let longest = 0;
  for (const [, word, suffix] of json.matchAll(/"(-?\d[\d.eE+-]*)(n+)/g)) {
    if (isInexact(word!)) longest = Math.max(longest, suffix!.length);
  }
  return "n".repeat(longest + 1);
}

function withSpellings(text: string, value: unknown): ParsedJson {
  if (noteSpellings(text, value)) return { value, hasSpellings: true, stringify: stringifyAsSpelt };
  return { value, stringify: (inner, indent) => JSON.stringify(inner, null, indent) };
}

/** `source` names the text in an error: a file's name, say. */
export function parseJson(text: string, source: string): ParsedJson {
  let value = parse(text, source);
  if (inexactIn(text).next().done) return withSpellings(text, value);

  const tag = freeTag(JSON.stringify(value));
  // The first reading goes before the second is made, since each may be many megabytes.
  value = undefined;
  // The quotes are escaped where the number stands in a text, as it does in a recall's answer.
  const tagged = new RegExp(`(?<!\\\\)(\\\\*")(-?\\d[\\d.eE+-]*)${tag}\\1`, "g");
  const untag = (found: string, _quote: string, word: string): string => (isInexact(word) ? word : found);
  const { stringify, ...parsed } = withSpellings(text, JSON.parse(quoteInexact(text, tag)));
  return {
    ...parsed,
    hasInexact: true,
    stringify: (inner, indent) => stringify(inner, indent).replace(tagged, untag),
  };
}
