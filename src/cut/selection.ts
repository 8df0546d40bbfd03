// The lines that a cut keeps. Each brings the headings that it stands under, so none is ever seen under another's.
import type { OpenText } from "../scan/index.js";
import { matchingLines } from "../text/lines.js";
import { GAP_TOKENS, type Range } from "./excerpt.js";

/** The line that a line stands under; -1 if there is none. */
export type HeadingOf = (line: number) => number;

/** What the first lines, the last lines and the reported failures may each take of a cut's room, at most. */
const END_SHARE = 0.08;
const FAILURE_SHARE = 0.15;
/** The ends are kept to show what the text is and how it came out, for which this many lines are enough. */
const END_LINES = 4;
const MAX_FAILURES = 100;
/** A line this close to its heading is of a short record, such as a commit, which reads badly in pieces. */
const RECORD_LINES = 10;

/**
 * A failure as a command reports it, from the margin. Source that only speaks of one indents or quotes it. The
 * lookahead for a colon in the first word spares most lines the slow forms.
 */
const REPORTED =
  /^(?: *\d+[→\t])?(?:(?:--- )?FAIL(?:ED)?\b(?! *=)|ERROR[: ](?! *=)|Traceback \(most|(?=[^\s:]*:)(?:(?:panic|fatal|[Ee]rror(?:\[\w+\])?): \S+ |[\w.]{0,80}(?:Error|Exception): |[^\s:]{1,200}(?::\d+:(?:\d+:)?|\(\d+,\d+\):) (?:fatal )?error\b|[\w./-]{1,40}: [^\n]{0,300}(?:No such file or directory|Permission denied|command not found)))/gm;

export function reportedFailures(text: string, most: number = MAX_FAILURES): number[] {
  return matchingLines(text, REPORTED, most);
}

export class Selection {
  readonly #kept: Uint8Array;
  /** The tokens of each line that has been tried, since a line that does not fit may be tried many times. */
  readonly #tokens: Int32Array;
  #left: number;

  constructor(
    private readonly opened: OpenText,
    private readonly room: number,
    private readonly headingOf: HeadingOf,
  ) {
    this.#kept = new Uint8Array(opened.lineCount);
    this.#tokens = new Int32Array(opened.lineCount);
    this.#left = room - GAP_TOKENS;
  }

  /** The tokens that are not yet spent. */
  get left(): number {
    return this.#left;
  }

  has(line: number): boolean {
    return this.#kept[line] !== 0;
  }

  /** Keeps all of lines `from` up to `to` with their headings, if that leaves `spare` tokens. */
  take(from: number, to: number = from + 1, spare = 0): boolean {
    const before = this.#left;
    const added: number[] = [];
    let line = from;
    for (; line < to && this.#mayFit(spare); line++) if (!this.has(line)) added.push(this.#add(line));
    let heading = from < to ? this.headingOf(from) : -1;
    for (; heading >= 0 && !this.has(heading) && this.#mayFit(spare); heading = this.headingOf(heading))
      added.push(this.#add(heading));
    if (this.#left >= spare || (added.length === 0 && line >= to)) return true;
    for (const index of added) this.#kept[index] = 0;
    this.#left = before;
    return false;
  }

  /** Keeps lines from `from` on, up to `to`, for as long as `budget` lasts. Gives the first that it does not keep. */
  takeRun(from: number, to: number, budget: number = this.#left): number {
    const spare = Math.max(0, this.#left - budget);
    let line = from;
    while (line < to && this.take(line, line + 1, spare)) line++;
    return line;
  }

  /** Keeps those of `lines` that fit `budget`, each with what stands between it and a heading close above. */
  takeEach(lines: Iterable<number>, budget: number): void {
    const spare = Math.max(0, this.#left - budget);
    for (const line of lines) {
      let from = line;
      while (this.headingOf(from) >= Math.max(0, line - RECORD_LINES)) from = this.headingOf(from);
      if (!this.take(from, line + 1, spare)) this.take(line, line + 1, spare);
    }
  }

  /** What every cut keeps, so that a wrong guess at the text's kind is cheap: its ends, and the failures it reports. */
  takeAnchors(failures: readonly number[], endLines: number = END_LINES): void {
    const { lineCount } = this.opened;
    const count = Math.min(endLines, lineCount);
    this.takeRun(0, count, this.room * END_SHARE);
    const spare = Math.max(0, this.#left - GAP_TOKENS - this.room * END_SHARE);
    for (let line = lineCount - 1; line >= lineCount - count && this.take(line, line + 1, spare); ) line--;
    this.takeEach(failures, this.room * FAILURE_SHARE);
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

  #add(line: number): number {
    this.#tokens[line] ||= this.opened.tokens(line, line + 1);
    // A line may open a gap, shorten one or close one. Past the text's ends nothing is missing.
    this.#left -= this.#tokens[line]! + GAP_TOKENS * (1 - Number(this.has(line - 1)) - Number(this.has(line + 1)));
    this.#kept[line] = 1;
    return line;
  }

  /** The lines still to come may close two gaps. */
  #mayFit(spare: number): boolean {
    return this.#left + 2 * GAP_TOKENS >= spare;
  }
}
