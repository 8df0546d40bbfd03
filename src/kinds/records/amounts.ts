// The numbers in one field, bare or as in `$91,000.00`, `100%` and `9800ms`, and which of them stand out.

/** The largest is odd from this many times the mean, or the runner-up. An id that counts up reaches 2 and 1. */
const OVER_MEAN = 5;
const OVER_SECOND = 1.5;
const LONGEST_UNIT = 3;
const MOST_UNITS = 8;
/** A unit is odd where at most this share of the numbers have it. */
const ODD_UNIT_SHARE = 0.05;

const UNIT = /^ ?[a-z%]+$/i;
const [COMMA, POINT] = [44, 46];
const isCurrency = (code: number): boolean => code === 36 || code === 163 || code === 0x20ac;

export class Amounts<Owner> {
  #count = 0;
  #sum = 0;
  #largest = 0;
  #second = 0;
  #largestOwner: Owner | undefined;
  readonly #units = new Map<string, { count: number; readonly first: Owner }>();

  /** Only the part before the point is read. What only begins like a number, as a date does, is passed over. */
  note(owner: Owner, text: string): void {
    const end = text.length;
    let at = isCurrency(text.charCodeAt(0)) ? 1 : 0;
    const first = at;
    let number = 0;
    for (let isFraction = false; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === POINT) isFraction = true;
      else if (code >= 48 && code <= 57) number = isFraction ? number : number * 10 + code - 48;
      else if (code !== COMMA) break;
    }
    if (at === first || end - at > LONGEST_UNIT) return;
    if (at < end) {
      const unit = text.slice(at, end);
      const known = this.#units.get(unit);
      if (known) known.count++;
      else if (!UNIT.test(unit)) return;
      else if (this.#units.size < MOST_UNITS) this.#units.set(unit, { count: 1, first: owner });
    }
    this.#count++;
    this.#sum += number;
    this.#second = Math.max(this.#second, Math.min(number, this.#largest));
    if (number <= this.#largest) return;
    this.#largest = number;
    this.#largestOwner = owner;
  }

  /** Nothing is odd unless most of the field's `seen` values are numbers. */
  odd(seen: number): Owner[] {
    if (this.#count < seen / 2) return [];
    const rare = [...this.#units.values()].filter(({ count }) => count <= ODD_UNIT_SHARE * this.#count);
    const standsOut = this.#largest >= Math.min((OVER_MEAN * this.#sum) / this.#count, OVER_SECOND * this.#second);
    return [...(standsOut && this.#largestOwner ? [this.#largestOwner] : []), ...rare.map(({ first }) => first)];
  }
}
