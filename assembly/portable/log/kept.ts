// The lines that are kept so far.
import { lineCount } from "#kernels";
import { Line } from "./log.ts";

export class Kept {
  /** In the order in which they were taken. */
  private readonly lines: Line[] = [];
  /** For each line of the text, its place in `lines`, from 1; 0 if it is not kept. */
  private readonly places: Int32Array = new Int32Array(lineCount());

  has(index: i32): bool {
    return this.places[index] !== 0;
  }

  /** The line must be kept. */
  at(index: i32): Line {
    return this.lines[this.places[index]! - 1]!;
  }

  add(line: Line): void {
    line.rank = this.lines.length;
    this.places[line.index] = this.lines.push(line);
  }

  /** The first kept line from `from` on; the number of lines if there is none. */
  next(from: i32): i32 {
    const places = this.places;
    let index = from;
    for (const count = places.length; index < count && places[index] === 0; ) index++;
    return index;
  }
}
