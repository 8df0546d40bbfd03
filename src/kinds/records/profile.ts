// What a marker says of all the rows, so that a model does not count or average those that it sees.

import { isFigure } from "../../parse/tables/header.js";
import type { Cell, Column, Table } from "../../parse/tables/table.js";
import { brief } from "../../text/clip.js";

/** The counts of a column's values are told if it has no more values than this, and no name or value is longer. */
const TOLD_VALUES = 6;
const TOLD_LENGTH = 40;

/** A text in quotes, unless it cannot be taken for another, nor for the punctuation around it. */
function spelt(cell: Cell): string {
  if (!cell) return cell === null ? "null" : "empty";
  const isPlain = cell === cell.trim() && cell !== "null" && cell !== "empty" && !/[,;:"()\p{C}]/u.test(cell);
  return isPlain ? cell : JSON.stringify(cell);
}

/** Whether a marker would show the words as they are. */
const survives = (words: string): boolean => brief(words, TOLD_LENGTH) === words && !/[[\]]/.test(words);

/** As in `status: 1600 paid, 400 refunded`. */
export function profileOf({ doubt, count }: Table, { name, isSure }: Column, cells: readonly Cell[]): string[] {
  const counts = new Map<Cell, number>();
  for (const cell of cells) if (counts.set(cell, (counts.get(cell) ?? 0) + 1).size > TOLD_VALUES) return [];
  const values = [...counts.keys()];
  if (doubt || !name || !isSure || counts.has(undefined) || counts.size < 2 || counts.size > count / 3) return [];
  if (values.every((cell) => !cell || isFigure(cell)) || ![name, ...values].map(spelt).every(survives)) return [];
  const each = [...counts].sort((a, b) => b[1] - a[1]).map(([cell, rows]) => `${rows} ${spelt(cell)}`);
  return [`${spelt(name)}: ${each.join(", ")}`];
}

export function cautionOf({ doubt, count }: Table, profile: readonly string[], noun: string): string {
  if (doubt) return "; the rows shown are not a fair sample";
  const among = profile.length > 0 ? ` (${profile.slice(0, 3).join("; ")})` : "";
  return `; of all ${count} ${noun}${among}, those shown are not a fair sample`;
}
