// Where a kind's lines are packed: all of them, or those that its cut has kept.

import type { Preview } from "../cut/preview.js";
import { packNumbers } from "../pack/numbers.js";
import type { Spelling } from "../pack/spelling.js";
import { countLineEnds } from "../text/lines.js";
import { MARKER_START, marker } from "../text/markers.js";
import type { Context, ResultKind } from "./kind.js";
import { failureLines } from "./log/cut.js";

/** How a text is best spelt, if otherwise than it is. It is asked of every result, so it gives up quickly. */
export type Packer = (text: string, context: Context) => Spelling | undefined;

/** A longer text of data is all but sure to be cut, and a cut packs what it shows. */
export const LONGEST_PACKED = 400_000;

export const reportsAFailure = (text: string, { scanner, failures }: Context): boolean =>
  text !== "" && failureLines(scanner, text, failures).length > 0;

export const numbersOfARead: Packer = (text, { packing, numberPrefix }) =>
  numberPrefix && packNumbers(text, numberPrefix, packing === "thin");

/** In a text of fewer characters there is too little to gain. */
const LEAST_LENGTH = 300;
/** A form that saves less than this share of the characters is not worth being different from the truth. */
const LEAST_GAIN = 0.02;
/** A second cut aims at this share of the room, since other lines pack a little otherwise. */
const REFILL = 0.95;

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

/** The room for lines as they are that comes to about `maxTokens` once they are packed. */
function roomBefore(text: string, maxTokens: number, { savedALine = 0 }: Spelling, { scanner }: Context): number {
  const opened = scanner.open(text);
  const tokens = opened.tokens(0, opened.lineCount);
  return Math.floor((REFILL * maxTokens * tokens) / Math.max(tokens / 2, tokens - savedALine * opened.lineCount));
}

/** A kind's `pack`, and its `cut` with the kept lines packed. With `refills`, the room that this frees shows more lines. */
export function packedBy(packer: Packer, cut: ResultKind["cut"], refills = false): Pick<ResultKind, "pack" | "cut"> {
  return {
    pack(text, context) {
      const spelling = spellingOf(packer, text, context);
      const all = spelling?.respellAll?.(text);
      if (all !== undefined) return isShorter(all, text) ? all : undefined;
      const packed = spelling && respelt(text, undefined, spelling, context);
      return packed && { text: packed.text, tokens: packed.tokens, lines: packed.lines, pinned: [], whole: true };
    },
    cut(text, maxTokens, context) {
      const spelling = spellingOf(packer, text, context);
      const packed = (preview: Preview | undefined): Preview | undefined => {
        const form = preview && spelling && respelt(preview.text, preview.lines, spelling, context);
        return form && form.tokens < preview.tokens ? { ...preview, ...form } : preview;
      };
      const roomier = spelling?.savedALine
        ? packed(cut(text, roomBefore(text, maxTokens, spelling, context), context))
        : undefined;
      if (roomier && roomier.tokens <= maxTokens) return roomier;
      const plain = cut(text, maxTokens, context);
      const first = packed(plain);
      if (!refills || !first || first === plain) return first;
      const fuller = packed(cut(text, Math.floor((REFILL * maxTokens * plain!.tokens) / first.tokens), context));
      return fuller && fuller.tokens <= maxTokens && fuller.tokens > first.tokens ? fuller : first;
    },
  };
}
