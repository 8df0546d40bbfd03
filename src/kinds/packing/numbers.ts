// A viewer's line numbers without their padding, or on every tenth line. What follows a number is never changed.
import { lineNumberOf, THINNED_TO, withoutLineNumber } from "../../harness/line-numbers.js";
import type { Context } from "../kind.js";
import { hasShare } from "../sample.js";
import type { Packer, Spelling } from "./index.js";

/** The padding of `cat -n` and its like, which fills six columns, or the zeros of `00012| `. */
const PADDING = /^(?:(?=[ \d]{6}[→\t]) +(?=\d+[→\t])|0{1,5}(?=\d+\| ))/;
/** V8 replaces many matches twice as fast where the replacement names a group. */
const PADDING_AFTER_LINE_END = /* @__PURE__ */ new RegExp(`(\\n)${PADDING.source.slice(1)}`, "g");
const ANY_PADDED = /^(?:(?=[ \d]{6}[→\t]) +\d+[→\t]|0\d{4}\| )/m;
/** Numbered lines are looked for within this many characters of the start. */
const FIRST_LINES_LENGTH = 1000;
/** Below this share of numbered lines, a file that is read may only quote some. */
const LEAST_NUMBERED = 0.6;
const SAMPLES = 20;
/** The note costs as much as the numbers of ten lines. */
const LEAST_THINNED = 30;
/** The first column of such a file may well count its rows. */
const TABLE_FILE = /\.(?:[tcp]sv|tab|dat)$/i;

const unpadded = (line: string): string => line.replace(PADDING, "");

const UNPADDED: Spelling = {
  savedALine: 2,
  respell: (lines) => lines.map(unpadded),
  respellAll: (text) => unpadded(text).replace(PADDING_AFTER_LINE_END, "$1"),
};

const THINNED: Spelling = {
  note: "only every tenth line is numbered here",
  respell: (lines) =>
    lines.map((line, at) => {
      const bare = withoutLineNumber(line);
      // A line that begins with a number of its own would be misread without the viewer's.
      const keeps = at === 0 || lineNumberOf(line) % THINNED_TO === 0 || !Number.isNaN(lineNumberOf(bare));
      return keeps ? unpadded(line) : bare;
    }),
};

/** The missing numbers can be counted out only where every line has one, and none is skipped. */
function mayThin(text: string, { action: { verb, paths, firstLine } }: Context, isPadded: boolean): boolean {
  const first = lineNumberOf(text.slice(0, FIRST_LINES_LENGTH));
  if (Number.isNaN(first)) return false;
  if (!isPadded && (verb !== "read" || first !== firstLine || paths.some((path) => TABLE_FILE.test(path))))
    return false;
  const lines = text.split("\n");
  return lines.length >= LEAST_THINNED && lines.every((line, at) => lineNumberOf(line) === first + at);
}

export const packNumbers: Packer = (text, context) => {
  const { printsRaw, verb } = context.action;
  if (printsRaw) return undefined;
  const isPadded = ANY_PADDED.test(text.slice(0, FIRST_LINES_LENGTH));
  if (context.packing === "thin" && mayThin(text, context, isPadded)) return THINNED;
  if (!isPadded) return undefined;
  return verb !== "read" || hasShare(text, (line) => ANY_PADDED.test(line), LEAST_NUMBERED, SAMPLES)
    ? UNPADDED
    : undefined;
};
