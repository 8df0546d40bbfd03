// What a pointer must say for a reader to find exactly its lines. A model cannot count lines, so it quotes them.
import { brief } from "../../text/clip.js";
import type { Target } from "../view/entries.js";
import type { Repeat } from "./repeats.js";

const QUOTE_LENGTH = 40;

/** A marker respells brackets, so two lines that differ only there would have one quote. */
const quoteOf = (line: string): string => brief(line, QUOTE_LENGTH).replaceAll("[", "⟦").replaceAll("]", "⟧");

const quoteCounts = new WeakMap<Target, Map<string, number>>();

/** The quote of a target's line, if it fits no other line there. */
function uniqueQuote(target: Target, line: number): string | undefined {
  let counts = quoteCounts.get(target);
  if (!counts) {
    counts = new Map();
    for (const quote of target.texts.join("\n").split("\n").map(quoteOf))
      counts.set(quote, (counts.get(quote) ?? 0) + 1);
    quoteCounts.set(target, counts);
  }
  const quote = quoteOf(target.lines.at(line)!);
  return /[\p{L}\p{N}]/u.test(quote) && counts.get(quote) === 1 && !quote.includes("pinfold") ? quote : undefined;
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
  while (!fromTop && from < to && !uniqueQuote(target, from + shift)) from++;
  while (!toEnd && from < to && !uniqueQuote(target, to - 1 + shift)) to--;
  if (from === to) return undefined;
  const first = fromTop ? "its start" : `"${uniqueQuote(target, from + shift)}"`;
  const last = toEnd ? "its end" : `"${uniqueQuote(target, to - 1 + shift)}"`;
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
