// A scanner over either back end: it keeps track of which text is open, and turns weights into tokens.
import { codes } from "./codes.js";
import {
  type Backend,
  type LogReading,
  type OpenText,
  type Scanner,
  type Text,
  toTokens,
  toWeight,
} from "./scanner.js";

/** The calls on the open text. `List` is how a back end gives numbers, and `Marks` how it takes them. */
export interface Calls<List, Marks> {
  startOf(line: number): number;
  weighUpTo(from: number, to: number, enough: number): number;
  listFailures(): List;
  listNames(): List;
  listFingerprints(): List;
  listStarts(): List;
  listStems(allowed: Marks): List;
  cutLog(marks: Marks, lineLimit: number, room: number, fillGaps: boolean): List;
  listFailureLines(marks: Marks, lineLimit: number, most: number): List;
  showLine(marks: Marks, lineLimit: number, index: number): List;
  listLinesOfLines(): List;
}

export interface Engine<List = unknown, Marks = unknown> extends Pick<Scanner, "backend" | "tokens" | "hash"> {
  readonly calls: Calls<List, Marks>;
  /** Opens a text, and gives its number of lines. */
  load(text: Text): number;
  lines(from: number, to: number): string;
  pass(marks: ArrayLike<number>): Marks;
  read(list: List): Int32Array;
  /** Lets go of the text. */
  close(trapped: boolean): void;
}

class Opened implements OpenText {
  constructor(
    private readonly scanner: EngineScanner,
    readonly lineCount: number,
  ) {}

  private get engine(): Engine {
    if (this.scanner.opened !== this) throw new Error("pinfold: a text was used after its scanner had closed it");
    return this.scanner.engine;
  }

  private list(call: (calls: Engine["calls"], engine: Engine) => unknown): Int32Array {
    const { engine } = this;
    return engine.read(call(engine.calls, engine));
  }

  line(index: number): string {
    return this.engine.lines(index, index + 1);
  }

  lines(from: number, to: number): string {
    return this.engine.lines(from, to);
  }

  tokens(from: number, to: number, enough = Number.POSITIVE_INFINITY): number {
    const { calls } = this.engine;
    const start = calls.startOf(from);
    const end = calls.startOf(to) - (to === this.lineCount ? 1 : 0);
    return toTokens(calls.weighUpTo(start, end, toWeight(enough)), end - start);
  }

  tokensBetween(start: number, given: number): number {
    const { calls } = this.engine;
    const end = Math.min(given, calls.startOf(this.lineCount) - 1);
    return toTokens(calls.weighUpTo(start, end, Number.POSITIVE_INFINITY), end - start);
  }

  stems(words: readonly string[]): Int32Array {
    const { ofUnit } = codes();
    const allowed = new Int32Array(512);
    for (const word of words) {
      const first = 2 * ofUnit[word.charCodeAt(0)]!;
      for (let at = 1; at < 3; at++)
        allowed[first + at - 1]! |= at < word.length ? 1 << ofUnit[word.charCodeAt(at)]! : -1;
    }
    return this.list((calls, engine) => calls.listStems(engine.pass(allowed)));
  }

  failures(): Int32Array {
    return this.list((calls) => calls.listFailures());
  }

  names(): Int32Array {
    return this.list((calls) => calls.listNames());
  }

  fingerprints(): Int32Array {
    return this.list((calls) => calls.listFingerprints());
  }

  starts(): Int32Array {
    return this.list((calls) => calls.listStarts());
  }

  cutLog({ marks, lineLimit }: LogReading, room: number, fillGaps: boolean): Int32Array {
    return this.list((calls, engine) => calls.cutLog(engine.pass(marks), lineLimit, room, fillGaps));
  }

  failureLines({ marks, lineLimit }: LogReading, most: number): Int32Array {
    return this.list((calls, engine) => calls.listFailureLines(engine.pass(marks), lineLimit, most));
  }

  showLine({ marks, lineLimit }: LogReading, index: number): Int32Array {
    return this.list((calls, engine) => calls.showLine(engine.pass(marks), lineLimit, index));
  }

  linesOfLines(): Int32Array {
    return this.list((calls) => calls.listLinesOfLines());
  }
}

export class EngineScanner implements Scanner {
  readonly backend: Backend;
  opened: OpenText | undefined;
  private text: Text | undefined;

  constructor(readonly engine: Engine) {
    this.backend = engine.backend;
  }

  tokens(text: Text): number {
    return this.engine.tokens(text);
  }

  hash(text: string, seed: number): number {
    return this.engine.hash(text, seed);
  }

  open(text: Text): OpenText {
    // Bytes may have changed since they were opened.
    if (this.opened && typeof text === "string" && text === this.text) return this.opened;
    this.opened = undefined;
    this.opened = new Opened(this, this.engine.load(text));
    this.text = text;
    return this.opened;
  }

  close(trapped: boolean): void {
    this.opened = undefined;
    this.text = undefined;
    this.engine.close(trapped);
  }
}
