// Where a kind's lines are packed: all of them, or those that its cut has kept.

import type { Preview } from "../cut/preview.js";
import { packNumbers } from "../pack/numbers.js";
import type { Spelling } from "../pack/spelling.js";
import { countLineEnds } from "../text/lines.js";
import { MARKER_START, marker, omitted } from "../text/markers.js";
import { cutDoc } from "./cut-doc.js";
import type { Context, ResultKind } from "./kind.js";
import { failureLines } from "./log/cut.js";

/** How a text is best spelt, if otherwise than it is. It is asked of every result, so it gives up quickly. */
export type Packer = (text: string, context: Context) => Spelling | undefined;

/** A longer text of data is all but sure to be cut, and a cut packs what it shows. */
export const LONGEST_PACKED = 400_000;

export const reportsAFailure = (text: string, { scanner, failures }: Context): boolean =>
  text !== "" && failureLines(scanner, text, failures).length > 0;

/** For a text of which no line fits. */
export function markerAlone(text: string, { scanner, ref, linesAbove = 0 }: Context): Preview {
  const alone = marker(omitted(linesAbove, linesAbove + countLineEnds(text) + 1), ref);
  return { text: alone, tokens: scanner.tokens(alone), lines: [0], pinned: [] };
}

export const numbersOfARead: Packer = (text, { packing, numberPrefix }) =>
  numberPrefix && packNumbers(text, numberPrefix, packing === "thin");

/** In a text of fewer characters there is too little to gain. */
const LEAST_LENGTH = 300;
/** A form that saves less than this share of the characters is not worth being different from the truth. */
const LEAST_GAIN = 0.02;

function spellingOf(packer: Packer, text: string, context: Context): Spelling | undefined {
  const spelling = context.packing === "off" || text.length < LEAST_LENGTH ? undefined : packer(text, context);
  // Without what stood before it, a line's own text could pass for a marker.
  return spelling && !text.includes(MARKER_START) ? spelling : undefined;
}

const isShorter = (packed: string, text: string): boolean => packed.length <= text.length * (1 - LEAST_GAIN);

/** `numbers` are as a preview's `lines`; without them, the text is whole. */
function respelt(
  text: string,
  numbers: readonly number[] | undefined,
  spelling: Spelling,
  { scanner }: Context,
): Pick<Preview, "text" | "tokens" | "lines"> | undefined {
  const given = text.split("\n");
  const shown = spelling.note === undefined ? [] : [marker(spelling.note)];
  const lines = shown.map(() => 0);
  for (let from = 0; from < given.length; ) {
    const gap = numbers?.indexOf(0, from) ?? -1;
    const run = gap === from ? [given[from]!] : spelling.respell(given.slice(from, gap < 0 ? undefined : gap));
    for (const entry of run) {
      if (entry !== given[from]) for (let added = countLineEnds(entry); added > 0; added--) lines.push(0);
      shown.push(entry);
      lines.push(numbers ? numbers[from]! : from + 1);
      from++;
    }
  }
  const packed = shown.join("\n");
  return isShorter(packed, text) ? { text: packed, tokens: scanner.tokens(packed), lines } : undefined;
}

/** A kind's `pack`, and the packing of what its cut keeps. */
function packing(packer: Packer) {
  const pack: ResultKind["pack"] = (text, context) => {
    const spelling = spellingOf(packer, text, context);
    const all = spelling?.respellAll?.(text);
    if (all !== undefined) return isShorter(all, text) ? all : undefined;
    const packed = spelling && respelt(text, undefined, spelling, context);
    return packed && { ...packed, pinned: [], whole: true };
  };
  function packerOfKept(text: string, context: Context): (kept: Preview) => Preview {
    const spelling = spellingOf(packer, text, context);
    return (kept) => {
      const form = spelling && respelt(kept.text, kept.lines, spelling, context);
      return form && form.tokens < kept.tokens ? { ...kept, ...form } : kept;
    };
  }
  return { pack, packerOfKept };
}

/** For a kind that chooses its own lines, as a log does. */
export function packedBy(packer: Packer, cut: ResultKind["cut"]): Pick<ResultKind, "pack" | "cut"> {
  const { pack, packerOfKept } = packing(packer);
  return {
    pack,
    cut(text, maxTokens, context) {
      const kept = cut(text, maxTokens, context);
      return kept && packerOfKept(text, context)(kept);
    },
  };
}

/** All that a kind needs to be packed, cut and searched, from its reader. */
export function readBy(
  read: NonNullable<ResultKind["read"]>,
  packer: Packer = () => undefined,
): Pick<ResultKind, "read" | "pack" | "cut"> {
  const { pack, packerOfKept } = packing(packer);
  return {
    read,
    pack,
    cut: (text, maxTokens, context) => cutDoc(read(text, context), maxTokens, context, packerOfKept(text, context)),
  };
}
