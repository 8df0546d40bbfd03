// The twin of assembly/sift.ts and assembly/words.ts. Its filter is shift-and: the words are dealt into buckets, and
// one number holds, for each bucket and each of five places, whether the last units match its words that far.
// One case-blind regular expression of the words takes longer.
import { FIRST_GLYPH, isLetter } from "../../../assembly/portable/units.ts";
import { ANY_CASE, LENGTH, RECORD_SIZE, RULES } from "../../../assembly/portable/word-record.ts";
import { codes } from "../codes.js";
import { chainOf, type WordTables, wordTables } from "../word-tables.js";
import { codeAt, text } from "./text.js";

export const SIFTED_AT_ONCE = 4096;

const PLACES = 5;
/** Their 30 bits make a small integer in every engine. The last two are for glyphs and for a diagnostic's place. */
const BUCKETS = 6;
const EVERY_BUCKET = (1 << BUCKETS) - 1;

interface Filter extends WordTables {
  /** By unit, a bit for each place and bucket that allows it. */
  readonly allowed: Int32Array;
  readonly candidates: Uint16Array;
}

let filter: Filter | undefined;

function build(): Filter {
  const tables = wordTables();
  const ascii = new Int32Array(0x80);
  let anyUnit = 0;
  const allow = (bucket: number, places: readonly string[]): void => {
    for (let place = 0; place < PLACES; place++) {
      const bit = 1 << (BUCKETS * place + bucket);
      if (place >= places.length) anyUnit |= bit;
      for (const unit of places[place] ?? "") ascii[unit.charCodeAt(0)]! |= bit;
    }
  };
  const words = tables.literals.filter((word) => word < "\x80").map((word) => word.slice(0, PLACES).toLowerCase());
  const stems = [...new Set(words)].sort();
  stems.forEach((stem, at) => {
    allow(
      Math.floor((at * (BUCKETS - 2)) / stems.length),
      [...stem].map((unit) => unit + unit.toUpperCase()),
    );
  });
  allow(BUCKETS - 2, ["0123456789)", ":", " "]);
  allow(BUCKETS - 1, [""]);
  const { ofUnit } = codes();
  const allowed = new Int32Array(0x10000).fill(anyUnit);
  for (let unit = 0; unit < ascii.length; unit++) allowed[unit]! |= ascii[unit]!;
  for (const word of tables.literals) {
    if (ofUnit[word.charCodeAt(0)]! >= FIRST_GLYPH) allowed[word.charCodeAt(0)]! |= 1 << (BUCKETS - 1);
  }
  return { ...tables, allowed, candidates: new Uint16Array(SIFTED_AT_ONCE) };
}

export function sift(from: number, to: number): number {
  filter ??= build();
  const { allowed, candidates } = filter;
  const units = text;
  const end = to + PLACES - 1;
  const inside = Math.min(end, units.length);
  let count = 0;
  let matches = 0;
  let at = from;
  for (; at < inside; at++) {
    matches = ((matches << BUCKETS) | EVERY_BUCKET) & allowed[units.charCodeAt(at)]!;
    if (matches >> (BUCKETS * (PLACES - 1)) !== 0) candidates[count++] = at - (PLACES - 1) - from;
  }
  // The last few offsets of the text are not filtered.
  for (; at < end; at++) if (at - (PLACES - 1) >= from) candidates[count++] = at - (PLACES - 1) - from;
  return count;
}

export const candidate = (index: number): number => filter!.candidates[index]!;

export function firstWordAt(at: number): number {
  return filter!.chains[chainOf(codeAt(at), codeAt(at + 1), codeAt(at + 2), codeAt(at + 3))]!;
}

export const wordField = (word: number, field: number): number => filter!.words[word * RECORD_SIZE + field]!;

export function isWordAt(word: number, at: number): boolean {
  const anyCase = wordField(word, RULES) & ANY_CASE;
  for (let place = 0, length = wordField(word, LENGTH); place < length; place++) {
    const code = codeAt(at + place);
    if ((anyCase && isLetter(code) ? code | 32 : code) !== wordField(word, place)) return false;
  }
  return true;
}
