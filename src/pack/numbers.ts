// A reader's line numbers without their padding, or on every tenth line. What follows a number is never changed.
import { lineNumberOf } from "../rules/line-numbers.js";
import type { Spelling } from "./spelling.js";

/** The spaces of `cat -n` and its like, which fill six columns, or the zeros of `00012| `. */
const PADDING = /^(?:(?=[ \d]{6}[→\t]) +(?=\d+[→\t])|0{1,5}(?=\d+\| ))/;
/** V8 replaces many matches twice as fast where the replacement names a group. */
const PADDING_AFTER_LINE_END = /(\n)(?:(?=[ \d]{6}[→\t]) +(?=\d+[→\t])|0{1,5}(?=\d+\| ))/g;
const THINNED_TO = 10;
/** The note costs as much as the numbers of ten lines. */
const LEAST_THINNED = 30;

const unpadded = (line: string): string => line.replace(PADDING, "");

const UNPADDED: Spelling = {
  respell: (lines) => lines.map(unpadded),
  respellAll: (text) => unpadded(text).replace(PADDING_AFTER_LINE_END, "$1"),
};

function thinned(prefix: RegExp): Spelling {
  return {
    note: "only every tenth line is numbered here",
    respell: (lines) =>
      lines.map((line, at) => {
        const bare = line.replace(prefix, "");
        // A line that begins with a number of its own would be misread without the reader's.
        const keeps = at === 0 || lineNumberOf(line) % THINNED_TO === 0 || !Number.isNaN(lineNumberOf(bare));
        return keeps ? unpadded(line) : bare;
      }),
  };
}

/** The missing numbers can be counted out only where every line has one, and none is skipped. */
function isCountable(text: string, prefix: RegExp): boolean {
  const numbers = text.split("\n").map((line) => Number(prefix.exec(line)?.[1]));
  return numbers.length >= LEAST_THINNED && numbers.every((number, at) => number === numbers[0]! + at);
}

/** For the output of a numbered read, whose numbers match `prefix`. */
export function packNumbers(text: string, prefix: RegExp, mayThin: boolean): Spelling {
  return mayThin && isCountable(text, prefix) ? thinned(prefix) : UNPADDED;
}
