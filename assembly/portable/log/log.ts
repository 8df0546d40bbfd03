// A log whose lines are cleaned and priced only when they are asked for: most never are.
import { codeAt, hashLetters, lineCount, pastBlanks, startOf } from "#kernels";
import { flagLines, flagsBetween, lineAt } from "../failures.ts";
import { ASKED, CALLERS, FAILING, ODD, RED } from "../flags.ts";
import { endOf, standsAt } from "../read.ts";
import { CLOSE_BRACKET, lesser, OPEN_BRACKET, SPACE, WEIGHT_OF_A_TOKEN } from "../units.ts";
import { weighUpTo } from "../weigh.ts";
import { beginsAsPassing, endsAsPassing } from "./passing.ts";
import { endOfPiece, Frame, findFrame, isRunnersStamp, pastEscapes, pastTime } from "./terminal.ts";
import { isRail, mayDrawTree, pastBranch } from "./tree.ts";

/** A logger's tag, as in `[info]   at …`, is no longer than this. */
const TAG_LENGTH: i32 = 10;
/** A CI runner's own commands, such as `##[group]`, are looked for in this many lines at either end. */
const RUNNER_LINES: i32 = 64;

/** A longer line may hold many verdicts, so its last one does not speak for it. */
const LONGEST_PASSING: i32 = 1000;
/** A verdict, with its colours and its time, stands within this many units of the end. */
const VERDICT_WITHIN: i32 = 96;

export const BLANK: i32 = -1;

/** Where the parts of a line stand. */
export class Layout extends Frame {
  index: i32 = 0;
  /** Its first unit that prints, after a time, a logger's tag and the drawing of a tree. */
  ink: i32 = 0;
  /** The white space before that, or in a tree the column of its branch, from 1; BLANK if there is nothing to print. */
  indent: i32 = 0;
  inTree: bool = false;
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
    this.inTree = false;
    if (mayDrawTree(codeAt(at))) this.readTree();
  }

  private readTree(): void {
    const to = this.to;
    let at = this.ink;
    let column = this.indent;
    for (; at < to && (isRail(at) || codeAt(at) === SPACE); column++) at = pastEscapes(at + 1, to);
    const end = at < to ? pastBranch(at, to) : at;
    // With no branch, a bar and two spaces carry a tree past a note on the line above. One space is a table's cell.
    this.inTree = end > at || (at < to && at > this.ink && standsAt("  ", this.ink + 1));
    if (!this.inTree) return;
    this.ink = end;
    this.indent = end > at ? column + 1 : column;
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

  /** Reads a line into `line`, without pricing it, and gives its flags. */
  private readFlags(line: Line, index: i32): i32 {
    line.read(index);
    let flags: i32 = this.flags[index]!;
    if (line.framed && flags !== 0) flags &= RED | CALLERS | ASKED | ODD | flagsBetween(line.from, line.to);
    if (flags !== 0 && !line.framed && line.from > startOf(index) && !this.isFromRunner()) line.from = startOf(index);
    line.passing = !(flags & CALLERS) && isPassing(line);
    line.flags = line.passing ? flags & ASKED : flags;
    return line.flags;
  }

  /** The first `most` lines that have a failure word where a terminal would show it, and are no tests that passed. */
  failures(most: i32): i32[] {
    const lines: i32[] = [];
    const line = new Line();
    for (let at = 0; at < this.flagged.length && lines.length < most; at++) {
      const index = this.flagged[at]!;
      if (this.flags[index]! & FAILING && this.readFlags(line, index) & FAILING) lines.push(index);
    }
    return lines;
  }

  line(index: i32): Line {
    const line = new Line();
    this.readFlags(line, index);
    line.letters = hashLetters(line.ink, line.to);
    this.price(line);
    return line;
  }

  private price(line: Line): void {
    const limit = this.lineLimit * WEIGHT_OF_A_TOKEN;
    const to = line.to;
    let weight: f64 = 0;
    let end = line.from;
    for (let at = pastEscapes(end, to); at < to && weight <= limit; at = pastEscapes(end, to)) {
      end = endOfPiece(at, to);
      // A line end may join the token before it, so it is weighed with it where they stand together.
      weight += weighUpTo(at, end === to && line.index + 1 < lineCount() ? end + 1 : end, limit - weight);
    }
    if (end < to || end === line.from) weight += WEIGHT_OF_A_TOKEN * (line.indent === BLANK ? 0.5 : 1);
    line.oversize = weight > limit;
    line.tokens = line.oversize ? this.lineLimit : Math.max(0.5, weight / WEIGHT_OF_A_TOKEN);
  }
}

/** Whether its first or its last words say that a test passed. */
function isPassing(line: Layout): bool {
  const to = line.to;
  const begins = pastEscapes(line.from, to);
  if (beginsAsPassing(line.ink, to) || (begins < line.ink && beginsAsPassing(begins, to))) return true;
  if (to - line.from > LONGEST_PASSING) return false;
  let endsWell = false;
  for (let at = to - begins > VERDICT_WITHIN ? pastEscapes(to - VERDICT_WITHIN, to) : begins; at < to; ) {
    const end = endOfPiece(at, to);
    endsWell = endsAsPassing(at, end, at > line.from) || (endsWell && hashLetters(at, end) === 0);
    at = pastEscapes(end, to);
  }
  return endsWell;
}

function hasRunnersCommands(): bool {
  const last = lineCount() - 1;
  for (let line = 0; line <= lesser(last, RUNNER_LINES); line++) {
    if (standsAt("##[", pastTime(startOf(line))) || standsAt("##[", pastTime(startOf(last - line)))) return true;
  }
  return false;
}
