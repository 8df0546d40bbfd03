// The places where a text holds the asked terms, one at a time. The scanner finds where they may begin: a pattern of
// all the terms would take longer to compile than that takes to search.
import { isDigit, isLetter } from "../../assembly/portable/units.ts";
import type { Scanner } from "../scan/index.js";
import type { Term } from "./terms.js";

/** A shorter stem matches only as a whole word: `art` is not to find `article`. */
const SHORTEST_PREFIX = 4;

const isAscii = (text: string): boolean => /^[a-z\d]+$/.test(text);

/** As JSON writers spell it that keep to ASCII. */
function escaped(stem: string): string {
  return stem.replace(/[^a-z\d]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const isAlphanumeric = (code: number): boolean => isDigit(code) || isLetter(code);

/** Whether an ASCII stem stands at `at` in any case, as that word: `17` is not in `170`, nor `art` in `article`. */
function standsAt(stem: string, text: string, at: number): boolean {
  if (at + stem.length > text.length) return false;
  for (let place = 0; place < stem.length; place++) {
    const code = text.charCodeAt(at + place);
    if ((code < 65 ? code : code | 32) !== stem.charCodeAt(place)) return false;
  }
  const end = at + stem.length;
  if (isDigit(stem.charCodeAt(stem.length - 1))) return !/\d/.test(text.charAt(end));
  return stem.length >= SHORTEST_PREFIX || /^s?(?![a-z])/i.test(text.slice(end, end + 2));
}

interface Spelling {
  readonly stem: string;
  readonly term: number;
  readonly isAscii: boolean;
}

export class Hits {
  /** Where the present hit starts; `Infinity` after the last. */
  at = -1;
  /** The index of its term. */
  term = 0;
  readonly #text: string;
  /** By their first unit in either case, the longest first. */
  readonly #spellings = new Map<number, Spelling[]>();
  readonly #places: Int32Array;
  #next = 0;

  constructor(
    scanner: Scanner,
    text: string,
    terms: readonly Term[],
    private readonly from = 0,
  ) {
    this.#text = text;
    const spellings = terms.map(({ stem }, term) => ({ stem, term, isAscii: isAscii(stem) }));
    const others = spellings.filter(({ isAscii }) => !isAscii);
    if (others.length > 0 && text.includes("\\u", from))
      spellings.push(...others.map((other) => ({ ...other, stem: escaped(other.stem) })));
    const words: string[] = [];
    for (const spelling of spellings.sort((a, b) => b.stem.length - a.stem.length)) {
      const { stem } = spelling;
      const upper = stem.toUpperCase();
      words.push(stem, upper, upper[0] + stem.slice(1));
      for (const first of upper[0] === stem[0] ? [stem.charCodeAt(0)] : [stem.charCodeAt(0), upper.charCodeAt(0)]) {
        if (!this.#spellings.get(first)?.push(spelling)) this.#spellings.set(first, [spelling]);
      }
    }
    this.#places = scanner.open(text.slice(from)).stems(words);
    this.advance();
  }

  /** Whether the present hit is a word of the very length that was asked, and not one that only begins so. */
  isExact({ length }: Term): boolean {
    const last = this.#text.charCodeAt(this.at + length - 1);
    return last > 127 || (isAlphanumeric(last) && !isAlphanumeric(this.#text.charCodeAt(this.at + length)));
  }

  advance(): void {
    const text = this.#text;
    while (this.#next < this.#places.length) {
      const at = this.from + this.#places[this.#next++]!;
      for (const { stem, term, isAscii } of this.#spellings.get(text.charCodeAt(at)) ?? []) {
        if (isAscii ? !standsAt(stem, text, at) : text.slice(at, at + stem.length).toLowerCase() !== stem) continue;
        this.at = at;
        this.term = term;
        return;
      }
    }
    this.at = Number.POSITIVE_INFINITY;
  }
}

/** How much it says that one of `count` parts holds a term which `holding` of them hold. */
export function rarity(holding: number, count: number): number {
  // In whole steps, since runtimes may differ in the last bit of a logarithm.
  return Math.round(64 * Math.log(1 + (count - holding + 0.5) / (holding + 0.5))) / 64;
}
