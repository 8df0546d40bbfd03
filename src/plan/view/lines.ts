import type { Scanner } from "../../scan/index.js";

const NO_NUMBERS = /* @__PURE__ */ new Int32Array();

/** A text whose lines can be compared and quoted without splitting it. They count from 0. */
export class Lines {
  private constructor(
    readonly text: string,
    readonly fingerprints: Int32Array,
    private readonly starts: Int32Array,
  ) {}

  static of(scanner: Scanner, text: string): Lines {
    const opened = scanner.open(text);
    return new Lines(text, opened.fingerprints(), opened.starts());
  }

  /** A text to none of whose lines a pointer may lead. */
  static unread(text: string): Lines {
    return new Lines(text, NO_NUMBERS, NO_NUMBERS);
  }

  get count(): number {
    return this.fingerprints.length;
  }

  at(line: number): string | undefined {
    return line >= 0 && line < this.count ? this.between(line, line + 1) : undefined;
  }

  /** Lines `from` up to but not including `to`, less the last one's line end. */
  between(from: number, to: number): string {
    return this.text.slice(this.starts[from], this.starts[to]! - 1);
  }
}
