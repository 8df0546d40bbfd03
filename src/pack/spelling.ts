// Packing is the only shortening without a marker, so its list is closed: the four files beside this one.

/** A shorter way to write a text's lines. It works alike on all of them, and on a run that a cut has kept. */
export interface Spelling {
  /** One entry for each line. What an entry has before a line end of its own is added. */
  respell(lines: readonly string[]): readonly string[];
  /** The same for a whole text to which no line is added, where that is quicker. */
  respellAll?(text: string): string;
  /** What the reader must be told, where the form does not explain itself. */
  readonly note?: string;
}
