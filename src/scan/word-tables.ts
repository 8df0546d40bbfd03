// The failure words, as the tables that both back ends look them up in.
import { FIRST_GLYPH } from "../../assembly/portable/units.ts";
import {
  ANY_CASE,
  BEFORE_COUNT,
  ENDS_WORD,
  FLAG,
  LENGTH,
  NEXT,
  RECORD_SIZE,
  RULES,
  STARTS_WORD,
} from "../../assembly/portable/word-record.ts";
import { codes } from "./codes.js";
import { FAILURE_WORDS } from "./failure-words.js";

export interface WordTables {
  /** The records; the first is unused. */
  readonly words: Uint8Array;
  /** By `chainOf`, the first word that may stand there. */
  readonly chains: Uint8Array;
  /** Each word without its rules. */
  readonly literals: readonly string[];
}

/** A hash of a glyph, or else of four codes in either case. */
export function chainOf(a: number, b: number, c: number, d: number): number {
  return Math.imul(a >= FIRST_GLYPH ? a : a | (b << 8) | (c << 16) | (d << 24) | 0x20202020, 0x9e3779b1) >>> 22;
}

let built: WordTables | undefined;

function build(): WordTables {
  const { ofUnit } = codes();
  const words = new Uint8Array(256 * RECORD_SIZE);
  const chains = new Uint8Array(1024);
  const literals: string[] = [];
  for (const [flag, spellings] of FAILURE_WORDS) {
    for (const spelling of spellings) {
      const start = Number(spelling[0] === "<");
      const end = spelling.endsWith(">") ? ENDS_WORD : spelling.endsWith("#") ? BEFORE_COUNT : 0;
      const literal = spelling.slice(start, end ? -1 : undefined);
      const at = literals.push(literal) * RECORD_SIZE;
      for (let place = 0; place < literal.length; place++) words[at + place] = ofUnit[literal.charCodeAt(place)]!;
      const chain = chainOf(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
      words[at + LENGTH] = literal.length;
      words[at + RULES] = (start ? STARTS_WORD : 0) | end | (literal === literal.toLowerCase() ? ANY_CASE : 0);
      words[at + FLAG] = 31 - Math.clz32(flag);
      words[at + NEXT] = chains[chain]!;
      chains[chain] = literals.length;
    }
  }
  return { words, chains, literals };
}

export function wordTables(): WordTables {
  built ??= build();
  return built;
}
