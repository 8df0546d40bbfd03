// The places where a text holds the asked terms, found in one pass and one at a time, so that none need be stored.
import type { Term } from "./terms.js";

/** A shorter stem matches only as a whole word: `art` is not to find `article`. */
const SHORTEST_PREFIX = 4;

const isAscii = (text: string): boolean => /^[a-z\d]+$/.test(text);

/** As JSON writers spell it that keep to ASCII. */
function escaped(stem: string): string {
  return stem.replace(/[^a-z\d]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function patternOf(spellings: readonly string[]): RegExp {
  const longestFirst = spellings.toSorted((a, b) => b.length - a.length);
  const words = longestFirst.filter(isAscii).map((stem) => {
    if (/\d$/.test(stem)) return `${stem}(?!\\d)`;
    return stem.length < SHORTEST_PREFIX ? `${stem}(?=s?(?![a-z]))` : stem;
  });
  const others = longestFirst.filter((stem) => !isAscii(stem)).map((stem) => stem.replaceAll("\\", "\\\\"));
  // Checking the word's start after the match lets the engine skip ahead by the first letters.
  return new RegExp([...words, ...others].join("|") || "(?!)", "gi");
}

function isAlphanumeric(code: number): boolean {
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

export class Hits {
  /** Where the present hit starts; `Infinity` after the last. */
  at = -1;
  /** The index of its term. */
  term = 0;
  readonly #text: string;
  readonly #indexes = new Map<string, number>();
  readonly #pattern: RegExp;

  constructor(text: string, terms: readonly Term[], from = 0) {
    this.#text = text;
    const hasEscapes = terms.some(({ stem }) => !isAscii(stem)) && text.includes("\\u");
    terms.forEach(({ stem }, index) => {
      this.#indexes.set(stem, index);
      if (hasEscapes) this.#indexes.set(escaped(stem), index);
    });
    this.#pattern = patternOf([...this.#indexes.keys()]);
    this.at = from - 1;
    this.advance();
  }

  /** Whether the present hit is a word of the very length that was asked, and not one that only begins so. */
  isExact({ length }: Term): boolean {
    const last = this.#text.charCodeAt(this.at + length - 1);
    return last > 127 || (isAlphanumeric(last) && !isAlphanumeric(this.#text.charCodeAt(this.at + length)));
  }

  advance(): void {
    const text = this.#text;
    for (;;) {
      // Pairs of characters overlap, so the search goes on inside the last hit.
      this.#pattern.lastIndex = this.at + 1;
      const found = this.#pattern.exec(text);
      this.at = found?.index ?? Number.POSITIVE_INFINITY;
      if (!found) return;
      if (isAlphanumeric(text.charCodeAt(this.at - 1)) && isAlphanumeric(text.charCodeAt(this.at))) continue;
      const term = this.#indexes.get(found[0]) ?? this.#indexes.get(found[0].toLowerCase());
      if (term === undefined) continue;
      this.term = term;
      return;
    }
  }
}

/** How much it says that one of `count` parts holds a term which `holding` of them hold. */
export function rarity(holding: number, count: number): number {
  // In whole steps, since runtimes may differ in the last bit of a logarithm.
  return Math.round(64 * Math.log(1 + (count - holding + 0.5) / (holding + 0.5))) / 64;
}
