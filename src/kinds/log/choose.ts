// Which lines of a log to keep. Blocks grow from the failure lines, the tail and the head, a line at a time and always
// where the next line is worth the most, until the room is spent. A block's worth fades as it grows.

import { GAP_TOKENS } from "../../cutting/excerpt.js";
import { EXIT } from "../../scan/failure-words.js";
import type { Line, Log } from "./log.js";
import { Queue } from "./queue.js";
import { worthOfFailures, worthOfSigns } from "./worth.js";

// Worth is measured against a runner's verdict, which has 1. A loss of x divides a block's worth by 1 + x.

/** These shares of the room go to the tail and the head before all else. Higher, less is left for failures. */
const TAIL_SHARE = 0.06;
const HEAD_SHARE = 0.025;
/** The worth with which they grow on. Higher, they outbid the context of weak failures. */
const TAIL_WORTH = 0.17;
const HEAD_WORTH = 0.05;

/** How a block grows in one direction: the share of its failure line's worth that it starts with, and its loss a line. */
interface Growth {
  readonly start: number;
  readonly fade: number;
}

/** What explains a failure stands below it, and what explains an exit status above. A higher fade, a shorter block. */
const AROUND_FAILURE: Record<"below" | "above", Growth> = {
  below: { start: 0.9, fade: 0.16 },
  above: { start: 0.5, fade: 0.2 },
};
const AROUND_EXIT: typeof AROUND_FAILURE = { below: { start: 0.3, fade: 0.16 }, above: { start: 1, fade: 0.06 } };

/** A line's loss in place of its block's fade. Lower, the block runs on through more such lines. */
const FADE = {
  /** In the head and the tail. */
  edge: 0.025,
  blank: 0.03,
  /** Indented under the failure line, as frames and diffs are. */
  inside: 0.02,
  /** The next in a list of failures. */
  listed: 0.06,
};

/** A line's further losses. Higher, a block ends sooner at such a line. */
const LOSS = {
  /** Back at the margin after a blank line, where something else begins. */
  outdent: 0.2,
  passing: 1.5,
  /** Like a line that is kept already, or the same as one. */
  alike: 0.1,
  same: 0.4,
  aToken: 0.001,
};

/** The losses of a failure line that would begin a block. Higher, the room goes to fewer and longer blocks. */
const SEED_LOSS = { alike: 0.3, same: 4, aBlockBefore: 0.05 };
/** A failure line is queued again only if its loss has grown by more than this. */
const SEED_SLACK = 0.1;
/** The share of a new failure line's worth by which it renews the block that reaches it. */
const RENEWAL = 0.1;
const LEAST_WORTH = 0.01;
/** The choice ends when this many lines have not fitted. */
const MAX_MISSES = 6;

/** A line that could be kept next. */
interface Lead {
  readonly index: number;
  readonly worth: number;
  /** The way in which its block grows; 0 for a failure line, which grows both ways. */
  readonly step: -1 | 0 | 1;
  /** Its block's loss a line; for a failure line, the loss that its worth already allows for. */
  readonly fade: number;
  /** The indentation of the line that the block began at. */
  readonly indent: number;
}

/** The failure lines that could possibly be kept: a log may have millions. */
function bestFailures({ failures, sheet }: Log, room: number): Lead[] {
  const worths = worthOfFailures(failures, sheet.lineCount);
  const most = Math.ceil(room / 6);
  const least = worths.length > 4 * most ? worths.slice().sort()[worths.length - most]! : LEAST_WORTH;
  const leads: Lead[] = [];
  for (let at = 0; at < worths.length && leads.length < 4 * most; at++) {
    if (worths[at]! >= least) leads.push({ index: failures[3 * at]!, worth: worths[at]!, step: 0, fade: 0, indent: 0 });
  }
  return leads;
}

function twinLoss(line: Line, twin: Line | undefined, { alike, same }: { alike: number; same: number }): number {
  return twin ? (twin.text === line.text ? same : alike) : 0;
}

/** What a block loses by growing from one line to the next, for the shapes of the two. */
function shapeLoss(from: Line, line: Line, step: -1 | 1, fade: number, indent: number): number {
  if (line.indent < 0) return FADE.blank;
  if (step < 0) return fade;
  if (line.indent > indent) return FADE.inside;
  return (line.signs & from.signs ? FADE.listed : fade) + (from.indent < 0 ? LOSS.outdent : 0);
}

/** The lines to keep, the most wanted first. With a marker for each gap, they cost about `room`. */
export function choose(log: Log, room: number): Line[] {
  const { sheet } = log;
  const queue = new Queue<Lead>();
  const chosen: Line[] = [];
  /** A kept line of each likeness. */
  const shown = new Map<number, Line>();
  const isEdge = (index: number): boolean => index < 0 || index >= sheet.lineCount || log.isKept(index);
  let left = room - GAP_TOKENS;

  function take(line: Line): boolean {
    const price = line.tokens + GAP_TOKENS * (1 - Number(isEdge(line.index - 1)) - Number(isEdge(line.index + 1)));
    if (price > left) return false;
    left -= price;
    line.kept = true;
    chosen.push(line);
    if (line.indent >= 0) shown.set(line.likeness, line);
    return true;
  }

  function offer(from: Line, worth: number, step: -1 | 1, fade: number, indent: number): void {
    const index = from.index + step;
    if (isEdge(index)) return;
    const line = log.line(index);
    const twin = line.indent < 0 ? undefined : shown.get(line.likeness);
    const loss =
      shapeLoss(from, line, step, fade, indent) + (line.passing ? LOSS.passing : 0) + twinLoss(line, twin, LOSS);
    const gain = twin ? 0 : RENEWAL * worthOfSigns(line.signs);
    const next = (worth * (1 + gain)) / (1 + loss + LOSS.aToken * line.tokens);
    // Other lines fill whatever room is left; these are not worth their tokens at any price.
    if (next < LEAST_WORTH && (line.passing || twin?.text === line.text || (twin && line.signs))) return;
    queue.push({ index, worth: next, step, fade, indent });
  }

  /** Takes the lines from `first` to `last` before all else, and lets the block grow on from there. */
  function keepEnd(first: number, last: number, step: -1 | 1, worth: number): void {
    let index = first;
    while (step * (last - index) >= 0 && !log.isKept(index) && take(log.line(index))) index += step;
    if (!isEdge(index)) queue.push({ index, worth, step, fade: FADE.edge, indent: Number.POSITIVE_INFINITY });
  }

  keepEnd(sheet.lineCount - 1, sheet.tail(sheet.lineCount, room * TAIL_SHARE), -1, TAIL_WORTH);
  keepEnd(0, sheet.head(0, room * HEAD_SHARE) - 1, 1, HEAD_WORTH);
  for (const lead of bestFailures(log, room)) queue.push(lead);

  for (let lead = queue.pop(), misses = 0, blocks = 0; lead && misses < MAX_MISSES; lead = queue.pop()) {
    const { worth, step } = lead;
    const line = log.line(lead.index);
    if (step === 0 && line.signs === 0) continue;
    if (step === 0 && !line.kept) {
      const twin = shown.get(line.likeness);
      const alone = !isEdge(line.index - 1) && !isEdge(line.index + 1);
      const crowding = alone ? SEED_LOSS.aBlockBefore * blocks : 0;
      const loss = twinLoss(line, twin, SEED_LOSS) + crowding + LOSS.aToken * line.tokens;
      if (loss > lead.fade + SEED_SLACK) {
        const less = (worth * (1 + lead.fade)) / (1 + loss);
        if (less > LEAST_WORTH) queue.push({ ...lead, worth: less, fade: loss });
        continue;
      }
      if (alone) blocks++;
    }
    if (!line.kept && !take(line)) misses++;
    else if (step !== 0) offer(line, worth, step, lead.fade, lead.indent);
    else {
      const { below, above } = line.signs & EXIT ? AROUND_EXIT : AROUND_FAILURE;
      offer(line, worth * below.start, 1, below.fade, line.indent);
      offer(line, worth * above.start, -1, above.fade, line.indent);
    }
  }
  return chosen;
}
