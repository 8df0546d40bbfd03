// Which lines of a log to keep. Blocks grow from the failure lines, the tail and the head, a line at a time and always
// where the next line is worth the most, until the room is spent. A block's worth fades as it grows.
import { lineCount } from "#kernels";
import { EXIT } from "../flags.ts";
import { standsAt } from "../read.ts";
import { BLANK, Line, Log } from "./log.ts";
import { Lead, Queue } from "./queue.ts";
import { isSame, Selection } from "./selection.ts";
import { allFailures, firstAsked, firstFailures, LEAST_WORTH, queueStarts } from "./starts.ts";
import * as tuned from "./tuning.ts";
import { worthOfFlags } from "./worth.ts";

/** These shares of the room go to the tail and the head before all else. Higher, less is left for failures. */
const TAIL_SHARE: f64 = 0.06;
const HEAD_SHARE: f64 = 0.025;
/** If all the distinct failure lines fit in this share of the room, they are kept before any of their context. */
const FAILURES_SHARE: f64 = 0.6;
/** What is indented under the first verdict gets up to this share of the room. */
const FIRST_SHARE: f64 = 0.1;
/** Lines that hold a name from the question get up to this share. They may look like any other failure. */
const ASKED_SHARE: f64 = 0.12;
/** About what a marker costs more for saying how many failure lines are shown. */
const COUNT_TOKENS: f64 = 9;
/** A line that would begin a block is queued again only if its loss has grown by more than this. */
const START_SLACK: f64 = 0.1;
/** The choice ends when this many lines have not fitted. */
const MAX_MISSES: i32 = 6;
/** The indentation of the head and the tail, under which nothing is inside. */
const NO_INSIDE: i32 = 1 << 30;

/** A shell's echo of a command, at which one program's output ends and another's begins. */
function isCommand(line: Line): bool {
  return line.indent === 0 && standsAt("$ ", line.ink);
}

/** What a block loses by growing from one line to the next, for the shapes of the two. */
function shapeLoss(from: Line, line: Line, step: i32, loss: f64, indent: i32): f64 {
  if (line.indent === BLANK) return tuned.BLANK_LOSS;
  const listed = (line.flags & from.flags) !== 0;
  if (step < 0) {
    const past = from.indent === BLANK ? tuned.PARAGRAPH_LOSS : isCommand(from) ? tuned.COMMAND_LOSS : 0;
    return past + (listed ? tuned.LISTED_LOSS : line.indent > 0 ? tuned.INDENTED_ABOVE_LOSS : loss);
  }
  if (line.indent > indent) return tuned.INSIDE_LOSS;
  const past = from.indent === BLANK ? tuned.OUTDENT_LOSS : 0;
  return (
    past +
    (isCommand(line) ? tuned.COMMAND_LOSS : 0) +
    (listed ? tuned.LISTED_LOSS : line.indent > 0 ? tuned.INDENTED_BELOW_LOSS : loss)
  );
}

class Chooser {
  readonly queue: Queue = new Queue();
  private readonly log: Log;
  private readonly selection: Selection;
  /** 1 for each line that is part of a block. */
  private readonly reached: Uint8Array = new Uint8Array(lineCount());
  private blocks: i32 = 0;

  constructor(log: Log, selection: Selection) {
    this.log = log;
    this.selection = selection;
  }

  private enqueue(line: Line, worth: f64, step: i32, loss: f64, indent: i32): void {
    const lead = new Lead(line.index, worth);
    lead.line = line;
    lead.step = step;
    lead.loss = loss;
    lead.indent = indent;
    this.queue.push(lead);
  }

  /** Queues the line next to `from`. A block ends at another, and runs on through a line that was kept by itself. */
  private offer(from: Line, worth: f64, step: i32, loss: f64, indent: i32): void {
    const index = from.index + step;
    if (index < 0 || index >= lineCount() || this.reached[index] !== 0) return;
    const line = this.log.line(index);
    const alike: Line | null = this.selection.isClosed(index) ? null : this.selection.alike(line);
    const same = alike !== null && isSame(line, alike);
    let lost = shapeLoss(from, line, step, loss, indent) + tuned.TOKEN_LOSS * line.tokens;
    if (line.passing) lost += tuned.PASSING_LOSS;
    if (alike !== null) lost += same ? tuned.SAME_LOSS : tuned.ALIKE_LOSS;
    const gain = alike !== null ? 0 : tuned.RENEWAL_SHARE * worthOfFlags(line.flags);
    const next = (worth * (1 + gain)) / (1 + lost);
    // Other lines fill whatever room is left; these are not worth their tokens at any price.
    if (next < LEAST_WORTH && (line.passing || same || (alike !== null && line.flags !== 0))) return;
    this.enqueue(line, next, step, loss, indent);
  }

  private reach(line: Line): bool {
    if (!this.selection.isClosed(line.index) && !this.selection.take(line)) return false;
    this.reached[line.index] = 1;
    return true;
  }

  /** Takes lines from one end before all else, and lets the block grow on from there. */
  keepEnd(first: i32, step: i32, room: f64, worth: f64): void {
    let left = room;
    for (let index = first; index >= 0 && index < lineCount() && this.reached[index] === 0; index += step) {
      const line = this.log.line(index);
      left -= line.tokens;
      if (left < 0 || !this.reach(line)) {
        this.enqueue(line, worth, step, tuned.EDGE_LOSS, NO_INSIDE);
        return;
      }
    }
  }

  /** Whether a line may begin a block now. If what was kept meanwhile has lowered its worth, it waits its turn again. */
  private mayStart(lead: Lead, line: Line): bool {
    const selection = this.selection;
    const alike = selection.alike(line);
    const alone = !selection.isClosed(line.index - 1) && !selection.isClosed(line.index + 1);
    let loss = tuned.TOKEN_START_LOSS * line.tokens + (alone ? tuned.BLOCK_LOSS * this.blocks : 0);
    if (alike !== null) loss += isSame(line, alike) ? tuned.SAME_START_LOSS : tuned.ALIKE_START_LOSS;
    if (loss <= lead.loss + START_SLACK) {
      if (alone) this.blocks++;
      return true;
    }
    lead.worth = (lead.worth * (1 + lead.loss)) / (1 + loss);
    lead.loss = loss;
    lead.line = line;
    if (lead.worth > LEAST_WORTH) this.queue.push(lead);
    return false;
  }

  private startBlock(line: Line, worth: f64): void {
    if (line.flags & EXIT) {
      this.offer(line, worth * tuned.BELOW_EXIT_SHARE, 1, tuned.BELOW_EXIT_LOSS, line.indent);
      this.offer(line, worth * tuned.ABOVE_EXIT_SHARE, -1, tuned.ABOVE_EXIT_LOSS, line.indent);
    } else {
      this.offer(line, worth * tuned.BELOW_SHARE, 1, tuned.BELOW_LOSS, line.indent);
      this.offer(line, worth * tuned.ABOVE_SHARE, -1, tuned.ABOVE_LOSS, line.indent);
    }
  }

  grow(): void {
    for (let misses = 0; this.queue.size > 0 && misses < MAX_MISSES; ) {
      const lead = this.queue.pop();
      const read = lead.line;
      const line = read !== null ? read : this.log.line(lead.index);
      const isKept = this.selection.isClosed(line.index);
      if (lead.step === 0 && (line.flags === 0 || !(isKept || this.mayStart(lead, line)))) continue;
      if (!this.reach(line)) misses++;
      else if (lead.step === 0) this.startBlock(line, lead.worth);
      else this.offer(line, lead.worth, lead.step, lead.loss, lead.indent);
    }
  }
}

function takeAll(selection: Selection, lines: Line[]): void {
  for (let at = 0; at < lines.length; at++) if (!selection.isClosed(lines[at]!.index)) selection.take(lines[at]!);
}

/** With a marker for each gap, the lines cost about `room`. `failures` are all of the log's failure lines. */
export function choose(log: Log, failures: i32[], room: f64): Selection {
  const all = allFailures(log, failures, room * FAILURES_SHARE);
  const selection = new Selection(log, all.length < failures.length ? room - COUNT_TOKENS : room);
  const chooser = new Chooser(log, selection);
  queueStarts(chooser.queue, log, room);
  chooser.keepEnd(lineCount() - 1, -1, room * TAIL_SHARE, tuned.TAIL_WORTH);
  chooser.keepEnd(0, 1, room * HEAD_SHARE, tuned.HEAD_WORTH);
  takeAll(selection, all);
  takeAll(selection, firstAsked(log, room * ASKED_SHARE));
  takeAll(selection, firstFailures(log, failures, room * FIRST_SHARE));
  chooser.grow();
  return selection;
}
