// The units that a cut keeps. Each brings the headings that it stands under, so none is ever seen under another's.
import { type Doc, ITEM, type Range, unitCount } from "./doc.js";

/** About what a gap's marker costs. */
export const GAP_TOKENS = 14;

export class Selection {
  readonly #kept: Uint8Array;
  #left: number;
  /** `take` leaves this many tokens for later passes. */
  spare = 0;

  constructor(
    private readonly doc: Doc,
    readonly room: number,
    readonly price: (unit: number) => number,
  ) {
    this.#kept = new Uint8Array(unitCount(doc));
    this.#left = room - GAP_TOKENS;
  }

  /** The tokens that are not yet spent. */
  get left(): number {
    return this.#left;
  }

  /** Past the text's ends nothing is missing, so that counts as kept. */
  has(unit: number): boolean {
    return this.#kept[unit] !== 0;
  }

  /** Keeps all of units `from` up to `to` with their headings, or nothing. */
  take(from: number, to: number = from + 1): boolean {
    const { parents } = this.doc;
    const before = this.#left;
    const added: number[] = [];
    let unit = from;
    for (; unit < to && this.#mayFit(); unit++) if (!this.has(unit)) added.push(this.#add(unit));
    let heading = parents[from]!;
    for (; heading >= 0 && !this.has(heading) && this.#mayFit(); heading = parents[heading]!)
      added.push(this.#add(heading));
    if (unit === to && (added.length === 0 || this.#left >= this.spare)) return true;
    for (const index of added) this.#kept[index] = 0;
    this.#left = before;
    return false;
  }

  ranges(): Range[] {
    const ranges: Range[] = [];
    for (let from = this.#kept.indexOf(1); from >= 0; ) {
      const gap = this.#kept.indexOf(0, from);
      ranges.push([from, gap < 0 ? this.#kept.length : gap]);
      from = gap < 0 ? -1 : this.#kept.indexOf(1, gap);
    }
    return ranges;
  }

  #add(unit: number): number {
    // A unit may open a gap, shorten one or close one.
    const gap = this.doc.isSample && this.doc.flags[unit]! & ITEM ? 0 : GAP_TOKENS;
    this.#left -= this.price(unit) + gap * (1 - Number(this.has(unit - 1)) - Number(this.has(unit + 1)));
    this.#kept[unit] = 1;
    return unit;
  }

  /** The units still to come may close two gaps. */
  #mayFit(): boolean {
    return this.#left + 2 * GAP_TOKENS >= this.spare;
  }
}
