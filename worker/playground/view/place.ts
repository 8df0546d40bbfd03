import type { Options } from "../../../src/index.js";

/** Where the user is in an open file. It is kept with the file, so that going back to one finds it as it was left. */
export interface Place {
  readonly run: number;
  readonly options: Options;
  /** The step count of the picked request, or of a later one. */
  readonly picked: number;
}

export interface Placed {
  readonly place: Place;
  onMove(change: Partial<Place>): void;
}

const COMMON_WINDOW = 200_000;

export const START: Place = { run: 0, options: { window: COMMON_WINDOW }, picked: Number.POSITIVE_INFINITY };
