import type { Options, Prices } from "../../../src/index.js";
import type { Source } from "../engine/open.js";
import type { Asked } from "../engine/result.js";

/** Where the user is in an open file. It is kept with the file, so that going back to one finds it as it was left. */
export interface Place {
  /** Which of the runs that hold a request. */
  readonly part: number;
  readonly options: Options;
  /** The step count of the picked request, or of a later one. */
  readonly picked: number;
  /** For the models whose prices are not known. */
  readonly prices?: Prices | undefined;
  readonly asked: Asked;
}

export interface Placed {
  readonly place: Place;
  onMove(change: Partial<Place>): void;
}

/** A file opens with no options, so that its figures are those of a bare `pinfold audit`. */
export const START: Place = {
  part: 0,
  options: {},
  picked: Number.POSITIVE_INFINITY,
  asked: { question: "", caller: "tool" },
};

/** A `.log` file is most likely a command's output, which is more readily taken for a log. */
export const startOf = ({ name }: Source): Place =>
  /\.log(?:\.gz)?$/i.test(name) ? { ...START, asked: { ...START.asked, caller: "command" } } : START;
