import type { Scanner } from "../../scan/index.js";

const NO_NUMBERS = /* @__PURE__ */ new Int32Array();

/** A text whose lines can be compared and quoted without splitting it. They count from 0. */
export class Lines {
  private constructor(
    readonly text: string,
    readonly fingerprints: Int32Array,
    private readonly starts: Int32Array,
    /** What stands before each line, where the text is known to be a numbered read. */
    readonly numberPrefix?: RegExp,
  ) {}

  static of(scanner: Scanner, text: string, numberPrefix?: RegExp): Lines {
    const opened = scanner.open(text);
    return new Lines(text, opened.fingerprints(), opened.starts(), numberPrefix);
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

  /** A line without the number that a reader gave it. */
  bare(line: number): string | undefined {
    return this.numberPrefix ? this.at(line)?.replace(this.numberPrefix, "") : this.at(line);
  }

  /** Lines `from` up to but not including `to`, less the last one's line end. */
  between(from: number, to: number): string {
    return this.text.slice(this.starts[from], this.starts[to]! - 1);
  }
}
