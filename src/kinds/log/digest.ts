// A log of any length in bounded memory. Each batch of it is boiled down to the lines that a cut several times as
// large would keep, with their true numbers; those are boiled down again as they pile up, and cut in the end.

import type { Preview } from "../../cutting/preview.js";
import type { Scanner } from "../../scan/index.js";
import { decode } from "../../scan/scanner.js";
import { choose } from "./choose.js";
import { clean } from "./clean.js";
import { capLog, type LogCut, openLog } from "./cut.js";
import { cutToLength, focusOf } from "./oversize.js";

/** A batch keeps this many times the final room, so that the final choice still has a choice. */
const SPARE = 3;
/** The kept lines are boiled down again after this many batches. */
const BATCHES_HELD = 16;
/** Of a line that outlasts a batch, this many characters for each token of the final room are kept. */
const CHARACTERS_A_TOKEN = 16;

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
    const sheet = scanner.open(text);
    const maxTokens = SPARE * this.cut.maxTokens;
    const chosen = choose(openLog(scanner, sheet, text, { ...this.cut, maxTokens }), maxTokens);
    for (const line of chosen.sort((a, b) => a.index - b.index)) {
      this.texts.push(detached(line.text));
      this.numbers.push(numberOf(line.index));
    }
    return sheet.lineCount;
  }

  /** Adds whole lines, less the last one's line end. */
  addLines(bytes: Uint8Array): void {
    const firstEnd = this.partial ? bytes.indexOf(10) : 0;
    if (this.partial) {
      this.addPart(firstEnd < 0 ? bytes : bytes.subarray(0, firstEnd));
      this.texts.push(clean(this.partial));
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
    const line = this.partial + decode(bytes);
    const length = this.cut.maxTokens * CHARACTERS_A_TOKEN;
    this.partial = detached(cutToLength(line, focusOf(line, this.cut.failures ?? []), length));
  }

  finish(): Preview & { readonly lineCount: number } {
    const { scanner, cut, texts, numbers, lineCount } = this;
    return { ...capLog(scanner, texts.join("\n"), { ...cut, numbering: [...numbers, lineCount] }), lineCount };
  }
}

/** A slice keeps its whole parent alive; a copy does not. */
function detached(text: string): string {
  return structuredClone(text);
}
