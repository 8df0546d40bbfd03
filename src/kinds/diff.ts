// A diff that is too long: every file's header, and whole hunks taken from each file in turn.

import { type Cut, excerpt, fitted, GAP_TOKENS, type Range } from "../cutting/excerpt.js";
import type { Preview } from "../cutting/preview.js";
import { unwrap } from "../harness/wrapping.js";
import type { Scanner, Sheet } from "../scan/index.js";
import { SOURCE } from "./file/index.js";
import type { ResultKind } from "./kind.js";

interface Parts {
  /** What stands before the first hunk of each file. */
  readonly headers: Range[];
  /** The first hunk of every file, then the second of every file, and so on. */
  readonly hunks: Range[];
}

export function isDiff(text: string): boolean {
  return /^--- .*\n\+\+\+ .*\n@@ -\d/m.test(text.slice(0, 4000));
}

function split(sheet: Sheet, end: number): Parts {
  const headers: Range[] = [];
  const rounds: Range[][] = [];
  let round = -1;
  let from = 0;
  const close = (to: number): void => {
    if (round === rounds.length) rounds.push([]);
    (round < 0 ? headers : rounds[round]!).push([from, to]);
    from = to;
  };
  for (let index = 0; index < end; index++) {
    const line = sheet.line(index);
    const opensFile =
      /^(?:diff |commit [\da-f]{7})/.test(line) ||
      (line.startsWith("--- ") && index + 1 < end && sheet.line(index + 1).startsWith("+++ "));
    if (line.startsWith("@@")) {
      close(index);
      round++;
    } else if (opensFile && round >= 0) {
      close(index);
      round = -1;
    }
  }
  close(end);
  return { headers, hunks: rounds.flat() };
}

/** Gives `undefined` where the headers alone are too long, or leave no room for any hunk. */
function capDiff(scanner: Scanner, text: string, cut: Cut): Preview | undefined {
  const sheet = scanner.open(text);
  const end = sheet.lineCount - unwrap(text).footerLines;
  const { headers, hunks } = split(sheet, end);
  const always: Range[] = [...headers, [end, sheet.lineCount]];
  const base = always.reduce((sum, [from, to]) => sum + sheet.tokens(from, to) + GAP_TOKENS, 0);
  const sizes = hunks.map(([from, to]) => sheet.tokens(from, to));
  if (headers.length === 1 && sizes.every((size) => base + size > cut.maxTokens)) return undefined;

  return fitted(cut.maxTokens, (room) => {
    let left = room - base;
    const taken = hunks.filter((_, index) => {
      const fits = sizes[index]! <= left;
      if (fits) left -= sizes[index]!;
      return fits;
    });
    return excerpt(scanner, sheet, [...always, ...taken], cut.ref);
  });
}

export const diff: ResultKind<"diff"> = {
  ...SOURCE,
  name: "diff",
  recognises: ({ action, text }) => action.verb !== "mixed" && isDiff(text),
  cut: (text, maxTokens, { scanner, ref }) => capDiff(scanner, text, { maxTokens, ref }),
};
