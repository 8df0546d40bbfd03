// The lines that the scanner picks from a log, as strings: each is sliced and joined from the pieces that it names.
import {
  FITS,
  FLAGS,
  FOCUS,
  HEADER_SIZE,
  INDEX,
  NO_FOCUS,
  PIECE_COUNT,
  RANK,
} from "../../../assembly/portable/log/record.ts";
import { CALLERS } from "../../scan/flags.js";
import { decode, type LogReading, type OpenText, type Text } from "../../scan/index.js";
import { placesAsked } from "./asked.js";

export interface Line {
  readonly index: number;
  /** Without escapes, overwritten frames and a CI's stamp. */
  readonly text: string;
  readonly flags: number;
  /** The lowest is the most wanted. */
  readonly rank: number;
  readonly oversize: boolean;
  /** Where an oversize line's first failure word stands, if it has one. */
  readonly focus: number | undefined;
}

/** The lines to keep, and the counts of the whole log. */
export interface Choice {
  readonly lines: readonly Line[];
  readonly lineCount: number;
  readonly failureCount: number;
}

/** The last place of each word in each line that holds it. An earlier one may stand in a frame that was overwritten. */
function placesOf(text: string, words: readonly string[]): number[] {
  const places: number[] = [];
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; ) {
      const end = text.indexOf("\n", at);
      places.push(text.lastIndexOf(word, end < 0 ? text.length : end));
      at = end < 0 ? -1 : text.indexOf(word, end + 1);
    }
  }
  return places;
}

export function readingOf(text: Text, words: readonly string[], lineLimit: number, question = ""): LogReading {
  if (words.length === 0 && !question) return { marks: [], lineLimit };
  const units = decode(text);
  const marks = [
    ...placesOf(units, words).map((at) => 2 * at),
    ...placesAsked(units, question).map((at) => 2 * at + 1),
  ];
  return { marks: marks.sort((a, b) => a - b), lineLimit };
}

const sizeOf = (records: Int32Array, at: number): number => HEADER_SIZE + 2 * records[at + PIECE_COUNT]!;

/** The numbers of the lines, from 1. */
export function numbersOf(records: Int32Array): number[] {
  const numbers: number[] = [];
  for (let at = 0; at < records.length; at += sizeOf(records, at)) numbers.push(records[at + INDEX]! + 1);
  return numbers;
}

export function linesOf(log: OpenText, records: Int32Array, words: readonly string[]): Line[] {
  const lines: Line[] = [];
  for (let at = 0; at < records.length; ) {
    const end = at + sizeOf(records, at);
    const index = records[at + INDEX]!;
    const flags = records[at + FLAGS]!;
    const raw = log.line(index);
    let text = "";
    for (let piece = at + HEADER_SIZE; piece < end; piece += 2) text += raw.slice(records[piece], records[piece + 1]);
    const found = records[at + FOCUS]!;
    const oversize = found !== FITS;
    let focus = oversize && found !== NO_FOCUS ? found : undefined;
    if (oversize && flags & CALLERS)
      focus = words.map((word) => text.indexOf(word)).find((place) => place >= 0) ?? focus;
    lines.push({ index, text, flags, rank: records[at + RANK]!, oversize, focus });
    at = end;
  }
  return lines;
}
