// Which units to keep: a text's passes, in order, until the room is spent.
import { CALLERS, type Doc, FAILURE, ODD, type Pass, type Range, URGENT, unitCount } from "./doc.js";
import { highest } from "./score.js";
import { GAP_TOKENS, Selection } from "./selection.js";

/** What every cut begins with, so that a wrong guess at the text's kind is cheap. */
export const ANCHORS: readonly Pass[] = [
  { take: "head", share: 0.08, most: 60 },
  { take: "tail", share: 0.08, most: 60 },
  { take: "failures", share: 0.15 },
];

/** A pass ends when this many units in a row have not fitted. */
const MOST_MISSES = 40;
/** What a section may take in one turn: two hits or so, since one alone costs less than the marker after it. */
const TURN_TOKENS = 28;
/** The section that has most to do with the question gets this many turns more for each of the others'. */
const ASKED_TURNS = 3;
/** A window is drawn to units with this share of the best score. The text's top counts as one with the second share. */
const DRAWS_WINDOW = 0.4;
const TOP_WORTH = 0.75;
/** This share of a window stands before the first unit that drew it. */
const LEAD_SHARE = 0.15;

function unitsWhere(count: number, test: (unit: number) => unknown): number[] {
  const units: number[] = [];
  for (let unit = 0; unit < count; unit++) if (test(unit)) units.push(unit);
  return units;
}

class Chooser {
  private readonly count: number;
  private readonly best: number;
  /** The largest unit that has ended a run. */
  blocking = 0;

  constructor(
    private readonly doc: Doc,
    private readonly scores: Float64Array,
    private readonly kept: Selection,
  ) {
    this.count = unitCount(doc);
    this.best = highest(scores);
  }

  run({ take, share = 1, most = Infinity, until = Infinity, least = 0, within, units, skip = 0 }: Pass): void {
    const { kept, count, scores, best } = this;
    const { flags } = this.doc;
    kept.spare = Math.max(0, kept.left - share * kept.room, best > 0 ? kept.room - until : 0);
    const flagged = (flag: number): number[] => unitsWhere(count, (unit) => flags[unit]! & flag);
    if (take === "head" || take === "run") this.takeRun(...(within ?? [0, count]), 1, skip, most);
    else if (take === "tail") this.takeRun(count - 1, -1, -1, skip, most);
    else if (take === "window") this.takeRun(this.windowStart(), count, 1, skip, most);
    else if (take === "turns") this.takeTurns(skip);
    else if (take === "each") this.takeEach(units!, most);
    else if (take === "failures") this.takeEach([...flagged(CALLERS), ...flagged(FAILURE)], most);
    // A dialog is most often the last thing in its tree.
    else if (take === "urgent") this.takeEach(flagged(URGENT).reverse(), most);
    else if (take === "odd") this.takeEach(flagged(ODD), most);
    else {
      const asked = unitsWhere(count, (unit) => scores[unit]! > least * best && !(flags[unit]! & skip));
      this.takeEach(
        asked.sort((a, b) => scores[b]! - scores[a]!),
        most,
      );
    }
  }

  private takeRun(from: number, to: number, step: 1 | -1, skip: number, most: number): void {
    const { kept, doc } = this;
    const limit = kept.left - most;
    for (let unit = from; unit !== to; unit += step) {
      if (doc.flags[unit]! & skip) continue;
      if (!kept.take(unit)) {
        this.blocking = Math.max(this.blocking, kept.price(unit));
        return;
      }
      kept.spare = Math.max(kept.spare, limit);
    }
  }

  private takeEach(units: readonly number[], most: number): void {
    const { kept, doc } = this;
    const limit = kept.left - most;
    let misses = 0;
    for (const unit of units) {
      const isTaken = (doc.around && kept.take(...doc.around(unit))) || kept.take(unit);
      misses = isTaken ? 0 : misses + 1;
      if (misses === MOST_MISSES) return;
      if (isTaken) kept.spare = Math.max(kept.spare, limit);
    }
  }

  /** So that a file with 500 hits does not crowd out one with a single hit. */
  private takeTurns(skip: number): void {
    const { kept, doc, scores, count, best } = this;
    const { sections = [0] } = doc;
    let open = sections.map((next, at) => {
      const to = sections[at + 1] ?? count;
      return {
        next,
        to,
        credit: 0,
        turn: TURN_TOKENS * (1 + (best && (ASKED_TURNS * highest(scores.subarray(next, to))) / best)),
      };
    });
    open.sort((a, b) => b.turn - a.turn);
    for (let misses = 0; open.length > 0 && misses < MOST_MISSES; ) {
      open = open.filter((section) => {
        for (
          section.credit += section.turn;
          section.credit > 0 && section.next < section.to && misses < MOST_MISSES;
        ) {
          const unit = section.next++;
          if (kept.has(unit) || doc.flags[unit]! & skip) continue;
          const to = Math.min(section.to, doc.around?.(unit)[1] ?? unit + 1);
          const before = kept.left;
          misses = kept.take(unit, to) ? 0 : misses + 1;
          // A smaller hunk may still fit; a single line that does not ends its section.
          if (misses > 0 && to - unit === 1) return false;
          section.credit -= before - kept.left;
          section.next = to;
        }
        return section.next < section.to;
      });
    }
  }

  /** Windows are compared as if each held as many units as fit at the top. */
  private windowStart(): number {
    const { kept, scores, count, best } = this;
    const room = kept.left - kept.spare - GAP_TOKENS;
    let height = 0;
    for (let left = room; height < count && left > 0; height++) left -= kept.price(height);
    const places = unitsWhere(count, (unit) => scores[unit]! > DRAWS_WINDOW * best);
    let most = places.reduce((sum, unit) => (unit < height ? sum + scores[unit]! : sum), TOP_WORTH * best);
    let [drawing, worth, behind, ahead] = [0, 0, 0, 0];
    for (const unit of places) {
      const start = Math.min(unit - Math.floor(height * LEAD_SHARE), count - height);
      for (; ahead < places.length && places[ahead]! < start + height; ahead++) worth += scores[places[ahead]!]!;
      for (; behind < ahead && places[behind]! < start; behind++) worth -= scores[places[behind]!]!;
      if (worth > most) [drawing, most] = [unit, worth];
    }
    // Near the text's end, the room that is not needed after that unit goes before it.
    let spare = room;
    for (let unit = drawing; unit < count && spare > 0; unit++) if (!kept.has(unit)) spare -= kept.price(unit);
    let start = drawing;
    for (let lead = Math.max(spare, LEAD_SHARE * room); start > 0 && kept.price(start - 1) <= lead; )
      lead -= kept.price(--start);
    return start;
  }
}

export interface Choice {
  readonly ranges: readonly Range[];
  /** The room that it did not spend, and the size of the largest unit that ended a run. */
  readonly left: number;
  readonly blocking: number;
}

export function choose(doc: Doc, scores: Float64Array, room: number, price: (unit: number) => number): Choice {
  const kept = new Selection(doc, room, price);
  const chooser = new Chooser(doc, scores, kept);
  // The first unit with a word of the caller's goes before all: its headings alone may cost more than a pass's share.
  const first = doc.flags.findIndex((flag) => (flag & CALLERS) !== 0);
  if (first >= 0) kept.take(first);
  for (const pass of doc.passes) chooser.run(pass);
  return { ranges: kept.ranges(), left: kept.left, blocking: chooser.blocking };
}
