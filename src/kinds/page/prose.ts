// Whether a text is written to be read, in any language: mostly letters, and few of the signs that code is full of.
import { isSource } from "../file/source.js";

const WINDOWS = 10;
const WINDOW = 240;
/** A shorter text is never cut or packed, so its kind changes nothing. */
const LEAST_LENGTH = 300;
/** Shorter output of a command is not cut, and is treated as well as data. */
const LEAST_OUTPUT = 8000;
/** In prose, at least this share of the characters are letters, and at most this share are the signs of code. */
const LEAST_LETTERS = 0.5;
const MOST_SIGNS = 0.015;

const ADDRESS = /\]\([^\s()]*\)?|https?:\/\/\S*/g;
const NOT_LETTERS = /[^\p{L}\p{M}]+/gu;
const SIGNS = /[{}=_<>\\]|;\n|\w\(/g;
const SENTENCE_END = /\p{L}{2}[.?!]\s+\p{Lu}|[。！？।؟]/u;
const HEADING = /^#{1,4} \S.*\n\r?\n/gm;

function isWordy(given: string, needsSentences: boolean): boolean {
  const window = given.replace(ADDRESS, "").replace(/ {2,}/g, " ");
  // The signs come first, since the patterns for letters are slow to compile and to run.
  if ((window.match(SIGNS)?.length ?? 0) > MOST_SIGNS * window.length) return false;
  if (needsSentences && !SENTENCE_END.test(window)) return false;
  return window.replace(NOT_LETTERS, "").length >= LEAST_LETTERS * window.length;
}

/** `needsSentences` is for a command's output, where lines of plain words are as likely a log or a listing. */
export function isProse(text: string, needsSentences: boolean): boolean {
  if (text.length < (needsSentences ? LEAST_OUTPUT : LEAST_LENGTH)) return false;
  const count = Math.min(WINDOWS, Math.floor(text.length / WINDOW));
  // A manual in Markdown may be more than half examples.
  const hasHeadings = (text.slice(0, 100 * WINDOW).match(HEADING)?.length ?? 0) >= 3;
  let needed = Math.ceil(count * (hasHeadings ? 0.15 : 0.5));
  for (let index = 0; needed > 0 && needed <= count - index; index++) {
    const start = Math.floor((index * text.length) / count);
    if (isWordy(text.slice(start, start + WINDOW), needsSentences)) needed--;
  }
  return needed === 0 && !(needsSentences && !hasHeadings && isSource(text));
}
