// What a pointer must say for a reader to find exactly its lines. A model cannot count lines, so it quotes them.
import { brief } from "../../text/clip.js";
import type { Target } from "../view/entries.js";
import type { Repeat } from "./repeats.js";

const QUOTE_LENGTH = 40;

/** A marker respells brackets, so two lines that differ only there would have one quote. */
const quoteOf = (line: string): string => brief(line, QUOTE_LENGTH).replaceAll("[", "⟦").replaceAll("]", "⟧");

/** Each try searches the whole target, so a run is narrowed by at most this many lines at each end. */
const MOST_TRIES = 30;

/** What a quote leaves as it is: not white space, brackets, the `=` of a disarmed ref, or what was cut off. */
const WORD = /[^\s=⟦⟧…\ufffd]+/g;
/** A digit or a letter. The blocks outside ASCII are taken whole, since `\p{L}` is slow to compile. */
const LEGIBLE = /[\dA-Za-z\xc0-\u1fff\u3040-\ud7ff]/;

/** A target's line in quotation marks, if that fits no other line there. Only lines that hold its longest word can share it. */
function uniqueQuote({ lines, texts }: Target, line: number): string | undefined {
  const own = lines.at(line)!;
  const quote = quoteOf(own);
  const words = quote.match(WORD);
  if (!words || !LEGIBLE.test(quote) || quote.includes("pinfold")) return undefined;
  const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
  let count = 0;
  for (const text of texts) {
    for (let at = text.indexOf(longest); at >= 0 && count < 2; ) {
      const end = text.indexOf("\n", at);
      const other = text.slice(text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end);
      if (other === own || (words.every((word) => other.includes(word)) && quoteOf(other) === quote)) count++;
      at = end < 0 ? -1 : text.indexOf(longest, end);
    }
  }
  return count === 1 ? `"${quote}"` : undefined;
}

/** The repeat, narrowed to lines that can be quoted without doubt, with the words that say where it begins and ends. */
export function placed(repeat: Repeat): (Repeat & { readonly bounds: string }) | undefined {
  const { target, shift } = repeat;
  const { lines } = target;
  let { from, to } = repeat;
  // A call has several arguments, and no beginning or end that a reader would know.
  const isResult = target.of === "result";
  const fromTop = isResult && from + shift === 0;
  const toEnd = isResult && (to + shift === lines.count || lines.between(to + shift, lines.count).trim() === "");
  let first = fromTop ? "its start" : undefined;
  let last = toEnd ? "its end" : undefined;
  for (let tries = 0; !(first && last); tries++) {
    if (from >= to || tries === MOST_TRIES) return undefined;
    first ??= uniqueQuote(target, from + shift);
    last ??= uniqueQuote(target, to - 1 + shift);
    if (!first) from++;
    if (!last) to--;
  }
  return { from, to, target, shift, bounds: fromTop && toEnd ? "" : `, from ${first} to ${last}` };
}

/**
 * How lines `first` to `last` of a result are numbered, for a pointer to a copy that is numbered otherwise.
 * `undefined` where no range would say it.
 */
export function numberingOf(text: string, first: number, last: number, prefix?: RegExp): string | undefined {
  if (!prefix) return ", without its line numbers";
  const numbers = text
    .split("\n", last)
    .slice(first - 1)
    .map((line) => Number(prefix.exec(line)?.[1]));
  const isRange = numbers.every((number, at) => number === numbers[0]! + at);
  return isRange ? `, but numbered ${numbers[0]}-${numbers.at(-1)} here` : undefined;
}
