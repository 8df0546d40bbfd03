// A snapshot that the window cannot hold: its dialogs, the parts that were asked about, and then as much of its top as fits.
import { excerpt, fitted, GAP_TOKENS, type Range } from "../../cut/excerpt.js";
import type { Preview } from "../../cut/preview.js";
import { Hits, rarity } from "../asked/hits.js";
import { type Term, termsOf } from "../asked/terms.js";
import type { Context } from "../kind.js";
import { leadingLines } from "./snapshot.js";
import { endsOf, parentsOf } from "./tree.js";

/** What stands in front of the page, has the focus, or tells of an action's outcome. */
const URGENT = /^[^"]{0,300}(?:\b(?:alert)?dialog\b|\balert\b|modal)|\[active\]|\bfocused\b/i;
/** A line brings the largest element around it that has at most this many lines: its row, with the row's buttons. */
const AROUND_LINES = 16;
const DIALOG_LINES = 80;
/** The lines that were asked about get this share of the room. The rest shows the page from its top. */
const ASKED_SHARE = 0.7;

/** The lines that hold asked words, the rarest words first. */
function askedLines(text: string, lines: readonly string[], terms: readonly Term[]): number[] {
  const holding = terms.map(() => new Set<number>());
  let [line, end] = [0, lines[0]!.length];
  for (const hits = new Hits(text, terms); hits.at < text.length; hits.advance()) {
    while (end < hits.at) end += lines[++line]!.length + 1;
    holding[hits.term]!.add(line);
  }
  const scores = new Map<number, number>();
  holding.forEach((all, term) => {
    const score = terms[term]!.weight * rarity(all.size, lines.length);
    for (const at of all) scores.set(at, (scores.get(at) ?? 0) + score);
  });
  return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([at]) => at);
}

export function cutState(text: string, maxTokens: number, context: Context): Preview | undefined {
  const { scanner, ref } = context;
  const lines = text.split("\n");
  const asked = askedLines(text, lines, termsOf(context));
  const urgent = lines.flatMap((line, at) => (URGENT.test(line) ? at : []));
  const parents = parentsOf(lines);
  const ends = endsOf(parents);
  const opened = scanner.open(text);

  function around(line: number): Range {
    let top = line;
    while (parents[top]! >= 0 && ends[parents[top]!]! - parents[top]! <= AROUND_LINES) top = parents[top]!;
    return [top, Math.min(ends[top]!, line + AROUND_LINES)];
  }

  return fitted(maxTokens, (room) => {
    const kept = new Set<number>();
    let left = room - GAP_TOKENS;
    /** Keeps a range with the elements that it stands in, if that leaves `spare` tokens. */
    const take = ([from, to]: Range, spare = 0): boolean => {
      const added: number[] = [];
      for (let at = from; at < to; at++) if (!kept.has(at)) added.push(at);
      for (let at = parents[from]!; at >= 0 && !kept.has(at); at = parents[at]!) added.push(at);
      const gap = from === 0 || kept.has(from - 1) || added.length === 0 ? 0 : GAP_TOKENS;
      const price = added.reduce((sum, at) => sum + opened.tokens(at, at + 1), gap);
      if (price > left - spare) return false;
      left -= price;
      for (const at of added) kept.add(at);
      return true;
    };
    take([0, leadingLines(text)], room / 2);
    take([lines.length - 1, lines.length], room / 2);
    // An open dialog is most often the last thing in the tree.
    for (const line of urgent.toReversed()) take([line, Math.min(ends[line]!, line + DIALOG_LINES)], room / 2);
    const spare = left * (1 - ASKED_SHARE);
    for (const line of asked) if (left - spare > GAP_TOKENS) take(around(line), spare);
    for (let line = 0; line < lines.length && take([line, line + 1]); ) line++;
    const ranges = [...kept].map((line): Range => [line, line + 1]);
    return excerpt(scanner, opened, ranges, ref);
  });
}
