// One pass over the records of a table or a JSON list, which remembers only those that a cut could show.

import { Hits, rarity } from "../../cut/hits.js";
import type { Term } from "../../cut/terms.js";
import type { Table } from "../../parse/tables/index.js";
import { type Row, Tally } from "./tally.js";

/** The records that hold the same set of terms. */
interface Group {
  readonly terms: readonly number[];
  readonly rows: Row[];
}

const LAST_ROWS = 3;
const MOST_GROUPS = 1000;
const ROWS_A_GROUP = 100;
/** A record that scores under this share of the best one holds the question's words by chance. */
const LEAST_SCORE = 0.3;
/** The most of the room that the records asked about may take, and the failed and odd ones. The first get the rest. */
const ASKED_SHARE = 0.6;
const ODD_SHARE = 0.4;

/** Of records that would take this many times the room, more of the first say nothing new: they get `FILLER` tokens. */
const VAST = 3;
const FILLER = 800;

/** The first of each group, then the second of each, so that no large group crowds out a small one. */
function inTurns(groups: readonly (readonly Row[])[]): Row[] {
  const turns: Row[] = [];
  for (let turn = 0, left = groups; left.length > 0; turn++) {
    left = left.filter((rows) => turn < rows.length);
    for (const rows of left) turns.push(rows[turn]!);
  }
  return turns;
}

export class Survey {
  readonly count: number;
  readonly #table: Table;
  readonly #tally: Tally;
  readonly #failed: Row[] = [];
  readonly #groups = new Map<number | string, Group>();
  readonly #terms: readonly Term[];
  /** For each term, how many records hold it. */
  readonly #holding: number[];
  readonly #most: number;
  /** How many more records the large groups may hold between them. */
  #spare: number;
  readonly #hits: Hits;

  /** No more than `most` rows will be shown. One that `matters`, as a failure does, comes before those that are only odd. */
  constructor(table: Table, terms: readonly Term[], most: number, matters: (row: Row) => boolean) {
    const { count, text } = table;
    this.count = count;
    this.#table = table;
    this.#tally = new Tally(table.columns);
    this.#terms = terms;
    this.#holding = terms.map(() => 0);
    this.#most = this.#spare = most;
    this.#hits = new Hits(text.slice(0, count && table.row(count - 1).end), terms, count && table.row(0).start);
    for (let index = 0; index < count; index++) {
      const row = this.row(index);
      this.#tally.add(row, table.cells(index));
      if (matters(row) && this.#failed.length < most) this.#failed.push(row);
      if (this.#hits.at < row.end) this.#noteTerms(row);
    }
  }

  row(index: number): Row {
    const { start, end } = this.#table.row(index);
    return { index, start, end };
  }

  #noteTerms(row: Row): void {
    const terms: number[] = [];
    for (const hits = this.#hits; hits.at < row.end; hits.advance()) {
      if (hits.at >= row.start && !terms.includes(hits.term)) terms.push(hits.term);
    }
    for (const term of terms) this.#holding[term]!++;
    // Most records hold one term, and a number is the quicker key.
    const key = terms.length === 1 ? terms[0]! : String.fromCharCode(...terms);
    const group = this.#groups.get(key);
    if (!group && this.#groups.size < MOST_GROUPS) this.#groups.set(key, { terms, rows: [row] });
    else if (group && (group.rows.length < ROWS_A_GROUP || this.#spare-- > 0)) group.rows.push(row);
  }

  #asked(): Row[] {
    // A word that most records hold, such as the name of a key, tells none apart.
    const worth = this.#holding.map((holding, term) =>
      holding > this.count / 2 ? 0 : this.#terms[term]!.weight * rarity(holding, this.count),
    );
    const scored = Array.from(this.#groups.values(), ({ terms, rows }) => {
      return { rows, score: terms.reduce((sum, term) => sum + worth[term]!, 0) };
    }).sort((a, b) => b.score - a.score);
    const [best, ...others] = scored.filter(({ score }) => score > LEAST_SCORE * scored[0]!.score);
    // All that match best come early: the question may well be about their sum.
    const rows = best?.rows ?? [];
    const rest = inTurns(others.map((group) => group.rows));
    return rows.slice(0, 1).concat(rest.slice(0, LAST_ROWS), rows, rest);
  }

  /** The records to show, in order. `gap` is the price of the marker that a record away from the others brings. */
  choose(room: number, price: (row: Row) => number, gap: number): Row[] {
    const kept = new Map<number, Row>();
    let left = room;
    const take = (rows: readonly Row[], share: number): void => {
      const spare = Math.max(0, left - share * room);
      for (const row of rows) {
        if (kept.has(row.index)) continue;
        const joins = row.index === 0 || kept.has(row.index - 1) || kept.has(row.index + 1);
        const cost = price(row) + (joins ? 0 : gap);
        if (cost > left - spare) return;
        left -= cost;
        kept.set(row.index, row);
      }
    };
    const first = Array.from({ length: Math.min(this.count, this.#most) }, (_, index) => this.row(index));
    const last = first.slice(0, LAST_ROWS).map(({ index }) => this.row(this.count - 1 - index));
    const failed = this.#failed.length < this.count ? this.#failed : [];
    const asked = this.#asked();
    take(asked.slice(0, 1), 1);
    take(first.slice(0, 1), 1);
    take(last.slice(0, 1), 1);
    take(asked, ASKED_SHARE * (left / room));
    take(inTurns([failed.slice(0, ROWS_A_GROUP), ...this.#tally.odd()]).concat(failed), ODD_SHARE);
    take(first.slice(0, LAST_ROWS), 1);
    take(last, 1);
    take(asked, 1);
    const isVast = last[0] && this.count * price(last[0]) > VAST * room;
    take(first, isVast ? Math.min(1, FILLER / room) : 1);
    return [...kept.values()].sort((a, b) => a.index - b.index);
  }

  /** What a model must know before it counts or averages what it sees. */
  caution(noun: string): string {
    if (this.#table.doubt) return "the rows shown are not a fair sample";
    const counts = this.#tally.counts();
    const among = counts.length > 0 ? ` (${counts.join("; ")})` : "";
    return `of all ${this.count} ${noun}${among}, those shown are not a fair sample`;
  }
}
