// The steps in which a ref is looked up. A replay answers recalls as it goes, so what is learnt of them is kept, and a
// thousand recalls read the history once.
import type { Place, Result, Step } from "../formats/message.js";
import { hashStep, hashText } from "../refs.js";
import type { Scanner } from "../scan/index.js";

export interface Entry {
  readonly result: Result;
  readonly place: Place;
  readonly step: Step;
}

interface Index {
  readonly entries: Entry[];
  /** How many steps have given their entries, and how many entries are in `byHash`. */
  steps: number;
  hashed: number;
  /** The positions of the results with each hash, from 1. */
  readonly byHash: Map<number, number[]>;
  readonly stepHashes: Map<Step, number>;
}

const indexes = new WeakMap<readonly Step[], Index>();

export class History {
  readonly #all: readonly Step[];
  readonly #index: Index;
  readonly #stepCount: number;
  readonly #resultCount: number;

  /** `steps` may grow later. This history stays those that it has now. */
  constructor(
    readonly scanner: Scanner,
    steps: readonly Step[],
  ) {
    const index: Index = indexes.get(steps) ?? {
      entries: [],
      steps: 0,
      hashed: 0,
      byHash: new Map(),
      stepHashes: new Map(),
    };
    indexes.set(steps, index);
    for (; index.steps < steps.length; index.steps++) {
      const step = steps[index.steps]!;
      for (const [at, { results }] of step.messages.entries()) {
        results.forEach(
          (result, place) =>
            void index.entries.push({ result, step, place: { message: step.start + at, result: place } }),
        );
      }
    }
    [this.#all, this.#index, this.#stepCount, this.#resultCount] = [steps, index, steps.length, index.entries.length];
  }

  get steps(): readonly Step[] {
    return this.#all.length === this.#stepCount ? this.#all : this.#all.slice(0, this.#stepCount);
  }

  resultAt(position: number): Entry | undefined {
    return position <= this.#resultCount ? this.#index.entries[position - 1] : undefined;
  }

  /** The results with this hash: the one at `position` if it is among them, or else all. */
  resultsWith(hash: number, position: number): Entry[] {
    const index = this.#index;
    for (; index.hashed < this.#resultCount; index.hashed++) {
      const { text, ownText = text } = index.entries[index.hashed]!.result;
      for (const own of new Set([text, ownText])) {
        const key = hashText(this.scanner, own);
        if (!index.byHash.get(key)?.push(index.hashed + 1)) index.byHash.set(key, [index.hashed + 1]);
      }
    }
    const positions = index.byHash.get(hash) ?? [];
    return (positions.includes(position) ? [position] : positions).flatMap((at) => this.resultAt(at) ?? []);
  }

  hashOf(step: Step): number {
    const { stepHashes } = this.#index;
    if (!stepHashes.has(step)) stepHashes.set(step, hashStep(this.scanner, step));
    return stepHashes.get(step)!;
  }
}
