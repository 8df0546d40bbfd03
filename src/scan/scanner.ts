import { WEIGHT_OF_A_TOKEN } from "../../assembly/portable/units.ts";
export type Backend = "wasm" | "js";

/** A string, or its UTF-8. */
export type Text = string | Uint8Array;

/** How a text is read as a log. */
export interface LogReading {
  /** Where the caller's own words stand, as assembly/portable/log/index.ts says. */
  readonly marks: readonly number[];
  /** A line over this many tokens is priced at that, for the caller to cut. */
  readonly lineLimit: number;
}

/**
 * The text that a scanner has open, split as by `split("\n")`. Lines count from 0. A scanner holds one text at a time:
 * once it has opened another, every method here throws. To open the same string again costs nothing.
 */
export interface OpenText {
  readonly lineCount: number;
  line(index: number): string;
  /** Lines `from` up to but not including `to`, less the last one's line end. */
  lines(from: number, to: number): string;
  /** The estimate for lines `from` up to but not including `to`, with their line ends. It may stop once past `enough`. */
  tokens(from: number, to: number, enough?: number): number;
  /** The estimate for the text between two offsets. */
  tokensBetween(start: number, end: number): number;
  /** The offsets at which one of the words may begin, though not within an ASCII word. Most of them are right. */
  stems(words: readonly string[]): Int32Array;
  /** Three numbers for each line that has a flag of ./flags.ts, in order: the line, its flags, and a hash of its letters. */
  failures(): Int32Array;
  /** Four numbers for each identifier, in order: its hash, its line, and the offsets of its start and its end. */
  names(): Int32Array;
  /** A hash of each line, its number and its white space aside; 0 for a blank one. */
  fingerprints(): Int32Array;
  /** The offset of each line, and then the text's length plus one. */
  starts(): Int32Array;
  // assembly/portable/log/index.ts says what these four give; src/kinds/log/ is their one caller.
  cutLog(reading: LogReading, room: number, fillGaps: boolean): Int32Array;
  failureLines(reading: LogReading, most: number): Int32Array;
  showLine(reading: LogReading, index: number): Int32Array;
  linesOfLines(): Int32Array;
}

/** Both back ends give the same answer to everything. */
export interface Scanner {
  readonly backend: Backend;
  tokens(text: Text): number;
  /** 32 bits from every unit of the text and from `seed`. Refs hold it, so it must never change. */
  hash(text: string, seed: number): number;
  open(text: Text): OpenText;
}

export function toTokens(weight: number, length: number): number {
  return length <= 0 ? 0 : Math.max(1, Math.floor(weight / WEIGHT_OF_A_TOKEN + 0.5));
}

/** The greatest weight that rounds to `budget` tokens. */
export function toWeight(budget: number): number {
  return budget < 1 ? -1 : (Math.floor(budget) + 0.5) * WEIGHT_OF_A_TOKEN - 1;
}

/** Bytes are read as they are: a byte-order mark is a unit like any other, as it is in a string. */
export function decode(text: Text): string {
  decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  return typeof text === "string" ? text : decoder.decode(text);
}

let decoder: InstanceType<typeof TextDecoder> | undefined;
