// From a line's fingerprint to the latest place in the view where it stands.
import type { Target } from "./entries.js";

/** A slot is a fingerprint, its target's number and its line. No fingerprint in the index is 0. */
const FIELDS = 3;
const FIRST_BITS = 10;

export interface Place {
  readonly target: Target;
  readonly line: number;
}

/** One line in four is indexed, chosen by its content so that both copies choose alike. */
export const isSampled = (fingerprint: number): boolean => fingerprint !== 0 && (fingerprint & 0x300) === 0;

/** An open-addressed table, since a Map would cost an object for each line. */
export class ShownLines {
  private readonly targets: Target[] = [];
  private bits = FIRST_BITS;
  private slots = new Int32Array(FIELDS << FIRST_BITS);
  private count = 0;

  add(target: Target): void {
    const { fingerprints } = target.lines;
    const id = this.targets.push(target) - 1;
    // Backwards, so that a line which stands twice in one text is known by its first place.
    for (let line = fingerprints.length - 1; line >= 0; line--) {
      if (isSampled(fingerprints[line]!)) this.set(fingerprints[line]!, id, line);
    }
  }

  placeOf(fingerprint: number): Place | undefined {
    if (!isSampled(fingerprint)) return undefined;
    const { slots } = this;
    const at = this.slotOf(fingerprint);
    const target = slots[at] === 0 ? undefined : this.targets[slots[at + 1]!];
    return target && !target.gone ? { target, line: slots[at + 2]! } : undefined;
  }

  private slotOf(fingerprint: number): number {
    const { slots, bits } = this;
    let at = Math.imul(fingerprint, 0x9e3779b1) >>> (32 - bits);
    while (slots[FIELDS * at] !== 0 && slots[FIELDS * at] !== fingerprint) at = (at + 1) & ((1 << bits) - 1);
    return FIELDS * at;
  }

  private set(fingerprint: number, target: number, line: number): void {
    const { slots } = this;
    const at = this.slotOf(fingerprint);
    if (slots[at] === 0) this.count++;
    slots[at] = fingerprint;
    slots[at + 1] = target;
    slots[at + 2] = line;
    if (this.count < 1 << (this.bits - 1)) return;
    this.bits += 2;
    this.slots = new Int32Array(FIELDS << this.bits);
    this.count = 0;
    for (let old = 0; old < slots.length; old += FIELDS) {
      if (slots[old] !== 0) this.set(slots[old]!, slots[old + 1]!, slots[old + 2]!);
    }
  }
}
