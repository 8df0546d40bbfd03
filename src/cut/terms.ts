// The words that say what an agent is after: those of its call, of the user's question and of its own last text.
// Only patterns are used, and no segmenter or locale, so that every runtime finds the same words.
import { remembered } from "../remembered.js";
import type { Context } from "./context.js";

export interface Term {
  /** What is looked for, in lower case: a word without its ending, or two characters of a script without spaces. */
  readonly stem: string;
  /** The length of the word as it was asked. */
  readonly length: number;
  readonly weight: number;
  /** The terms that came right after it, by index. Found together again, they are a phrase. */
  readonly next: Set<number>;
}

/** The assistant's words count for less, since they also tell of what it has finished. */
const SAID_WEIGHT = 0.6;
/** Each source gives at most this many terms. More slow the search, and a long text's later words say less. */
const TERMS_A_SOURCE = 32;
/** Of a longer source only both ends are read: a question stands before or after what was pasted. */
const SOURCE_LENGTH = 2000;

const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = "[\\p{L}\\p{M}\\p{N}]";
const ANY_WORD = `((?:(?=${LETTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${LETTER})+`;
/** That pattern takes milliseconds to compile, and is needless for ASCII with punctuation, arrows and boxes. */
const BEYOND_ASCII = /[^\0-\xa9\u2000-\u206f\u2190-\u23ff\u2500-\u2775]/;
const ASCII_WORD = /[A-Za-z\d]+/g;
let anyWord: RegExp | undefined;
/** In Japanese these spell the grammar. */
const HIRAGANA = /^\p{sc=Hiragana}+$/u;
/** A page's address is about all of the page, and so chooses no part of it. */
const ADDRESS = /\bhttps?:\/\/[^\s#]*/g;
/** The number in "the top 5" says how many are wanted, and not which. */
const HOW_MANY = /(?<=\b(?:top|first|last|bottom|limit) )\d{1,3}\b/gi;

/** The English words of any request. In other languages such words count for little by being all over the text. */
const FILLER = /* @__PURE__ */ new Set(
  /* @__PURE__ */ `a about all also an and any are as at be been briefly but by can could did do does explain fetch find for from give
  had has have he her here his how i if in into is it its just know let ll look many me much my need next no not now
  of on or our out page please read s say says see she should show so some summarise summarize summary t tell than that the their them then there these
  they this those to up url us want was we were what when where which who why will with work works would you your`.split(
    /\s+/,
  ),
);

/** A filler is meant where it is written as a name is: `WITH`, `the If node`, `"for"`, `find()`. */
function isFiller(word: string, source: string, at: number): boolean {
  if (!FILLER.has(word.toLowerCase())) return false;
  const isInSentence = /[a-z] $/.test(source.slice(Math.max(0, at - 2), at));
  const isCapitals = word.length > 1 && (word === word.toUpperCase() || (isInSentence && /^[A-Z]/.test(word)));
  return !isCapitals && !/[`"(_]/.test(source[at + word.length] ?? "") && !/[._]/.test(source[at - 1] ?? "");
}

const stemOf = /* @__PURE__ */ remembered((word): string => {
  if (/\d/.test(word)) return word;
  // Outside English, an ending is seldom longer than two letters.
  if (/[^a-z]/.test(word)) return word.length > 5 ? word.slice(0, -2).toWellFormed() : word;
  return word.replace(/(?<=.{4})(?:ies|ing|e?ly|e[sd]|[esy])$/, "");
});

function* wordsOf(whole: string): Generator<[stem: string, length: number]> {
  const half = SOURCE_LENGTH / 2;
  const ends = whole.length > SOURCE_LENGTH ? `${whole.slice(-half)}\n${whole.slice(0, half)}` : whole;
  const source = ends.replace(ADDRESS, " ").replace(HOW_MANY, " ");
  const isAscii = !BEYOND_ASCII.test(source);
  if (!isAscii) anyWord ??= new RegExp(ANY_WORD, "gu");
  for (const { 0: word, 1: unspaced, index } of source.matchAll(isAscii ? ASCII_WORD : anyWord!)) {
    if (unspaced) {
      const characters = [...word];
      for (let at = 0; at < Math.max(1, characters.length - 1); at++) {
        const pair = characters[at] + (characters[at + 1] ?? "");
        if (!HIRAGANA.test(pair)) yield [pair, pair.length];
      }
    } else if (!isFiller(word, source, index)) yield [stemOf(word.toLowerCase()), word.length];
  }
}

export function termsOf({ asked, action }: Pick<Context, "asked" | "action">): Term[] {
  const { question, said, did = "" } = asked();
  const terms: Term[] = [];
  const indexes = new Map<string, number>();
  const sources = [
    [question, 1],
    // Like an address, a file's name or a command line is about all of the text, and chooses no part of it.
    [action.isShell ? "" : action.paths.reduce((text, path) => text.replaceAll(path, " "), action.texts.join("\n")), 1],
    [said, SAID_WEIGHT],
    [did, SAID_WEIGHT],
  ] as const;
  for (const [source, weight] of sources) {
    const most = terms.length + TERMS_A_SOURCE;
    let previous: Term | undefined;
    for (const [stem, length] of wordsOf(source)) {
      if (!indexes.has(stem)) {
        if (terms.length === most) break;
        indexes.set(stem, terms.push({ stem, length, weight, next: new Set() }) - 1);
      }
      previous?.next.add(indexes.get(stem)!);
      previous = terms[indexes.get(stem)!];
    }
  }
  return terms;
}
