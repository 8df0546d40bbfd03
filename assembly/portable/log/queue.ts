import { Line } from "./log.ts";

/** A line that could be kept next. */
export class Lead {
  readonly index: i32;
  worth: f64;
  /** The way in which its block grows; 0 for a line that would begin one. */
  step: i32 = 0;
  /** Its block's loss a line; for a line that would begin one, the loss that its worth already allows for. */
  loss: f64 = 0;
  /** The indentation of the line that its block began at. */
  indent: i32 = 0;
  /** Once it has been read. */
  line: Line | null = null;

  constructor(index: i32, worth: f64) {
    this.index = index;
    this.worth = worth;
  }
}

/** A binary heap: the lead of the greatest worth comes out first, and among equals the order is always the same. */
export class Queue {
  private readonly leads: Lead[] = [];

  get size(): i32 {
    return this.leads.length;
  }

  push(lead: Lead): void {
    const leads = this.leads;
    let at = leads.length;
    leads.push(lead);
    for (; at > 0 && leads[(at - 1) >> 1]!.worth < lead.worth; at = (at - 1) >> 1) leads[at] = leads[(at - 1) >> 1]!;
    leads[at] = lead;
  }

  pop(): Lead {
    const leads = this.leads;
    const best = leads[0]!;
    const last = leads.pop()!;
    const size = leads.length;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && leads[child + 1]!.worth > leads[child]!.worth) child++;
      if (leads[child]!.worth <= last.worth) break;
      leads[at] = leads[child]!;
    }
    if (size > 0) leads[at] = last;
    return best;
  }
}
