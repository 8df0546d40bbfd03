// A text as a kind has read it. Kinds only read: scoring, choosing and writing are the same for all, and recall uses
// the same reading.
import type { Scanner } from "../scan/index.js";

/** Units `from` up to but not including `to`, counted from 0. */
export type Range = readonly [from: number, to: number];

/** It reports a failure. */
export const FAILURE = 1;
/** It holds one of the caller's own failure words. */
export const CALLERS = 2;
/** It differs where the units like it agree. */
export const ODD = 4;
/** It is needed whatever was asked, as an open dialog is. */
export const URGENT = 8;
/** A menu or a footer. Its words count for less. */
export const BOILERPLATE = 16;
/** It says little by itself, as a list of links or a diff's `index` line does. */
export const FILLER = 32;
/** A title. Its words count for more. */
export const HEADING = 64;
/** One of the hits, rows or records that a marker counts. */
export const ITEM = 128;

/** One round of choosing. Each goes on until its limits, or the room, are spent. */
export interface Pass {
  /**
   * `head`, `tail` and `run` take units in a row; `window` takes the run that holds most of what was asked; `turns`
   * takes from each section in turn; `each` takes its `units`; the others take
   * the units with that flag, or with a score, the best first.
   */
  readonly take: "head" | "tail" | "run" | "window" | "turns" | "each" | "urgent" | "failures" | "odd" | "asked";
  /** The share of the room that it may spend. Default: all. */
  readonly share?: number;
  /** The tokens that it may spend. Its first unit may go over. */
  readonly most?: number;
  /** Where some unit has to do with the question, it ends once all passes have spent this many tokens. */
  readonly until?: number;
  /** For `asked`, the share of the best score that a unit must have. */
  readonly least?: number;
  /** For `run`. Default: all units. */
  readonly within?: Range;
  /** For `each`, in the order in which to take them. */
  readonly units?: readonly number[];
  /** It passes over units with these flags. */
  readonly skip?: number;
}

/** Columns with one entry for each unit: a line, a row, a record or a passage. */
export interface Doc {
  readonly text: string;
  /** Where each unit starts, and then where the last one ends. A unit includes its line end. */
  readonly starts: Int32Array;
  /** The heading that each unit stands under, or -1. A unit is never shown without its headings. */
  readonly parents: Int32Array;
  readonly flags: Uint8Array;
  readonly passes: readonly Pass[];

  /** Each unit is one line. */
  readonly isLines?: boolean;
  /** What its items are, such as "hits". */
  readonly noun?: string | undefined;
  /** It quotes source or prose, in which a failure word is seldom a failure. */
  readonly quotes?: boolean;
  /** What reports a failure in it, in place of the failure words. */
  readonly failure?: RegExp | undefined;
  /** The first unit of each section, for `turns`. */
  readonly sections?: readonly number[];
  /** What is best shown with a unit: its record, its hunk, its row of buttons. */
  around?(unit: number): Range;
  /** Sets the flags that only a cut needs, and that take work to find. */
  mark?(maxTokens: number): void;

  /** The text in which words are looked for, if parts are blanked. It has the same length. */
  readonly searched?: string;
  /** The unit whose words are what all of the text is about. */
  readonly title?: number | undefined;
  /** Changes the scores in place. */
  rescore?(scores: Float64Array): void;

  /** The items that it shows are a sample: one marker stands for all the gaps among them. */
  readonly isSample?: boolean;
  /** Whether a gap is worth its marker. Default: it is longer than that. */
  isWorthHiding?(gap: Range): boolean;
  /** What markers say of their gaps, after "omitted", and how much room all of that may take. */
  readonly notes?: { readonly share: number; readonly most?: number; write: NoteWriter };
  /** Where `text` was made from the result, as a page's text from its HTML: what to say of that, and what stood around it. */
  readonly frame?: { readonly before: string; readonly note: string; readonly after: string } | undefined;
}

export type NoteWriter = (gaps: readonly Range[], room: number, scores: Float64Array) => string[];

export const unitCount = ({ flags }: Pick<Doc, "flags">): number => flags.length;

export const textOf = ({ text, starts }: Pick<Doc, "text" | "starts">, from: number, to = from + 1): string =>
  text.slice(starts[from], starts[to]);

/** The unit that holds an offset. */
export function unitAt({ starts }: Pick<Doc, "starts">, offset: number): number {
  let low = 0;
  for (let high = starts.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= offset) low = middle;
    else high = middle;
  }
  return low;
}

export interface LineColumns extends Pick<Doc, "text" | "starts" | "parents" | "flags" | "isLines"> {
  /** The beginning of a line, which is enough to tell its form; "" past the end. */
  head(line: number): string;
}

const HEAD_OF_LINE = 300;

/** The columns of a text whose units are its lines, with no headings or flags yet. */
export function lineColumns(scanner: Scanner, text: string): LineColumns {
  const starts = scanner.open(text).starts();
  const count = starts.length - 1;
  return {
    text,
    starts,
    isLines: true,
    parents: new Int32Array(count).fill(-1),
    flags: new Uint8Array(count),
    head: (line) =>
      line < count ? text.slice(starts[line], Math.min(starts[line + 1]! - 1, starts[line]! + HEAD_OF_LINE)) : "",
  };
}
