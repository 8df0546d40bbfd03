// A log of any length in bounded memory. Each batch of it is boiled down to the lines that a cut several times as
// large would keep, with their true numbers; those are boiled down again as they pile up, and cut in the end.

import type { Preview } from "../../cut/preview.js";
import { decode, type Scanner } from "../../scan/index.js";
import { capLog, chooseLines, cutOversize, type LogCut, lineLimitOf } from "./cut.js";
import { linesOf, readingOf } from "./lines.js";
import { cutToLength, MAX_CHARACTERS_A_TOKEN } from "./oversize.js";

/** A batch keeps this many times the final room, so that the final choice still has a choice. */
const SPARE = 3;
/** The kept lines are boiled down again after this many batches. */
const BATCHES_HELD = 16;

export class Digest {
  private texts: string[] = [];
  private numbers: number[] = [];
  private lineCount = 0;
  private batches = 0;
  /** What has come so far of a line that is longer than a batch. */
  private partial = "";

  constructor(
    private readonly scanner: Scanner,
    private readonly cut: LogCut,
  ) {}

  private boil(text: string | Uint8Array, numberOf: (index: number) => number): number {
    const { scanner } = this;
    const maxTokens = SPARE * this.cut.maxTokens;
    const { lines, lineCount } = chooseLines(scanner, text, { ...this.cut, maxTokens });
    for (const line of cutOversize(scanner, lines, lineLimitOf(maxTokens))) {
      this.texts.push(detached(line.text));
      this.numbers.push(numberOf(line.index));
    }
    return lineCount;
  }

  /** Adds whole lines, less the last one's line end. */
  addLines(bytes: Uint8Array): void {
    const firstEnd = this.partial ? bytes.indexOf(10) : 0;
    if (this.partial) {
      this.addPart(firstEnd < 0 ? bytes : bytes.subarray(0, firstEnd));
      this.texts.push(this.partial);
      this.numbers.push(this.lineCount++);
      this.partial = "";
      if (firstEnd >= 0) this.addLines(bytes.subarray(firstEnd + 1));
    } else this.lineCount += this.boil(bytes, (index) => this.lineCount + index);

    if (++this.batches % BATCHES_HELD !== 0) return;
    const { texts, numbers } = this;
    this.texts = [];
    this.numbers = [];
    this.boil(texts.join("\n"), (index) => numbers[index]!);
  }

  /** Adds whole characters of a line that goes on. */
  addPart(bytes: Uint8Array): void {
    const { maxTokens, failures = [] } = this.cut;
    const raw = this.partial + decode(bytes);
    const log = this.scanner.open(raw);
    const { text, focus } = linesOf(log, log.showLine(readingOf(raw, failures, 0), 0), failures)[0]!;
    const length = maxTokens * MAX_CHARACTERS_A_TOKEN;
    this.partial = detached(text.length > length ? cutToLength(text, focus, length) : text);
  }

  finish(): Preview & { readonly lineCount: number } {
    const { scanner, cut, texts, numbers, lineCount } = this;
    return capLog(scanner, texts.join("\n"), { ...cut, numbering: [...numbers, lineCount] });
  }
}

/** A slice keeps its whole parent alive; a copy does not. */
function detached(text: string): string {
  return structuredClone(text);
}
