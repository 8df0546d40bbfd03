// A log of any length in bounded memory. Each batch of it is boiled down to the lines that a cut several times as
// large would keep, with their true numbers; those are boiled down again as they pile up, and cut in the end.

import type { Preview } from "../../cut/preview.js";
import { FAILING } from "../../scan/flags.js";
import { decode, type Scanner } from "../../scan/index.js";
import { capLog, chooseLines, cutOversize, type LogCut, lineLimitOf } from "./cut.js";
import { type Choice, type Line, linesOf, readingOf } from "./lines.js";
import { cutToLength, MAX_CHARACTERS_A_TOKEN } from "./oversize.js";

/** A batch keeps this many times the final room, so that the final choice still has a choice. */
const SPARE = 3;
/** The kept lines are boiled down again after this many batches. */
const BATCHES_HELD = 16;

interface Held {
  readonly text: string;
  readonly index: number;
  readonly fails: boolean;
}

const joined = (lines: readonly Held[]): string => lines.map(({ text }) => text).join("\n");

export class Digest {
  private held: Held[] = [];
  private lineCount = 0;
  private failureCount = 0;
  private isExact = true;
  private batches = 0;
  /** What has come so far of a line that is longer than a batch. */
  private partial: Pick<Line, "text" | "flags"> | undefined;

  constructor(
    private readonly scanner: Scanner,
    private readonly cut: LogCut,
  ) {}

  private boil(text: string | Uint8Array, placeOf: (line: Line) => Omit<Held, "text">): Choice {
    const { scanner } = this;
    const maxTokens = SPARE * this.cut.maxTokens;
    const choice = chooseLines(scanner, text, { ...this.cut, maxTokens });
    for (const line of cutOversize(scanner, choice.lines, lineLimitOf(maxTokens)))
      this.held.push({ ...placeOf(line), text: detached(line.text) });
    return choice;
  }

  /** Adds whole lines, less the last one's line end. */
  addLines(bytes: Uint8Array): void {
    if (this.partial) {
      const firstEnd = bytes.indexOf(10);
      this.addPart(firstEnd < 0 ? bytes : bytes.subarray(0, firstEnd));
      const fails = (this.partial.flags & FAILING) !== 0;
      this.held.push({ text: this.partial.text, index: this.lineCount++, fails });
      if (fails) this.failureCount++;
      else this.isExact = false;
      this.partial = undefined;
      if (firstEnd >= 0) this.addLines(bytes.subarray(firstEnd + 1));
    } else {
      const above = this.lineCount;
      const batch = this.boil(bytes, ({ index, flags }) => ({ index: above + index, fails: (flags & FAILING) !== 0 }));
      this.lineCount += batch.lineCount;
      this.failureCount += batch.failureCount;
    }

    if (++this.batches % BATCHES_HELD !== 0) return;
    const { held } = this;
    this.held = [];
    this.boil(joined(held), ({ index }) => held[index]!);
  }

  /** Adds whole characters of a line that goes on. */
  addPart(bytes: Uint8Array): void {
    const { maxTokens, failures = [] } = this.cut;
    const raw = (this.partial?.text ?? "") + decode(bytes);
    const log = this.scanner.open(raw);
    const { text, flags, focus } = linesOf(log, log.showLine(readingOf(raw, failures, 0), 0), failures)[0]!;
    const length = maxTokens * MAX_CHARACTERS_A_TOKEN;
    this.partial = { text: detached(text.length > length ? cutToLength(text, focus, length) : text), flags };
  }

  finish(): Preview & { readonly lineCount: number } {
    const { scanner, cut, held, lineCount, failureCount, isExact } = this;
    return capLog(scanner, joined(held), { ...cut, origin: { lines: held, lineCount, failureCount, isExact } });
  }
}

/** A slice keeps its whole parent alive; a copy does not. */
function detached(text: string): string {
  return structuredClone(text);
}
