// A log whose lines are cleaned and priced only when they are asked for: most never are.
import { codeAt, hashLetters, lineCount, pastBlanks, startOf } from "#kernels";
import { flagLines, flagsBetween, lineAt } from "../failures.ts";
import { ASKED, CALLERS, ODD, RED } from "../flags.ts";
import { endOf, standsAt } from "../read.ts";
import { weighUpTo } from "../trim.ts";
import { CLOSE_BRACKET, lesser, OPEN_BRACKET, SPACE, WEIGHT_OF_A_TOKEN } from "../units.ts";
import { beginsAsPassing, endsAsPassing } from "./passing.ts";
import { endOfPiece, Frame, findFrame, isRunnersStamp, pastEscapes, pastTime } from "./terminal.ts";

/** A logger's tag, as in `[info]   at …`, is no longer than this. */
const TAG_LENGTH: i32 = 10;
/** A CI runner's own commands, such as `##[group]`, are looked for in this many lines at either end. */
const RUNNER_LINES: i32 = 64;

export const BLANK: i32 = -1;

/** Where the parts of a line stand. */
export class Layout extends Frame {
  index: i32 = 0;
  /** Its first unit that prints, after a time and a logger's tag. */
  ink: i32 = 0;
  /** The white space before that; BLANK if there is nothing after it. */
  indent: i32 = 0;
  /** Whether some of its frames were overwritten. */
  framed: bool = false;

  read(index: i32): void {
    const start = startOf(index);
    const end = endOf(index);
    const body = pastTime(start);
    findFrame(body, end, this);
    this.index = index;
    this.framed = this.from > body;
    this.findInk();
    if (!this.framed && !isRunnersStamp(start, body)) this.from = start;
  }

  private findInk(): void {
    const to = this.to;
    let at = pastEscapes(this.from, to);
    if (codeAt(at) === OPEN_BRACKET) {
      let end = pastEscapes(at + 1, to);
      for (let length = 1; length < TAG_LENGTH && end < to && codeAt(end) !== CLOSE_BRACKET; length++) {
        end = pastEscapes(end + 1, to);
      }
      if (end < to && codeAt(end) === CLOSE_BRACKET) {
        end = pastEscapes(end + 1, to);
        if (end === to || codeAt(end) === SPACE) at = pastEscapes(lesser(end + 1, to), to);
      }
    }
    let indent = 0;
    while (at < to && codeAt(at) <= SPACE) {
      const end = pastBlanks(at + 1, to);
      indent += end - at;
      at = pastEscapes(end, to);
    }
    this.ink = at;
    this.indent = at < to ? indent : BLANK;
  }
}

export class Line extends Layout {
  /** What it costs as it is shown, with its line end. */
  tokens: f64 = 0;
  oversize: bool = false;
  passing: bool = false;
  flags: i32 = 0;
  /** The hash of its letters, so that lines which differ only in their numbers are alike. */
  letters: i32 = 0;
  /** When it was chosen; the lowest is the most wanted. */
  rank: i32 = 0;
  /** The line that it was read for, as a heading. */
  heads: Line | null = null;
}

export class Log {
  /** Of each line, as the scan found them: some may stand in a frame that was overwritten. */
  readonly flags: Uint16Array = new Uint16Array(lineCount());
  /** The lines that have any, in order. */
  flagged: i32[];
  /** A line over this many tokens is cut to it. */
  private readonly lineLimit: f64;
  /** 1 if the log has a CI runner's commands, 0 if not, and -1 until they are looked for. */
  private runner: i32 = -1;

  /** `marks` are as index.ts says. */
  constructor(marks: Int32Array, lineLimit: f64) {
    this.lineLimit = lineLimit;
    this.flagged = [];
    this.flagged = flagLines(this.flags);
    if (marks.length > 0) this.mark(marks);
  }

  private mark(marks: Int32Array): void {
    const flags = this.flags;
    const frame = new Frame();
    for (let at = 0, line = 0; at < marks.length; at++) {
      const offset = marks[at]! >> 1;
      line = lineAt(offset, line);
      findFrame(startOf(line), endOf(line), frame);
      if (offset >= frame.from) flags[line] = flags[line]! | (marks[at]! & 1 ? ASKED : CALLERS);
    }
    this.flagged = [];
    for (let line = 0; line < flags.length; line++) if (flags[line] !== 0) this.flagged.push(line);
  }

  /** Whether a runner's stamps are known for what they are; otherwise they stay on failure lines. */
  private isFromRunner(): bool {
    if (this.runner < 0) this.runner = hasRunnersCommands() ? 1 : 0;
    return this.runner === 1;
  }

  line(index: i32): Line {
    const line = new Line();
    line.read(index);
    let flags: i32 = this.flags[index]!;
    if (line.framed && flags !== 0) flags &= RED | CALLERS | ASKED | ODD | flagsBetween(line.from, line.to);
    line.letters = hashLetters(line.ink, line.to);
    if (flags !== 0 && !line.framed && line.from > startOf(index) && !this.isFromRunner()) line.from = startOf(index);
    const endsWell = this.price(line);
    const begins = pastEscapes(line.from, line.to);
    line.passing =
      !(flags & CALLERS) &&
      (endsWell || beginsAsPassing(line.ink, line.to) || (begins < line.ink && beginsAsPassing(begins, line.to)));
    line.flags = line.passing ? flags & ASKED : flags;
    return line;
  }

  /** Sets the line's tokens, and gives whether its last words say that it passed. */
  private price(line: Line): bool {
    const limit = this.lineLimit * WEIGHT_OF_A_TOKEN;
    const to = line.to;
    let weight: f64 = 0;
    let end = line.from;
    let endsWell = false;
    for (let at = pastEscapes(end, to); at < to && weight <= limit; at = pastEscapes(end, to)) {
      end = endOfPiece(at, to);
      // A line end may join the token before it, so it is weighed with it where they stand together.
      weight += weighUpTo(at, end === to && line.index + 1 < lineCount() ? end + 1 : end, limit - weight);
      endsWell = endsAsPassing(at, end, at > line.from) || (endsWell && hashLetters(at, end) === 0);
    }
    if (end < to || end === line.from) weight += WEIGHT_OF_A_TOKEN * (line.indent === BLANK ? 0.5 : 1);
    line.oversize = weight > limit;
    line.tokens = line.oversize ? this.lineLimit : Math.max(0.5, weight / WEIGHT_OF_A_TOKEN);
    return endsWell && !line.oversize;
  }
}

function hasRunnersCommands(): bool {
  const last = lineCount() - 1;
  for (let line = 0; line <= lesser(last, RUNNER_LINES); line++) {
    if (standsAt("##[", pastTime(startOf(line))) || standsAt("##[", pastTime(startOf(last - line)))) return true;
  }
  return false;
}
