// Which rows of a table, or items of JSON, a cut prefers. Both go to the one chooser with these passes.

import { type Context, changed } from "../../cut/context.js";
import type { Doc, Pass, Range } from "../../cut/doc.js";
import { oddGroups } from "../../cut/odd.js";
import { highest } from "../../cut/score.js";
import { isFigure, isNothing } from "../../parse/tables/header.js";
import { type Cell, eachColumn, type Table } from "../../parse/tables/table.js";
import { mixedUnits } from "../../parse/tables/units.js";
import { profileOf, upTo } from "./profile.js";

/** The largest number is odd from this many times the mean, or the runner-up. An id that counts up reaches 2 and 1. */
const OVER_MEAN = 5;
const OVER_SECOND = 1.5;
/** Of the rows that are odd in one way, this many may be shown. */
const EXAMPLES = 20;
/** A row that scores under this share of the best one holds the question's words by chance. */
const LEAST_SCORE = 0.3;
const FIRST_ROWS = 3;

/** Whether a cell is empty, a word, or a number with some sign and unit. */
function shapeOf(cell: string | null): string {
  if (!cell || !isFigure(cell)) return !cell || isNothing(cell) || cell === "[]" ? "" : "word";
  const unit = cell.charCodeAt(cell.length - 1) > 57 || cell.endsWith("%") ? /^[\d.,]+ ?(\D{1,3})$/.exec(cell) : null;
  return unit?.[1] ?? (cell[0] === "-" ? "negative" : "number");
}

function outlier(cells: readonly Cell[]): number[][] {
  let [count, sum, largest, second, owner] = [0, 0, 0, 0, 0];
  cells.forEach((cell, row) => {
    if (!cell || !isFigure(cell)) return;
    const number = Number(cell) || Number.parseFloat(cell.replace(/^[^\d-]+|,/g, "")) || 0;
    count++;
    sum += Math.abs(number);
    second = Math.max(second, Math.min(number, largest));
    if (number > largest) [largest, owner] = [number, row];
  });
  const standsOut = largest > Math.min((OVER_MEAN * sum) / count, OVER_SECOND * second);
  return standsOut && 2 * count >= cells.length ? [[owner]] : [];
}

export interface Survey {
  /** One row for each way of being odd, the rarest first; then a second for each, and so on. */
  readonly odd: readonly number[];
  /** What can be said of each column. */
  readonly profile: readonly string[];
}

export function surveyOf(table: Table): Survey {
  const groups: number[][] = [];
  const profile: string[] = [];
  const filled = new Uint16Array(table.count);
  const adds = mixedUnits(table, upTo(table.count)).length === 0;
  eachColumn(table, (cells, column) => {
    const rare = oddGroups((note) =>
      cells.forEach((cell, row) => {
        if (cell === undefined) return;
        filled[row]!++;
        note(0, cell ?? "", row);
        note(1, shapeOf(cell), row);
      }),
    );
    groups.push(...rare, ...outlier(cells));
    profile.push(...profileOf(table, column, cells, adds));
  });
  // A record that lacks a key is odd too, and so is one with a key that few have, such as `error`.
  groups.push(...oddGroups((note) => filled.forEach((count, row) => void note(0, String(count), row))));
  groups.sort((a, b) => a.length - b.length);
  return { odd: upTo(EXAMPLES).flatMap((turn) => groups.flatMap((rows) => rows[turn] ?? [])), profile };
}

/** From this many rows on, no model adds them up rightly. A cut shows a short sample, and recall does the rest. */
export const LEAST_SAMPLED = 100;
/** In a sample, the tokens of the failing rows, of the odd ones, and of those at the ends. */
const SAMPLE = { failures: 600, odd: 600, ends: 400 };
/** Of rows that would take this many times the room, more of the first say nothing new: they get `FILLER` tokens. */
const VAST = 3;
const FILLER = 800;

/** `tables` are the units of each table's rows, which take `tokens` in all. */
export function rowPasses(
  tables: readonly Range[],
  odd: readonly number[],
  isSample: boolean,
  tokens: number,
  room: number,
): Pass[] {
  const first = ([from, to]: Range, most: number): number[] => upTo(Math.min(most, to - from), from);
  const ends = (most: number): number[] =>
    tables.flatMap(([from, to]) => [...first([from, to], most), ...first([Math.max(from, to - most), to], most)]);
  const each = Math.ceil(Math.max(0, isSample || tokens > VAST * room ? FILLER : room) / tables.length);
  const filled = tables.filter(([from, to]) => !isSample || to - from < LEAST_SAMPLED);
  const most = (part: keyof typeof SAMPLE): number => (isSample ? SAMPLE[part] : room);
  return [
    { take: "urgent", share: 0.5 },
    { take: "asked", most: 0 },
    { take: "each", units: ends(1) },
    { take: "failures", share: 0.2, most: most("failures") },
    { take: "each", units: odd, share: 0.3, most: most("odd") },
    { take: "asked", least: LEAST_SCORE, share: 0.6 },
    { take: "each", units: ends(FIRST_ROWS), most: most("ends") },
    { take: "asked", least: LEAST_SCORE },
    ...filled.map((rows): Pass => ({ take: "each", units: first(rows, each), most: each, share: 1 / filled.length })),
  ];
}

/** The number in "qty over 40". The rows that hold it are not the ones wanted, and would pass for them. */
const BOUND =
  /(?:\b(?:over|under|above|below|exceeds?|exceeding|than|at least|at most) |(?<![-=])[<>≤≥]=? ?|\bbetween [-$€£\d.,]+ and )[-$€£]?\d[\d.,]*(?![\w.,-])/gi;

export function withoutBounds(context: Context): Context {
  return changed(context, {
    asked() {
      const asked = context.asked();
      return { ...asked, question: asked.question.replace(BOUND, " "), said: asked.said.replace(BOUND, " ") };
    },
  });
}

/** A sample shows the rows that were asked about while they are no more than so many, or take no more characters. */
const ASKED = { rows: 25, characters: 5000, examples: 5 };

/** Rows that fit the question equally well are all shown, or only as examples: `5` in "the top 5" may be in hundreds. */
export function keepFewAsked({ starts }: Pick<Doc, "starts">, scores: Float64Array): void {
  const least = LEAST_SCORE * highest(scores);
  const asked = upTo(scores.length)
    .filter((unit) => scores[unit]! > least)
    .sort((a, b) => scores[b]! - scores[a]!);
  let [kept, characters] = [ASKED.examples, 0];
  for (const [at, unit] of asked.entries()) {
    characters += starts[unit + 1]! - starts[unit]!;
    if (at >= ASKED.rows && characters > ASKED.characters) break;
    if (scores[asked[at + 1]!] !== scores[unit]) kept = Math.max(kept, at + 1);
  }
  for (const unit of asked.slice(kept)) scores[unit] = 0;
}
