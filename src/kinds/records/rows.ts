// Which rows of a table, or items of JSON, a cut prefers. Both go to the one chooser with these passes.
import type { Pass, Range } from "../../cut/doc.js";
import { oddGroups } from "../../cut/odd.js";
import { isFigure, isNothing } from "../../parse/tables/header.js";
import { type Cell, eachColumn, type Table } from "../../parse/tables/table.js";
import { profileOf } from "./profile.js";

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
    profile.push(...profileOf(table, column, cells));
  });
  // A record that lacks a key is odd too, and so is one with a key that few have, such as `error`.
  groups.push(...oddGroups((note) => filled.forEach((count, row) => void note(0, String(count), row))));
  groups.sort((a, b) => a.length - b.length);
  return { odd: upTo(EXAMPLES).flatMap((turn) => groups.flatMap((rows) => rows[turn] ?? [])), profile };
}

const upTo = (length: number, from = 0): number[] => Array.from({ length }, (_, at) => from + at);

/** `tables` are the units of each table's rows. What room is left goes to their first rows, up to `filler` tokens. */
export function rowPasses(tables: readonly Range[], odd: readonly number[], filler: number): Pass[] {
  const first = ([from, to]: Range, most: number): number[] => upTo(Math.min(most, to - from), from);
  const ends = (most: number): number[] =>
    tables.flatMap(([from, to]) => [...first([from, to], most), ...first([Math.max(from, to - most), to], most)]);
  const each = Math.ceil(filler / tables.length);
  return [
    { take: "urgent", share: 0.5 },
    { take: "asked", most: 0 },
    { take: "each", units: ends(1) },
    { take: "failures", share: 0.2 },
    { take: "each", units: odd, share: 0.3 },
    { take: "asked", least: LEAST_SCORE, share: 0.6 },
    { take: "each", units: ends(FIRST_ROWS) },
    { take: "asked", least: LEAST_SCORE },
    ...tables.map((rows): Pass => ({ take: "each", units: first(rows, each), most: each, share: 1 / tables.length })),
  ];
}

/** Of rows that would take this many times the room, more of the first say nothing new: they get `FILLER` tokens. */
const VAST = 3;
const FILLER = 800;

export const fillerFor = (tokens: number, room: number): number => Math.ceil(tokens > VAST * room ? FILLER : room);
